"""The interface to a database. Queries are plain SQL that both dialects take, with `$1` marks."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol, Self

import msgspec

from bot.config.sharding import Sharding
from bot.terminal.errors import ExplainedError

Row = Sequence[Any]
Statement = tuple[str, Row]


class StorageError(ExplainedError):
    """The database cannot be used just now. Nothing was half written."""


class UnsureError(StorageError):
    """The database was lost during a commit, and cannot say whether that went through."""


def storage_refusal(error: StorageError) -> str:
    """The code of what to tell a player."""
    return "unsure" if isinstance(error, UnsureError) else "storage"


class Reader(Protocol):
    async def fetch(self, query: str, *args: object) -> Sequence[Row]: ...


class Transaction(Reader, Protocol):
    async def execute(self, query: str, *args: object) -> int:
        """Run one statement, and return how many rows it changed."""

    async def execute_many(self, query: str, rows: Iterable[Row]) -> None: ...

    async def serialise(self, key: str) -> None:
        """Wait until no other transaction that gave this key is running."""

    async def announce(self, message: str) -> None:
        """Tell the other processes on this database, if and when the transaction commits."""


async def apply(transaction: Transaction, statements: Sequence[Statement]) -> bool:
    """Run the statements in order, unless the first changes no row."""
    (query, args), *rest = statements
    if not await transaction.execute(query, *args):
        return False
    for query, args in rest:
        await transaction.execute(query, *args)
    return True


class Database(ABC):
    """Every method raises StorageError when the database is full, locked or out of reach."""

    @abstractmethod
    async def fetch(self, query: str, *args: object) -> Sequence[Row]: ...

    @abstractmethod
    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        """Commits when the block ends, and rolls back if it raises. Never nest two."""

    @abstractmethod
    async def table_names(self) -> list[str]: ...

    @abstractmethod
    async def keep_copy(self, label: str) -> str:
        """Back everything up beside the original, and say where."""

    @abstractmethod
    async def scrub(self) -> None:
        """Get rid of what deleted rows have left on the disk, as far as that can be done."""

    @abstractmethod
    async def close(self) -> None: ...

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def execute(self, query: str, *args: object) -> int:
        async with self.transaction() as transaction:
            return await transaction.execute(query, *args)

    async def commit(self, statements: Sequence[Statement]) -> bool:
        """`apply` as a transaction of its own. Known in advance, it can share a disk write."""
        async with self.transaction() as transaction:
            return await apply(transaction, statements)

    async def drop_copies(self, before: float, now: float) -> None:
        """Delete the copies that a database server holds, if they are from before this."""
        return

    async def is_in_use(self) -> bool:
        """Whether a database server knows of a bot that is running on it."""
        return False

    async def join(
        self, sharding: Sharding, on_message: Callable[[str], None], on_back: Callable[[], None]
    ) -> None:
        """Claim shards, and hear the other processes. Raises if another has one of them.

        `on_back` is called after any time in which a message may have been missed.
        """
        return


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
