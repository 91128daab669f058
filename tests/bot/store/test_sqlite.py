"""Start-up on a file that must not be touched, and upgrades of one that may."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.config import StorageConfig
from bot.store import schema
from bot.store.database import StorageError
from bot.store.opening import open_database


@pytest.fixture
def storage(tmp_path):
    return StorageConfig(url=str(tmp_path / "my games?#.db"))


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


def overwrite_middle(path):
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xff" * 8192 + data[16384:])


SPOILERS = {
    "damaged": overwrite_middle,
    "damaged .*malformed": lambda path: path.write_bytes(path.read_bytes()[:10_000]),
    "not a database": lambda path: path.write_text("Dear diary\n" * 500),
    "newer release": lambda path: run_sql(path, "INSERT INTO schema_version VALUES (999)"),
    "another program": lambda path: run_sql(path, "DROP TABLE schema_version"),
}


@pytest.mark.parametrize("why", SPOILERS)
async def test_an_unusable_file_stops_start_up_and_is_left_untouched(storage, why):
    await (await open_database(storage)).close()
    path = Path(storage.url)
    SPOILERS[why](path)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=why):
        await open_database(storage)
    assert path.read_bytes() == before


async def test_a_second_bot_is_refused_by_any_name_for_the_file(storage, tmp_path):
    first = await open_database(storage)
    (tmp_path / "link.db").symlink_to(storage.url)
    with pytest.raises(StorageError, match="already using"):
        await open_database(StorageConfig(url=str(tmp_path / "link.db")))
    await first.close()
    await (await open_database(storage)).close()


async def old_database(storage, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:1])
        database = await open_database(storage)
    await database.execute("INSERT INTO people (user_id) VALUES (7)")
    await database.close()


async def test_an_upgrade_keeps_the_data_and_a_backup(storage, monkeypatch):
    await old_database(storage, monkeypatch)
    await (await open_database(storage)).close()
    versions = "SELECT MAX(version), (SELECT user_id FROM people) FROM schema_version"
    assert query(storage.url, versions) == [(len(schema.MIGRATIONS), 7)]
    assert query(f"{storage.url}.schema-1-backup", versions) == [(1, 7)]


async def test_an_upgrade_that_fails_changes_nothing(storage, monkeypatch, tmp_path):
    await old_database(storage, monkeypatch)
    before = query(storage.url, "SELECT * FROM sqlite_master")
    (tmp_path / "broken.sql").write_text("DELETE FROM people; DROP TABLE missing;")
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, tmp_path / "broken.sql"])
    with pytest.raises(StorageError, match="missing"):
        await open_database(storage)
    assert query(storage.url, "SELECT * FROM sqlite_master") == before
    assert query(storage.url, "SELECT user_id FROM people") == [(7,)]
