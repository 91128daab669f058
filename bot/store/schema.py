"""Numbered migrations. A released file in `migrations/` never changes: add the next one."""

import logging
import re
from pathlib import Path

from bot.store.database import Database, StorageError

log = logging.getLogger(__name__)

MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))


async def schema_version(database: Database) -> int:
    """How many migrations have run. Raises for a database that this release must not touch."""
    names = await database.table_names()
    if "schema_version" not in names:
        if names:
            raise StorageError(
                "storage.url names a database that belongs to another program. "
                "It was left untouched."
            )
        return 0
    version: int = (await database.fetch("SELECT MAX(version) FROM schema_version"))[0][0] or 0
    if version > len(MIGRATIONS):
        raise StorageError(
            f"the database has schema {version}, from a newer release; this one reads up to "
            f"{len(MIGRATIONS)}. It was left untouched: upgrade chabudai, or restore a backup."
        )
    return version


def _statements(script: Path) -> list[str]:
    text = re.sub(r"--.*", "", script.read_text(encoding="utf-8"))
    return [statement for statement in text.split(";") if statement.strip()]


async def migrate(database: Database) -> None:
    """Bring the schema up to date in one transaction, after a backup."""
    version = await schema_version(database)
    if version == len(MIGRATIONS):
        return
    if version:
        where = await database.keep_copy(f"schema-{version}-backup")
        log.info("Upgrading the database. The old one is kept in %s", where)
    async with database.transaction() as transaction:
        await transaction.serialise("schema")
        await transaction.execute("CREATE TABLE IF NOT EXISTS schema_version (version BIGINT)")
        done = {number for (number,) in await transaction.fetch("SELECT * FROM schema_version")}
        for number, script in enumerate(MIGRATIONS, 1):
            if number not in done:
                for statement in _statements(script):
                    await transaction.execute(statement)
                await transaction.execute("INSERT INTO schema_version VALUES ($1)", number)
