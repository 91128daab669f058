"""Checks and copies of a SQLite file. All of them only read it, and are safe beside a bot."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.store.database import StorageError
from bot.store.files import PRIVATE_FILE, flush_to_disk
from bot.terminal import say

CHECKED_WHOLE_BYTES = 32_000_000
_SAMPLES_A_TABLE = 200
_IN_PLAY = """SELECT id FROM tables WHERE live = 1
    AND NOT EXISTS (SELECT 1 FROM stored_away s WHERE s.table_id = id AND s.seq = tables.seq)"""
_READ_BY_PLAY = (
    f"SELECT * FROM tables WHERE id IN ({_IN_PLAY})",
    *(
        f"SELECT * FROM {name} WHERE table_id IN ({_IN_PLAY})"
        for name in ("log", "seats", "surfaces")
    ),
)


class DamagedError(StorageError):
    def __init__(self, path: Path, verdict: str) -> None:
        self.cause = " ".join(verdict.split())
        super().__init__(say("sqlite.damaged", path=path, cause=self.cause))


class Stop:
    """Lets another thread cut a check or a copy short."""

    def __init__(self) -> None:
        self.is_set = False
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None

    def set(self) -> None:
        with self._lock:
            self.is_set = True
            if self._connection is not None:
                self._connection.interrupt()

    @contextmanager
    def watching(self, connection: sqlite3.Connection) -> Iterator[None]:
        with self._lock:
            if self.is_set:
                raise sqlite3.OperationalError("interrupted")
            self._connection = connection
        try:
            yield
        finally:
            with self._lock:
                self._connection = None


def read_only_uri(path: Path) -> str:
    return f"{path.as_uri()}?mode=ro"


@contextmanager
def _reading(path: Path, stop: Stop | None) -> Iterator[sqlite3.Connection]:
    connection = sqlite3.connect(read_only_uri(path), uri=True)
    with closing(connection), (stop or Stop()).watching(connection):
        yield connection


@contextmanager
def _checking(path: Path, stop: Stop | None = None) -> Iterator[sqlite3.Connection]:
    try:
        with _reading(path, stop) as connection:
            yield connection
    except sqlite3.OperationalError as error:
        raise StorageError(say("sqlite.unreadable", path=path, cause=error)) from error
    except sqlite3.DatabaseError as error:
        raise DamagedError(path, str(error)) from error


def check_file(path: Path, stop: Stop | None = None) -> None:
    """Raise unless SQLite finds every page sound. Setting `stop` cuts it short."""
    with _checking(path, stop) as connection:
        (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise DamagedError(path, verdict)


def _spot_checks(connection: sqlite3.Connection, table: str) -> Iterator[str]:
    """Queries for evenly spaced rows, the last among them, and both ends of each index."""
    first, last = (
        connection.execute(f'SELECT {end}(rowid) FROM "{table}"').fetchone()[0] or 0
        for end in ("MIN", "MAX")
    )
    steps = range(_SAMPLES_A_TABLE + 1)
    for rowid in sorted({first + (last - first) * step // _SAMPLES_A_TABLE for step in steps}):
        yield f'SELECT * FROM "{table}" WHERE rowid >= {rowid} LIMIT 1'
    indexes = """SELECT list.name, info.name
        FROM pragma_index_list(?) list, pragma_index_info(list.name) info
        WHERE NOT list.partial AND info.seqno = 0 AND info.name IS NOT NULL"""
    for index, column in connection.execute(indexes, (table,)).fetchall():
        for way in ("ASC", "DESC"):
            yield f'SELECT * FROM "{table}" INDEXED BY "{index}" ORDER BY "{column}" {way} LIMIT 1'


def check_for_play(path: Path) -> None:
    """A check whose time does not grow with history, for a file that has today's schema.

    In a large file it reads all that the games in progress use, and samples the rest.
    """
    if path.stat().st_size <= CHECKED_WHOLE_BYTES:
        check_file(path)
        return
    with _checking(path) as connection:
        connection.execute("PRAGMA cell_size_check = ON")
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        samples = [
            query for (name,) in tables.fetchall() for query in _spot_checks(connection, name)
        ]
        # A row that is not text pauses its own table later, and should not stop the others.
        connection.text_factory = bytes
        for query in (*samples, *_READ_BY_PLAY):
            for _ in connection.execute(query):
                pass


def is_blank(path: Path) -> bool:
    """Whether the file is missing, or holds no table."""
    # SQLite deletes the log of an empty file as it opens it, and that may be all that is left.
    if not path.exists() or not path.stat().st_size:
        return True
    with _checking(path) as connection:
        return not connection.execute("SELECT 1 FROM sqlite_master").fetchone()


def stored_schema(path: Path) -> int:
    """The file's schema version, or 0 if it is not one of ours."""
    with _checking(path) as connection:
        ours = "SELECT 1 FROM pragma_table_info('schema_version') WHERE name = 'version'"
        if not connection.execute(ours).fetchone():
            return 0
        (version,) = connection.execute("SELECT MAX(version) FROM schema_version").fetchone()
    return version if isinstance(version, int) else 0


def copy_file(source: Path, destination: Path, stop: Stop | None = None) -> None:
    """Make a consistent, private copy in one file, which appears whole or not at all."""
    partial = destination.with_name(f"{destination.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(PRIVATE_FILE)
        with _reading(source, stop) as connection:
            connection.execute("VACUUM INTO ?", (str(partial),))
        # Older SQLite leaves the copy in the system's cache.
        flush_to_disk(partial)
        partial.replace(destination)
    except (sqlite3.Error, OSError) as error:
        with suppress(OSError):
            partial.unlink()
        message = say("sqlite.cannot_copy", source=source, destination=destination, cause=error)
        raise StorageError(message) from error
