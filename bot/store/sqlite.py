"""SQLite through aiosqlite: one file, one bot, no set-up."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import aiosqlite
import filelock

from bot.store.database import Database, Row, Statement, StorageError, Transaction
from bot.store.files import PRIVATE_FILE
from bot.store.sqlite_file import copy_file, read_only_uri
from bot.terminal import say

FOLD_IN_THE_LOG = "PRAGMA wal_checkpoint(TRUNCATE)"
_BUSY_SECONDS = 1.0
# These mean a fault in our SQL rather than in the storage, and should be loud.
_OUR_MISTAKES = (sqlite3.IntegrityError, sqlite3.ProgrammingError)


def _marks(query: str) -> str:
    return query.replace("$", "?")


class _Transaction:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def fetch(self, query: str, *args: object) -> Sequence[Row]:
        return list(await self._connection.execute_fetchall(_marks(query), args))

    async def execute(self, query: str, *args: object) -> int:
        return (await self._connection.execute(_marks(query), args)).rowcount

    async def execute_many(self, query: str, rows: Iterable[Row]) -> None:
        await self._connection.executemany(_marks(query), rows)

    async def serialise(self, key: str) -> None:
        """Transactions here already run one at a time."""

    async def announce(self, message: str) -> None:
        """No other process shares the file."""


def _apply(connection: sqlite3.Connection, statements: Sequence[Statement]) -> bool:
    (query, args), *rest = statements
    if not connection.execute(_marks(query), args).rowcount:
        return False
    for query, args in rest:
        connection.execute(_marks(query), args)
    return True


def _commit_together(
    connection: sqlite3.Connection, jobs: Sequence[Sequence[Statement]]
) -> Sequence[bool | Exception]:
    """Runs in a thread. A mistake in one job fails that job alone."""
    try:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            return [_apply(connection, statements) for statements in jobs]
    except _OUR_MISTAKES as mistake:
        if len(jobs) == 1:
            return [mistake]
    return [result for job in jobs for result in _commit_together(connection, [job])]


def claim_file(path: Path) -> filelock.BaseFileLock:
    """Keep any other bot off the file, until the lock is released."""
    lock = filelock.FileLock(f"{path}.lock", mode=PRIVATE_FILE, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise StorageError(say("sqlite.in_use", path=path)) from None
    except OSError as error:
        raise StorageError(say("sqlite.unwritable", path=path, cause=error.strerror)) from error
    return lock


class SqliteDatabase(Database):
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        """Unless it is `read_only`, this claims the file against any second bot."""
        self.path = path.resolve()
        self._reader: aiosqlite.Connection | None = None
        self._writer: aiosqlite.Connection | None = None
        self._plain_writer: sqlite3.Connection | None = None
        """The connection that `_writer` wraps."""
        self._connecting = asyncio.Lock()
        self._writing = asyncio.Lock()
        self._failure: StorageError | None = None
        self._queued: dict[asyncio.Future[bool], Sequence[Statement]] = {}
        self._flushing: asyncio.Task[None] | None = None
        self._claim = None if read_only else claim_file(self.path)

    def _explain(self, error: sqlite3.Error) -> StorageError:
        return StorageError(say("sqlite.unusable", path=self.path, cause=error))

    async def fetch(self, query: str, *args: object) -> Sequence[Row]:
        try:
            async with self._connecting:
                if self._reader is None:
                    uri = read_only_uri(self.path)
                    self._reader = await aiosqlite.connect(uri, uri=True, timeout=_BUSY_SECONDS)
            return await _Transaction(self._reader).fetch(query, *args)
        except _OUR_MISTAKES:
            raise
        except sqlite3.Error as error:
            raise self._explain(error) from error

    def _connect_to_write(self) -> sqlite3.Connection:
        # Only the first connection may make the file. SQLite gives its companions the same mode.
        if self._plain_writer is None and not self.path.exists():
            with suppress(OSError):
                self.path.touch(PRIVATE_FILE)
        # `_writing` keeps it to one thread at a time.
        self._plain_writer = sqlite3.connect(
            f"{self.path.as_uri()}?mode=rw",
            uri=True,
            timeout=_BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
        return self._plain_writer

    async def _open_writer(self) -> aiosqlite.Connection:
        if self._writer is None:
            self._writer = await aiosqlite.Connection(self._connect_to_write, iter_chunk_size=64)
            await self._writer.executescript(
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON;"
            )
        return self._writer

    async def _close_writer(self) -> None:
        writer, self._writer = self._writer, None
        if writer is not None:
            await writer.close()

    @asynccontextmanager
    async def _sole_writer(self) -> AsyncIterator[aiosqlite.Connection]:
        known_failure = self._failure
        async with self._writing:
            if self._failure is not None and self._failure is not known_failure:
                # Everyone in the queue would otherwise wait out the same lock, one by one.
                raise StorageError(str(self._failure))
            try:
                yield await self._open_writer()
            except _OUR_MISTAKES:
                raise
            except sqlite3.Error as error:
                self._failure = self._explain(error)
                # A connection that found the file read-only stays so after the fault clears.
                await self._close_writer()
                raise self._failure from error

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self._sole_writer() as writer:
            try:
                await writer.execute("BEGIN IMMEDIATE")
                yield _Transaction(writer)
                await writer.commit()
            except BaseException:
                await writer.rollback()
                raise

    async def commit(self, statements: Sequence[Statement]) -> bool:
        """All that queues up during one disk write shares the next, and one trip to a thread."""
        done: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._queued[done] = statements
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        return await done

    async def _flush(self) -> None:
        while self._queued:
            results: Sequence[bool | Exception]
            try:
                async with self._sole_writer():
                    assert self._plain_writer is not None
                    # Through aiosqlite, each statement would wait for a turn of the event loop.
                    jobs = list(self._queued.values())
                    results = await asyncio.to_thread(_commit_together, self._plain_writer, jobs)
            except Exception as error:
                results = [error] * len(self._queued)
            for done, result in zip(list(self._queued), results, strict=False):
                del self._queued[done]
                if done.cancelled():
                    continue
                if isinstance(result, Exception):
                    done.set_exception(result)
                else:
                    done.set_result(result)

    async def table_names(self) -> list[str]:
        if not self.path.exists():
            return []
        query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        return [name for (name,) in await self.fetch(query)]

    async def keep_copy(self, label: str) -> str:
        destination = self.path.with_name(f"{self.path.name}.{label}")
        await asyncio.to_thread(copy_file, self.path, destination)
        return str(destination)

    async def scrub(self) -> None:
        """`secure_delete` misses the copies of a row that SQLite leaves as it moves it about."""
        async with self._sole_writer() as writer:
            try:
                await writer.execute("VACUUM")
                ((is_blocked, *_),) = await writer.execute_fetchall(FOLD_IN_THE_LOG)
            except sqlite3.Error as error:
                # Moves may still fit on a disk that has no room for a second copy.
                raise self._explain(error) from error
        if is_blocked:
            raise StorageError(say("sqlite.being_read", path=self.path))

    async def close(self) -> None:
        if self._flushing is not None:
            await self._flushing
        if self._reader is not None:
            await self._reader.close()
            self._reader = None
        await self._close_writer()
        if self._claim is not None:
            self._claim.release()
