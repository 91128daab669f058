"""What SQLite and PostgreSQL must do alike."""

import asyncio

import pytest
from msgspec.structs import replace

from bot.config import StorageConfig
from bot.store import people, schema, servers, words
from bot.store.database import StorageError
from bot.store.opening import open_database, open_for_reading
from bot.tables import queries
from bot.tables.log import Entry
from bot.tables.model import Player, Table
from engine.words.wordlist import ListedWord

BIGGEST_ID = 2**63 - 1
TABLE = Table(
    id="abcdefghij",
    game="tanen",
    guild_id=BIGGEST_ID,
    channel_id=BIGGEST_ID - 1,
    language="ja",
    created_at=1_800_000_000.123456,
    seed=bytes(32),
    seq=1,
    players=(Player(BIGGEST_ID - 2, "fox"),),
)
ODD_TEXTS = ["", "'); DROP TABLE log; --", "$1 ? %s \\x00", "𠮷は\u3099👨‍👩‍👧\r\n", "ね" * 9999]


async def save(database, table, old=None):
    async with database.transaction() as transaction:
        return await queries.save(transaction, table, Entry(table.seq, 0, "player"), old)


async def logged(database):
    return [entry.seq for entry in await queries.entries(database, TABLE.id, 0, BIGGEST_ID)]


async def test_of_writers_who_read_the_same_table_one_wins(database):
    assert sum(await asyncio.gather(*(save(database, TABLE) for _ in range(12)))) == 1
    rivals = [replace(TABLE, seq=2, thread_id=number) for number in range(12)]
    won = await asyncio.gather(*(save(database, rival, TABLE) for rival in rivals))
    assert sum(won) == 1
    assert await queries.load(database, TABLE.id) == rivals[won.index(True)]
    assert await logged(database) == [1, 2]


async def test_writers_who_retry_lose_no_change(database):
    async def append(letter):
        while True:
            old = await queries.load(database, TABLE.id)
            if await save(
                database, replace(old, seq=old.seq + 1, invited=(*old.invited, ord(letter))), old
            ):
                return

    await save(database, TABLE)
    await asyncio.gather(*map(append, "abcdefghijkl"))
    assert sorted((await queries.load(database, TABLE.id)).invited) == list(b"abcdefghijkl")
    assert await logged(database) == list(range(1, 14))


async def test_serialised_transactions_see_each_other(database):
    def allow(channel_id):
        return lambda old: replace(old, channels=(*old.channels, channel_id))

    await asyncio.gather(*(servers.change_settings(database, 1, allow(n)) for n in range(12)))
    assert sorted((await servers.load_settings(database, 1)).channels) == list(range(12))


@pytest.mark.parametrize("error", [ZeroDivisionError, asyncio.CancelledError, StorageError])
async def test_a_transaction_that_is_cut_short_leaves_nothing(database, error):
    with pytest.raises(error):
        async with database.transaction() as transaction:
            await queries.save(transaction, TABLE, Entry(1, 0, "table"), None)
            assert await queries.load(transaction, TABLE.id) == TABLE
            assert await queries.load(database, TABLE.id) is None
            if error is StorageError:
                await transaction.execute("DELETE FROM missing")
            raise error
    assert (await queries.live(database), await logged(database)) == ([], [])
    assert await save(database, TABLE)


async def test_big_ids_and_exact_times_come_back_the_same(database):
    await save(database, TABLE)
    (listing,) = await queries.tables_of(database, BIGGEST_ID - 2)
    assert listing == (TABLE.id, BIGGEST_ID, BIGGEST_ID - 1, "tanen")
    assert not await queries.tables_of(database, BIGGEST_ID - 3)
    assert await database.fetch("SELECT created_at FROM tables") == [(TABLE.created_at,)]
    await people.save_dm_channel(database, BIGGEST_ID, BIGGEST_ID - 5)
    assert await people.dm_channel(database, BIGGEST_ID) == BIGGEST_ID - 5


async def test_odd_text_is_only_text(database):
    for guild_id, text in enumerate(ODD_TEXTS):
        await words.save(database, guild_id, [ListedWord(text, "ねこ", True)])
        assert await words.listed(database, guild_id) == [ListedWord(text, "ねこ", True)]
    table = replace(TABLE, players=tuple(Player(name=f"{text}\0") for text in ODD_TEXTS))
    await save(database, table)
    assert await queries.load(database, TABLE.id) == table
    assert await queries.find(database, f"{TABLE.id}\0") is None


@pytest.fixture
async def old_database(storage, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:1])
        database = await open_database(storage)
    await people.save_dm_channel(database, 7, 70)
    await database.close()


async def contents(storage):
    database = await open_for_reading(storage)
    try:
        names = await database.table_names()
        return {name: await database.fetch(f"SELECT * FROM {name}") for name in names}
    finally:
        await database.close()


def backup_of(storage):
    where = "?search_path=%22schema-1-backup%22" if storage.is_postgres else ".schema-1-backup"
    return StorageConfig(url=storage.url + where)


async def test_an_upgrade_is_whole_and_follows_a_fresh_backup(
    storage, old_database, monkeypatch, tmp_path
):
    before = await contents(storage)
    (tmp_path / "broken.sql").write_text("DELETE FROM people; DROP TABLE missing;")
    with monkeypatch.context() as patched:
        patched.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, tmp_path / "broken.sql"])
        with pytest.raises(StorageError, match="missing"):
            await open_database(storage)
        assert await contents(storage) == before

        patched.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:1])
        old_release = await open_database(storage)
        await people.save_dm_channel(old_release, 8, 80)
        await old_release.close()

    before = await contents(storage)
    await (await open_database(storage)).close()
    after = await contents(storage)
    assert await contents(backup_of(storage)) == before
    assert after["people"] == before["people"] == [(7, 70, ""), (8, 80, "")]
    assert len(after["schema_version"]) == len(schema.MIGRATIONS)


@pytest.mark.parametrize("storage", ["postgres"], indirect=True)
@pytest.mark.parametrize("is_new", [True, False])
async def test_processes_that_start_together_migrate_once(storage, is_new, monkeypatch):
    if not is_new:
        with monkeypatch.context() as patched:
            patched.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:1])
            await (await open_database(storage)).close()
    before = await contents(storage)
    for database in await asyncio.gather(*(open_database(storage) for _ in range(4))):
        await database.close()
    versions = (await contents(storage))["schema_version"]
    assert versions == [(number + 1,) for number in range(len(schema.MIGRATIONS))]
    assert await contents(backup_of(storage)) == before


@pytest.mark.parametrize(
    ("statement", "why"),
    [
        ("INSERT INTO schema_version VALUES (999)", "newer release"),
        ("DROP TABLE schema_version", "another program"),
    ],
)
async def test_a_database_that_is_not_this_releases_is_left_alone(storage, statement, why):
    database = await open_database(storage)
    await database.execute(statement)
    await database.close()
    before = await contents(storage)
    with pytest.raises(StorageError, match=why):
        await open_database(storage)
    assert await contents(storage) == before
