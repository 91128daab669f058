"""Opens the database that the settings name."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING

from bot.config import StorageConfig
from bot.errors import BadInputError
from bot.store.database import Database
from bot.store.schema import MIGRATIONS, migrate
from bot.store.sqlite import SqliteDatabase
from bot.store.sqlite_file import check_file, check_for_play, stored_schema
from bot.terminal import say

if TYPE_CHECKING:
    from bot.store.postgres import PostgresDatabase


async def connect_to_postgres(url: str) -> "PostgresDatabase":
    try:
        from bot.store.postgres import PostgresDatabase
    except ModuleNotFoundError:
        raise BadInputError(say("postgres.no_driver")) from None
    return await PostgresDatabase.connect(url)


async def _connect(config: StorageConfig, *, read_only: bool) -> Database:
    if config.is_postgres:
        return await connect_to_postgres(config.url)
    return SqliteDatabase(Path(config.url), read_only=read_only)


def _check(path: Path) -> None:
    """An upgrade copies the whole file anyway, so it may as well check all of it."""
    is_current = stored_schema(path) == len(MIGRATIONS)
    (check_for_play if is_current else check_file)(path)


async def open_database(config: StorageConfig) -> Database:
    """Open for the bot's own use: claimed, checked and migrated."""
    database = await _connect(config, read_only=False)
    try:
        if isinstance(database, SqliteDatabase) and database.path.exists():
            await asyncio.to_thread(_check, database.path)
        await migrate(database)
    except BaseException:
        await database.close()
        raise
    return database


async def open_for_reading(config: StorageConfig) -> Database:
    """Open as it is, beside a bot that may be running."""
    return await _connect(config, read_only=True)
