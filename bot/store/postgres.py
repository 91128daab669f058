"""PostgreSQL through asyncpg, for several processes that split the shards among them."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

import asyncpg

from bot.store.database import Database, Row, StorageError, Transaction

log = logging.getLogger(__name__)

_CHANNEL = "chabudai"
_SHARD_LOCKS, _TRANSACTION_LOCKS = 0x63686162, 0x63686163
_TIMEOUT_SECONDS = 5.0
_RECONNECT_SECONDS = 1.0
_FAULTS = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)
_OUR_MISTAKES = (
    asyncpg.IntegrityConstraintViolationError,
    asyncpg.PostgresSyntaxError,
    asyncpg.DataError,
)


def _explain(error: BaseException) -> StorageError:
    return StorageError(f"cannot use PostgreSQL: {str(error) or type(error).__name__}")


class _Transaction:
    def __init__(self, connection: Any, sender: str) -> None:
        self._connection = connection
        self._sender = sender

    async def fetch(self, query: str, *args: object) -> Sequence[Row]:
        return [tuple(row) for row in await self._connection.fetch(query, *args)]

    async def execute(self, query: str, *args: object) -> int:
        count = (await self._connection.execute(query, *args)).rpartition(" ")[2]
        return int(count) if count.isdigit() else 0

    async def execute_many(self, query: str, rows: Iterable[Row]) -> None:
        await self._connection.executemany(query, rows)

    async def serialise(self, key: str) -> None:
        query = "SELECT pg_advisory_xact_lock($1, hashtext($2))"
        await self._connection.execute(query, _TRANSACTION_LOCKS, key)

    async def announce(self, message: str) -> None:
        payload = f"{self._sender} {message}"
        await self._connection.execute("SELECT pg_notify($1, $2)", _CHANNEL, payload)


class PostgresDatabase(Database):
    def __init__(self, url: str, pool: Any) -> None:
        self._url = url
        self._pool = pool
        self._sender = secrets.token_hex(4)
        self._listening: asyncio.Task[None] | None = None

    @classmethod
    async def connect(cls, url: str) -> "PostgresDatabase":
        async def keep_session(connection: Any) -> None:
            """Nothing is set on a session, so the pool's reset would only cost a round trip."""

        try:
            pool = await asyncpg.create_pool(
                url, min_size=1, max_size=8, timeout=_TIMEOUT_SECONDS, reset=keep_session
            )
        except ValueError:
            # asyncpg's own message can quote the password.
            raise StorageError("storage.url is not a valid PostgreSQL address") from None
        except _FAULTS as error:
            raise _explain(error) from error
        return cls(url, pool)

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[Any]:
        try:
            async with self._pool.acquire(timeout=_TIMEOUT_SECONDS) as connection:
                yield connection
        except _OUR_MISTAKES:
            raise
        except _FAULTS as error:
            raise _explain(error) from error

    async def fetch(self, query: str, *args: object) -> Sequence[Row]:
        async with self._connection() as connection:
            return await _Transaction(connection, self._sender).fetch(query, *args)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self._connection() as connection, connection.transaction():
            yield _Transaction(connection, self._sender)

    async def table_names(self) -> list[str]:
        query = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        return [name for (name,) in await self.fetch(query)]

    async def keep_copy(self, label: str) -> str:
        names = await self.table_names()
        async with self.transaction() as transaction:
            await transaction.serialise("schema")
            await transaction.execute(f'CREATE SCHEMA IF NOT EXISTS "{label}"')
            for name in names:
                copy = f'"{label}"."{name}"'
                await transaction.execute(f'CREATE TABLE IF NOT EXISTS {copy} AS TABLE "{name}"')
        return f'the schema "{label}"'

    async def join(
        self,
        shard_ids: Sequence[int],
        on_message: Callable[[str], None],
        on_reconnect: Callable[[], None],
    ) -> None:
        def hear(connection: object, pid: int, channel: str, payload: object) -> None:
            sender, _, message = str(payload).partition(" ")
            if sender != self._sender:
                on_message(message)

        async def stay(connection: Any) -> None:
            try:
                while True:
                    await asyncio.sleep(_RECONNECT_SECONDS)
                    try:
                        await connection.execute("SELECT 1", timeout=_TIMEOUT_SECONDS)
                    except _FAULTS:
                        connection.terminate()
                        with suppress(StorageError):
                            connection = await self._claim(shard_ids, hear)
                            log.info("Reconnected to PostgreSQL")
                            on_reconnect()
            finally:
                connection.terminate()

        self._listening = asyncio.create_task(stay(await self._claim(shard_ids, hear)))

    async def _claim(self, shard_ids: Sequence[int], hear: Callable[..., None]) -> Any:
        """A session that holds the shards' locks and listens, for as long as it lives."""
        try:
            connection = await asyncpg.connect(self._url, timeout=_TIMEOUT_SECONDS)
            query = "SELECT pg_try_advisory_lock($1, $2)"
            for shard_id in shard_ids:
                if not await connection.fetchval(query, _SHARD_LOCKS, shard_id):
                    await connection.close()
                    raise StorageError(
                        f"another chabudai already runs shard {shard_id} on this database. "
                        "Stop it, or give each process its own shard_ids."
                    )
            await connection.add_listener(_CHANNEL, hear)
        except _FAULTS as error:
            raise _explain(error) from error
        return connection

    async def is_served(self, shard_id: int) -> bool:
        query = """
            SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database
            WHERE locktype = 'advisory' AND granted AND datname = current_database()
                AND classid::bigint = $1 AND objid::bigint = $2"""
        return bool(await self.fetch(query, _SHARD_LOCKS, shard_id))

    async def close(self) -> None:
        if self._listening is not None:
            self._listening.cancel()
            await asyncio.gather(self._listening, return_exceptions=True)
        self._pool.terminate()
