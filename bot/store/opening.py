"""Opens the database that the settings name."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING

from bot.config import StorageConfig
from bot.errors import BadInputError
from bot.store.database import Database
from bot.store.schema import migrate
from bot.store.sqlite import SqliteDatabase, check_file

if TYPE_CHECKING:
    from bot.store.postgres import PostgresDatabase


async def connect_to_postgres(url: str) -> "PostgresDatabase":
    try:
        from bot.store.postgres import PostgresDatabase
    except ModuleNotFoundError:
        raise BadInputError(
            'PostgreSQL needs asyncpg, which comes with an extra: pip install ".[postgres]"'
        ) from None
    return await PostgresDatabase.connect(url)


async def _connect(config: StorageConfig, *, read_only: bool) -> Database:
    if config.is_postgres:
        return await connect_to_postgres(config.url)
    return SqliteDatabase(Path(config.url), read_only=read_only)


async def open_database(config: StorageConfig) -> Database:
    """Open for the bot's own use: claimed, checked and migrated."""
    database = await _connect(config, read_only=False)
    try:
        if isinstance(database, SqliteDatabase) and database.path.exists():
            await asyncio.to_thread(check_file, database.path)
        await migrate(database)
    except BaseException:
        await database.close()
        raise
    return database


async def open_for_reading(config: StorageConfig) -> Database:
    """Open as it is, beside a bot that may be running."""
    return await _connect(config, read_only=True)
