import asyncio
import json
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from bot.cli import main
from bot.config import StorageConfig
from bot.config.sharding import Sharding
from bot.store import copying, people, schema
from bot.store.opening import open_database, open_for_reading
from engine.catalog import NAMES
from tests.cogs.records.support import answer, dump, finish, played
from tests.harness.monkey import Monkey


@pytest.fixture
def target(postgres):
    return StorageConfig(url=postgres.new_database())


@pytest.fixture
def copy(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    async def run(*arguments):
        status = await asyncio.to_thread(main, ["copy-to-postgres", *arguments, "--json"])
        out, err = capsys.readouterr()
        assert "sesame" not in out + err
        return json.loads(out) if status == 0 else f"{status} {err}"

    return run


async def contents(storage):
    database = await open_for_reading(storage)
    try:
        return await dump(database)
    finally:
        await database.close()


async def with_a_row(storage):
    database = await open_database(storage)
    await people.save_dm_channel(database, 7, 70)
    await database.close()


@pytest.fixture
async def source(tmp_path):
    storage = StorageConfig(url=str(tmp_path / "chabudai.db"))
    await with_a_row(storage)
    return storage


async def test_games_in_progress_are_finished_on_postgres(
    club, copy, target, tmp_path, monkeypatch
):
    monkeypatch.setattr(copying, "_ROWS_AT_ONCE", 7)
    await played(club, [club.fox, club.owl])
    games = {}
    for game, person in zip(NAMES, club.people, strict=False):
        channel = club.discord.add_channel(club.guild, game)
        table_id = await club.table(game, [person], preset="quick", channel=channel)
        games[channel] = Monkey(club, table_id, [person])
        await games[channel].play(2)
    await club.stop()
    file, rows = (tmp_path / "chabudai.db").read_bytes(), await contents(club.config.storage)

    report = await copy(target.url)

    assert await contents(target) == rows
    assert report["tables"].pop("uptime") == 1
    assert report["tables"] == {n: len(found) for n, found in rows.items() if n != "schema_version"}
    club.config = replace(club.config, storage=target)
    await club.start()
    for channel, table in games.items():
        await table.play(2)
        assert (await finish(club, table.table_id)).table.status == "finished"
        await table.assert_told_once_and_in_order(channel)
    assert await club.database.fetch("SELECT MAX(number) FROM matches") == [(4,)]
    assert "owl" in (await answer(club, club.fox, "leaderboard")).text
    assert (tmp_path / "chabudai.db").read_bytes() == file


async def test_an_older_database_is_copied_as_it_is(copy, target, tmp_path, monkeypatch):
    old = StorageConfig(url=str(tmp_path / "old.db"))
    with monkeypatch.context() as patched:
        patched.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:1])
        await with_a_row(old)
    (tmp_path / "config.toml").write_text(f'[storage]\nurl = "{target.url}"')
    assert (await copy("old.db"))["rows"] == 1
    assert await contents(target) == await contents(old)


async def test_a_bot_on_either_side_is_refused_but_a_target_it_left_empty_is_not(
    copy, source, target
):
    for storage, why in ((source, "already using"), (target, "is running")):
        database = await open_database(storage)
        await database.join(Sharding(), print, print)
        assert why in await copy(source.url, target.url)
        await database.close()
    assert (await copy(source.url, target.url))["rows"] == 1


async def test_a_target_with_rows_is_refused(copy, source, target):
    await with_a_row(target)
    before = await contents(target)
    assert (await copy(target.url)).startswith("2 chabudai: the PostgreSQL database is not empty")
    assert await contents(target) == before


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("CREATE TABLE zoo (x); INSERT INTO zoo VALUES (1)", '"zoo" does not exist'),
        ("INSERT INTO servers (guild_id) VALUES ('text')", "servers"),
        ("INSERT INTO schema_version VALUES (999)", "newer release"),
        ("DROP TABLE schema_version", "not a chabudai database"),
    ],
)
async def test_a_copy_that_fails_leaves_the_target_empty(copy, source, target, script, why):
    with closing(sqlite3.connect(source.url)) as connection:
        connection.executescript(script)
    assert why in (await copy(target.url)).splitlines()[-1]
    assert await contents(target) == {}


async def test_wrong_arguments_are_explained_and_create_nothing(copy, target, tmp_path):
    for arguments in ([], ["a.db", "b.db"], ["postgresql:/fox:sesame@here/games", target.url]):
        assert (await copy(*arguments)).startswith("2 chabudai: name one SQLite file")
    assert "2 chabudai: there is no SQLite database" in await copy(target.url)
    assert not list(tmp_path.iterdir())
