"""Numbered migrations. A released file in `migrations/` never changes: add the next one."""

import logging
import re
from contextlib import suppress
from pathlib import Path

from bot.store.database import Database, StorageError, Transaction
from bot.store.rewrites import REWRITES
from bot.terminal import say

log = logging.getLogger(__name__)

MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))


async def schema_version(database: Database) -> int:
    """How many migrations have run. Raises for a database that this release must not touch."""
    names = await database.table_names()
    if "schema_version" not in names:
        if names:
            raise StorageError(say("schema.foreign"))
        return 0
    version: int = (await database.fetch("SELECT MAX(version) FROM schema_version"))[0][0] or 0
    if version > len(MIGRATIONS):
        raise StorageError(say("schema.newer", version=version, most=len(MIGRATIONS)))
    return version


def _statements(script: Path) -> list[str]:
    text = re.sub(r"--.*", "", script.read_text(encoding="utf-8"))
    return [statement for statement in text.split(";") if statement.strip()]


async def run_migrations(transaction: Transaction, done: int, wanted: int) -> None:
    await transaction.execute("CREATE TABLE IF NOT EXISTS schema_version (version BIGINT)")
    for number, script in enumerate(MIGRATIONS[done:wanted], done + 1):
        for statement in _statements(script):
            await transaction.execute(statement)
        if rewrite := REWRITES.get(number):
            await rewrite(transaction)
        await transaction.execute("INSERT INTO schema_version VALUES ($1)", number)


async def migrate(database: Database) -> None:
    """Bring the schema up to date in one transaction, after a backup."""
    if await schema_version(database) == len(MIGRATIONS):
        return
    async with database.transaction() as transaction:
        await transaction.serialise("schema")
        # Another process may have done it while this one waited.
        version = await schema_version(database)
        if 0 < version < len(MIGRATIONS):
            where = await database.keep_copy(f"schema-{version}-backup")
            log.info("Upgrading the database. The old one is kept in %s", where)
        await run_migrations(transaction, version, len(MIGRATIONS))
    # A migration deletes rows, and earlier releases left traces of those that they erased.
    with suppress(StorageError):
        await database.scrub()
