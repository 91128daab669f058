"""PostgreSQL through asyncpg, for several processes that split the shards among them."""

import asyncio
import re
import secrets
import ssl
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

import asyncpg

from bot.config.sharding import Sharding
from bot.store import postgres_link
from bot.store.database import Database, Row, StorageError, Transaction, UnsureError
from bot.store.postgres_address import for_asyncpg
from bot.store.postgres_claim import CHANNEL, Claim, in_parts, shard_counts
from bot.store.postgres_link import FAULTS, Link, Locks, explained
from bot.terminal import say
from bot.terminal.errors import BadInputError

_POOL_SIZE = 8
# So that a frozen process, or a query whose client has given up, cannot hold a table's row.
_BEGIN_IN_PLAY = """BEGIN;
    SET LOCAL statement_timeout = '15s';
    SET LOCAL idle_in_transaction_session_timeout = '30s'"""
_TRANSACTION = "SELECT pg_current_xact_id_if_assigned()::text, now(), pg_postmaster_start_time()"
# After a crash or a failover, an id can be unknown or another transaction's, so this gives no row.
# When only one backend crashes, the start time stays, but the statistics are reset.
_TRANSACTION_STATUS = """SELECT pg_xact_status($1::text::xid8) FROM pg_stat_archiver
    WHERE stats_reset < $2 AND pg_postmaster_start_time() = $3"""
_ASK_AGAIN_SECONDS = 0.2


def _check_certificate_files(url: str) -> None:
    """asyncpg reports these as it does a server that is out of reach."""
    for key, file in parse_qsl(url.partition("?")[2]):
        try:
            if key == "sslrootcert":
                ssl.create_default_context(cafile=file)
            elif key in ("sslcert", "sslkey"):
                Path(file).open("rb").close()
        except OSError as error:
            raise BadInputError(say("postgres.bad_file", cause=error.strerror)) from None


async def _check_server(url: str) -> None:
    # Part of such a password would be taken for a host or a database, and then be quoted.
    if re.search("[@/?#].*@", url.partition("://")[2]):
        raise BadInputError(say("postgres.bad_address"))
    try:
        _check_certificate_files(url)
        connection = await asyncpg.connect(url, **postgres_link.options())
    except ssl.SSLError as error:
        # A certificate that is not trusted is a ValueError too.
        raise explained(error) from None
    except (ValueError, IndexError, OverflowError) as error:
        # asyncpg's own message can quote the password.
        lacks_root = str(error).startswith("root certificate file")
        key = "postgres.no_root" if lacks_root else "postgres.bad_address"
        raise BadInputError(say(key)) from None
    except FAULTS as error:
        raise explained(error) from None
    encoding = connection.get_settings().server_encoding
    connection.terminate()
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise StorageError(say("postgres.encoding", encoding=encoding))


class _Transaction(Link):
    def __init__(self, connection: Any, sender: str, *, patient: bool) -> None:
        super().__init__(connection, patient=patient)
        self._sender = sender

    async def execute_many(self, query: str, rows: Iterable[Row]) -> None:
        if storable := [postgres_link.storable(row) for row in rows]:
            await self.answer(self.connection.executemany(query, storable))

    async def serialise(self, key: str) -> None:
        await self.execute("SELECT pg_advisory_xact_lock($1, hashtext($2))", Locks.WORK, key)

    async def announce(self, message: str) -> None:
        query = "SELECT pg_notify($1, part) FROM unnest($2::text[]) part"
        await self.execute(query, CHANNEL, in_parts(self._sender, message))


class PostgresDatabase(Database):
    MISFITS = postgres_link.OUR_MISTAKES
    """What a row raises that does not fit its table. SQLite is less strict."""

    def __init__(self, url: str, pool: Any) -> None:
        self._url = url
        self._pool = pool
        self._sender = secrets.token_hex(4)
        self._claim: Claim | None = None

    @classmethod
    async def connect(cls, url: str) -> "PostgresDatabase":
        async def keep_session(connection: Any) -> None:
            """Nothing is set on a session, so the pool's reset would only cost a round trip."""

        url = for_asyncpg(url)
        await _check_server(url)
        # With a least size, the pool logs a traceback each time it tries a server that is down.
        pool = await asyncpg.create_pool(
            url, min_size=0, max_size=_POOL_SIZE, reset=keep_session, **postgres_link.options()
        )
        return cls(url, pool)

    @asynccontextmanager
    async def _link(self) -> AsyncIterator[_Transaction]:
        try:
            async with self._pool.acquire(timeout=postgres_link.PATIENCE_SECONDS) as connection:
                # Before play begins, a migration or a copy may take as long as it needs.
                yield _Transaction(connection, self._sender, patient=self._claim is None)
        except postgres_link.OUR_MISTAKES:
            raise
        except FAULTS as error:
            raise explained(error) from error

    async def fetch(self, query: str, *args: object) -> Sequence[Row]:
        async with self._link() as link:
            return await link.fetch(query, *args)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        if self._claim is not None:
            self._claim.check()
        committing: Row = (None,)
        try:
            async with self._link() as link:
                try:
                    await link.execute("BEGIN" if self._claim is None else _BEGIN_IN_PLAY)
                    yield link
                    (committing,) = await link.fetch(_TRANSACTION)
                    await link.execute("COMMIT")
                except asyncio.CancelledError:
                    link.cut()
                    raise
                except BaseException:
                    with suppress(*FAULTS):
                        await link.execute("ROLLBACK")
                    raise
        except StorageError as error:
            if committing[0] is None or not await self._was_committed(committing, error):
                raise

    async def _was_committed(self, transaction: Row, error: StorageError) -> bool:
        """A connection that breaks during a commit hides whether that went through."""
        with suppress(TimeoutError):
            async with asyncio.timeout(postgres_link.PATIENCE_SECONDS):
                while True:
                    with suppress(StorageError):
                        match await self.fetch(_TRANSACTION_STATUS, *transaction):
                            case [("committed" | "aborted" as status,)]:
                                return bool(status == "committed")
                            case []:
                                break
                    await asyncio.sleep(_ASK_AGAIN_SECONDS)
        raise UnsureError(str(error)) from error

    async def table_names(self) -> list[str]:
        query = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        return [name for (name,) in await self.fetch(query)]

    async def keep_copy(self, label: str) -> str:
        names = await self.table_names()
        async with self.transaction() as transaction:
            await transaction.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            await transaction.execute(f'DROP SCHEMA IF EXISTS "{label}" CASCADE')
            await transaction.execute(f'CREATE SCHEMA "{label}"')
            for name in names:
                await transaction.execute(f'CREATE TABLE "{label}"."{name}" AS TABLE "{name}"')
        return f'the schema "{label}"'

    async def drop_copies(self, before: float, now: float) -> None:
        """A schema has no date, so each is given one when it is first seen."""
        query = """SELECT nspname::text, obj_description(oid, 'pg_namespace') FROM pg_namespace
            WHERE nspname ~ '^schema-[0-9]+-backup$' AND pg_has_role(nspowner, 'USAGE')"""
        for name, seen_at in await self.fetch(query):
            if not (seen_at or "").isdecimal():
                await self.execute(f"""COMMENT ON SCHEMA "{name}" IS '{now:.0f}'""")
            elif int(seen_at) < before:
                await self.execute(f'DROP SCHEMA IF EXISTS "{name}" CASCADE')

    async def scrub(self) -> None:
        """The server's own vacuuming reuses the space, and offers no way to wipe it."""

    async def join(
        self, sharding: Sharding, on_message: Callable[[str], None], on_back: Callable[[], None]
    ) -> None:
        claim = Claim(self._url, self._sender, sharding, on_message, on_back)
        await claim.start()
        self._claim = claim

    async def is_in_use(self) -> bool:
        """Whether any bot is running on this database."""
        return bool(await shard_counts(self))

    async def close(self) -> None:
        if self._claim is not None:
            await self._claim.stop()
        self._pool.terminate()
