"""One connection to PostgreSQL, which is cut if the server stops answering."""

import asyncio
import ssl
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from enum import IntEnum
from typing import Any, TypeVar

import asyncpg

from bot.store.database import Row, StorageError
from bot.terminal import say

Answer = TypeVar("Answer")

PATIENCE_SECONDS = 10.0
FAULTS = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)
# These mean a fault in our SQL rather than in the storage, and should be loud.
OUR_MISTAKES = (
    asyncpg.IntegrityConstraintViolationError,
    asyncpg.PostgresSyntaxError,
    asyncpg.DataError,
)


class Locks(IntEnum):
    """The first halves of the keys of advisory locks."""

    SHARD = 0x63686162
    WORK = 0x63686163
    SHARD_COUNT = 0x63686164


def options(**settings: str) -> dict[str, Any]:
    """A pooler refuses a connection that starts with a setting that it does not know."""
    settings["application_name"] = "chabudai"
    return {"timeout": PATIENCE_SECONDS, "server_settings": settings}


def explained(error: BaseException) -> StorageError:
    if isinstance(error, TimeoutError):
        return StorageError(say("postgres.silent", seconds=PATIENCE_SECONDS))
    if isinstance(error, ssl.SSLCertVerificationError):
        return StorageError(say("postgres.untrusted", cause=error.verify_message))
    cause = " ".join(str(error).split()) or type(error).__name__
    key = "postgres.unreachable" if isinstance(error, OSError) else "postgres.unusable"
    return StorageError(say(key, cause=cause))


def storable(row: Row) -> Row:
    """PostgreSQL's text cannot hold NUL."""
    return [value.replace("\0", "\ufffd") if isinstance(value, str) else value for value in row]


class Link:
    def __init__(self, connection: Any, *, patient: bool = False) -> None:
        self.connection = connection
        self._patient = patient

    def cut(self) -> None:
        # A pool takes back a connection that has closed, and then refuses every use of it.
        with suppress(asyncpg.InterfaceError):
            self.connection.terminate()

    async def answer(self, request: Awaitable[Answer]) -> Answer:
        """asyncpg's own time-out asks the server to cancel, which a hung one never does."""
        if self._patient:
            return await request
        loop = asyncio.get_running_loop()
        alarm = loop.call_later(PATIENCE_SECONDS, self.cut)
        try:
            return await request
        except FAULTS:
            if loop.time() >= alarm.when():
                raise TimeoutError from None
            raise
        finally:
            alarm.cancel()

    async def fetch(self, query: str, *args: object) -> Sequence[Row]:
        rows = await self.answer(self.connection.fetch(query, *storable(args)))
        return [tuple(row) for row in rows]

    async def execute(self, query: str, *args: object) -> int:
        status: str = await self.answer(self.connection.execute(query, *storable(args)))
        count = status.rpartition(" ")[2]
        return int(count) if count.isdigit() else 0
