"""Opens the database that the settings name."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from bot.config import StorageConfig
from bot.store.database import Database, StorageError
from bot.store.files import SqliteFiles
from bot.store.schema import MIGRATIONS, migrate, schema_version
from bot.store.sqlite import SqliteDatabase
from bot.store.sqlite_file import check_file, check_for_play, is_blank, stored_schema
from bot.terminal import say
from bot.terminal.errors import BadInputError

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


def refuse_if_lost(files: SqliteFiles) -> None:
    """A new database in a lost one's place would hide the loss until every backup had gone."""
    if (signs := files.signs_of_use()) and is_blank(files.database):
        places = (files.folder if path.parent == files.usual_folder else path for path in signs)
        named = say("comma").join(dict.fromkeys(map(str, places)))
        raise StorageError(say("sqlite.lost", path=files.database, signs=named))


def _check(files: SqliteFiles) -> None:
    refuse_if_lost(files)
    if files.database.exists():
        # An upgrade copies the whole file anyway, so it may as well check all of it.
        is_current = stored_schema(files.database) == len(MIGRATIONS)
        (check_for_play if is_current else check_file)(files.database)


@asynccontextmanager
async def _closed_on_failure(database: Database) -> AsyncIterator[Database]:
    try:
        yield database
    except BaseException:
        await database.close()
        raise


async def claim_database(config: StorageConfig) -> Database:
    """Open for the bot's own use, and check it. Nothing is written to it yet."""
    async with _closed_on_failure(await _connect(config, read_only=False)) as database:
        if not config.is_postgres:
            files = SqliteFiles(config)
            files.make_private()
            await asyncio.to_thread(_check, files)
        await schema_version(database)
    return database


async def open_database(config: StorageConfig) -> Database:
    """Claimed, checked and migrated."""
    async with _closed_on_failure(await claim_database(config)) as database:
        await migrate(database)
    return database


async def open_for_reading(config: StorageConfig) -> Database:
    """Open as it is, beside a bot that may be running."""
    return await _connect(config, read_only=True)
