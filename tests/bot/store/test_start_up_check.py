"""The check at start-up of a file that is too large to be read whole."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.config import StorageConfig
from bot.store import schema, sqlite_file
from bot.store.opening import open_database
from bot.store.sqlite_file import DamagedError, check_file, check_for_play

PAGE = 4096
HISTORY = """WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {rows})
    INSERT INTO log
    SELECT '{name}' || (i / 100), i, 'cpu', printf('{name} %d %400s', i, '') FROM n"""


@pytest.fixture(autouse=True)
def every_file_is_large(monkeypatch):
    monkeypatch.setattr(sqlite_file, "CHECKED_WHOLE_BYTES", 0)


async def with_history(path, rows):
    """A game in progress, whose moves lie between those of finished ones."""
    await (await open_database(StorageConfig(url=str(path)))).close()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("INSERT INTO tables VALUES ('now0', 1, 1, 'g', 'playing', 1, 1, 0, '')")
        for name, count in (("old", rows), ("now", 50), ("new", rows + 77)):
            connection.execute(HISTORY.format(name=name, rows=count))
    return path


def spoil(path, text, pages=1):
    data = bytearray(path.read_bytes())
    start = data.index(text.encode()) // PAGE * PAGE
    data[start : start + pages * PAGE] = b"\xff" * pages * PAGE
    path.write_bytes(data)


def cut_short(path):
    path.write_bytes(path.read_bytes()[: -10 * PAGE])


SPOILERS = {
    "a game in progress": lambda path: spoil(path, "now 25 "),
    "the newest rows": lambda path: spoil(path, "new 10077 "),
    "a hundredth of the history": lambda path: spoil(path, "old 5000 ", pages=25),
    "its end": cut_short,
}


@pytest.mark.parametrize("part", SPOILERS)
async def test_damage_is_found_before_anything_is_written(tmp_path, part):
    path = await with_history(tmp_path / "games.db", 10_000)
    SPOILERS[part](path)
    before = path.read_bytes()
    with pytest.raises(DamagedError):
        await open_database(StorageConfig(url=str(path)))
    assert path.read_bytes() == before


async def test_one_page_of_old_history_is_left_to_the_full_check(tmp_path, monkeypatch):
    path = await with_history(tmp_path / "games.db", 10_000)
    spoil(path, "old 50 ")
    check_for_play(path)
    with pytest.raises(DamagedError):
        check_file(path)
    monkeypatch.setattr("bot.store.opening.MIGRATIONS", [*schema.MIGRATIONS, Path("next.sql")])
    with pytest.raises(DamagedError):
        await open_database(StorageConfig(url=str(path)))


async def test_its_work_does_not_grow_with_history(tmp_path, monkeypatch):
    files = [await with_history(tmp_path / f"{rows}.db", rows) for rows in (2_000, 20_000)]
    connect, steps = sqlite3.connect, []

    def counting(*args, **options):
        connection = connect(*args, **options)
        connection.set_progress_handler(lambda: steps.append(None), 1)
        return connection

    monkeypatch.setattr(sqlite3, "connect", counting)
    check_for_play(files[0])
    few = len(steps)
    check_for_play(files[1])
    assert 0 < len(steps) - few <= few
