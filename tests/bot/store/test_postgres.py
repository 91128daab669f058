"""What only a database server has: addresses, outages, claims and announcements."""

import asyncio
import json
import sys

import pytest

from bot.cli import main
from bot.config import StorageConfig
from bot.config.sharding import Sharding
from bot.store import people, postgres_claim, postgres_link, schema
from bot.store.database import StorageError
from bot.store.opening import open_database
from tests.harness.postgres import PASSWORD, eventually, reserved_port


@pytest.fixture
def storage(postgres):
    return StorageConfig(url=postgres.new_database())


@pytest.fixture
def chabudai(tmp_path, capsys):
    def run(command, url):
        (tmp_path / "config.toml").write_text(f'[storage]\nurl = "{url}"')
        status = main([command, "--config", str(tmp_path / "config.toml"), "--json"])
        out, err = capsys.readouterr()
        assert "sesame" not in out + err
        return status, json.loads(out) if out else err

    return run


def test_status_reads_a_database_before_and_after_its_first_start(chabudai, storage):
    async def start():
        await (await open_database(storage)).close()

    zeros = {"tables": 0, "moves": 0, "matches": 0}
    assert chabudai("status", storage.url) == (0, zeros | {"schema": 0})
    asyncio.run(start())
    assert chabudai("status", storage.url) == (0, zeros | {"schema": len(schema.MIGRATIONS)})


def test_a_server_that_is_down_fails_status_but_not_check_config(chabudai):
    with reserved_port() as port:
        url = f"postgresql://fox:{PASSWORD}@127.0.0.1:{port}/games"
        status, message = chabudai("status", url)
        assert (status, "Check that it is running" in message) == (1, True)
        assert chabudai("check-config", url)[1]["storage"]["url"].endswith(f":{port}/games")


@pytest.mark.parametrize(
    ("name", "password", "status", "why"),
    [
        ("postgres", "shut-sesame", 1, "password authentication failed"),
        ("missing", PASSWORD, 1, '"missing" does not exist'),
        ("postgres", "a@sesame", 2, "%40"),
        ("postgres", "1/sesame", 2, "%2F"),
        ("postgres?sslmode=sesame", PASSWORD, 2, "not a valid"),
    ],
)
def test_a_wrong_address_is_explained(chabudai, postgres, name, password, status, why):
    answer = chabudai("status", postgres.url(name, password))
    assert (answer[0], why in answer[1]) == (status, True), answer


def test_an_encoding_without_kana_is_refused(chabudai, postgres):
    postgres.run_sql("CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0")
    assert "--encoding=UTF8" in chabudai("status", postgres.url("latin"))[1]


def test_a_missing_asyncpg_names_the_extra(chabudai, storage, monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    monkeypatch.delitem(sys.modules, "bot.store.postgres", raising=False)
    status, message = chabudai("status", storage.url)
    assert (status, "[postgres]" in message) == (2, True)


@pytest.fixture
async def join(storage):
    """Opens the database as one more process. What it hears goes to `heard`."""
    opened = []

    async def process(count, *shard_ids):
        database = await open_database(storage)
        opened.append(database)
        database.heard = heard = []
        await database.join(Sharding(count, shard_ids), heard.append, lambda: heard.append("back"))
        return database

    yield process
    for database in opened:
        await database.close()


async def is_free(database):
    return not await database.is_in_use()


async def announce(database, *messages):
    async with database.transaction() as transaction:
        for message in messages:
            await transaction.announce(message)


async def test_others_hear_what_was_committed_whole_and_in_order(join):
    first, second = await join(2, 0), await join(2, 1)
    with pytest.raises(ZeroDivisionError):
        async with first.transaction() as transaction:
            await transaction.announce("rolled back")
            raise ZeroDivisionError
    messages = ["one two", "😀" * 9000, "last"]
    await announce(first, *messages)
    await announce(second, "reply")
    await eventually(lambda: "last" in second.heard and first.heard)
    assert (first.heard, second.heard) == (["reply"], messages)


async def test_a_shard_has_one_process_and_all_agree_on_the_count(join):
    first = await join(3, 0, 1)
    with pytest.raises(StorageError, match="already runs shard 1"):
        await join(3, 2, 1)
    with pytest.raises(StorageError, match="shard_count = 3"):
        await join(4, 3)
    await first.close()
    await join(3, 0, 1)


async def test_a_process_that_lost_its_shard_writes_nothing_until_it_is_free(join, caplog):
    first = await join(1, 0)
    # It stays away for as long as the second takes to start.
    first._claim._url, url = first._claim._url + "_missing", first._claim._url
    first._claim._link.cut()
    await eventually(lambda: is_free(first))
    second = await join(1, 0)
    first._claim._url = url
    await eventually(lambda: "already runs shard 0" in caplog.text)
    with pytest.raises(StorageError, match="already runs shard 0"):
        await people.save_dm_channel(first, 1, 1)
    await second.close()
    await eventually(lambda: first.heard == ["back"])
    await people.save_dm_channel(first, 1, 1)


async def test_the_shards_of_a_process_that_falls_silent_are_freed(join, monkeypatch):
    monkeypatch.setattr(postgres_claim, "_SILENCE_ALLOWED", "2s")
    silent = await join(1, 0)
    silent._claim._keeping.cancel()
    await eventually(lambda: is_free(silent))
    await eventually(silent._claim._link.connection.is_closed)
    with pytest.raises(StorageError):
        await people.save_dm_channel(silent, 1, 1)


@pytest.mark.parametrize("outage", ["stopped", "frozen"])
async def test_an_outage_brings_refusals_and_then_recovery(join, postgres, outage, monkeypatch):
    first, second = await join(2, 0), await join(2, 1)
    interrupted = first.transaction()
    await (await interrupted.__aenter__()).execute("INSERT INTO people (user_id) VALUES (1)")
    with getattr(postgres, outage)(), monkeypatch.context() as patched:
        patched.setattr(postgres_link, "PATIENCE_SECONDS", 0.2)
        with pytest.raises(StorageError):
            await interrupted.__aexit__(None, None, None)
        # More of them than there are connections.
        requests = [people.save_dm_channel(first, 2, 20) for _ in range(12)]
        requests.append(people.dm_channel(second, 2))
        results = await asyncio.gather(*requests, return_exceptions=True)
        assert {type(result) for result in results} == {StorageError}
        await eventually(lambda: first._claim._trouble and second._claim._trouble)

    await eventually(lambda: first.heard == second.heard == ["back"])
    assert await people.dm_channel(second, 2) == 0
    await asyncio.gather(*(people.save_dm_channel(first, 1, 10) for _ in range(12)))
    await announce(first, "again")
    await eventually(lambda: "again" in second.heard)
