"""Copies a SQLite database into PostgreSQL. It goes by the schema, so it knows no table by name."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path

from bot.store.database import Database, Reader, StorageError, Transaction
from bot.store.opening import connect_to_postgres
from bot.store.schema import run_migrations, schema_version
from bot.store.sqlite import SqliteDatabase
from bot.store.sqlite_file import check_file
from bot.terminal.errors import BadInputError

_ROWS_AT_ONCE = 2000


async def _data_tables(database: Database) -> list[str]:
    return sorted(set(await database.table_names()) - {"schema_version"})


async def _count(reader: Reader, name: str) -> int:
    count: int = (await reader.fetch(f'SELECT COUNT(*) FROM "{name}"'))[0][0]
    return count


async def _prepare(target: Database, transaction: Transaction, version: int) -> None:
    """Give an empty target the source's schema. The bot's next start upgrades it as usual."""
    await transaction.serialise("schema")
    if "schema_version" not in await target.table_names() and await target.table_names():
        raise BadInputError("the PostgreSQL database holds another program's tables")
    done = await schema_version(target)
    for name in await _data_tables(target):
        if await transaction.fetch(f'SELECT 1 FROM "{name}" LIMIT 1'):
            raise BadInputError(
                f"the PostgreSQL database is not empty: it has rows in {name}. Name a new one."
            )
    if done > version:
        raise BadInputError(
            f"the PostgreSQL database has schema {done}, and the SQLite one only {version}. "
            "Name a new PostgreSQL database."
        )
    await run_migrations(transaction, done, version)


async def _copy_table(source: Database, transaction: Transaction, name: str) -> int:
    names = await source.fetch("SELECT name FROM pragma_table_info($1)", name)
    columns = ", ".join(f'"{column}"' for (column,) in names)
    marks = ", ".join(f"${number}" for number in range(1, len(names) + 1))
    # A table with no whole-number key of its own numbers its rows from 1.
    query = f'SELECT rowid, {columns} FROM "{name}" WHERE rowid > $1 ORDER BY rowid LIMIT $2'
    last = 0
    while rows := await source.fetch(query, last, _ROWS_AT_ONCE):
        insert = f'INSERT INTO "{name}" ({columns}) VALUES ({marks})'
        await transaction.execute_many(insert, (row[1:] for row in rows))
        last = rows[-1][0]
    await transaction.execute(f'ANALYZE "{name}"')
    count = await _count(transaction, name)
    if count != await _count(source, name):
        raise StorageError(f"not every row of {name} arrived, so nothing was copied")
    return count


async def copy_to_postgres(
    path: Path, url: str, on_table: Callable[[str], None] = lambda name: None
) -> dict[str, int]:
    """Copy everything or nothing, and say how many rows each table has."""
    if not path.is_file():
        raise BadInputError(f"there is no SQLite database at {path}")
    async with AsyncExitStack() as stack:
        # Claimed as a bot claims it, so that no move is made meanwhile. It is only ever read.
        source = SqliteDatabase(path)
        stack.push_async_callback(source.close)
        await asyncio.to_thread(check_file, source.path)
        if "schema_version" not in await source.table_names():
            raise BadInputError(f"{path} is not a chabudai database")
        version = await schema_version(source)
        target = await connect_to_postgres(url)
        stack.push_async_callback(target.close)
        if await target.is_in_use():
            raise StorageError("a chabudai is running on the PostgreSQL database. Stop it first.")
        counts = {}
        async with target.transaction() as transaction:
            await _prepare(target, transaction, version)
            for name in await _data_tables(source):
                on_table(name)
                try:
                    counts[name] = await _copy_table(source, transaction, name)
                except target.MISFITS as error:
                    raise StorageError(
                        f"PostgreSQL refuses a row of {name}, so nothing was copied: {error}"
                    ) from None
        return counts
