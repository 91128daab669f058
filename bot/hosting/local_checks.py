"""The doctor's checks that need no Discord. None changes anything that a running bot uses."""

import asyncio
import os
import shutil
import stat
import tempfile
from pathlib import Path

from bot.config import Config, StorageConfig
from bot.config_file import token_from_environment
from bot.errors import ExplainedError
from bot.hosting.check import Check, failed, noted, passed
from bot.hosting.health import state_of
from bot.store.files import SqliteFiles
from bot.store.opening import open_for_reading, refuse_if_lost
from bot.store.schema import MIGRATIONS, schema_version
from bot.store.sqlite_file import check_file
from bot.terminal import say
from engine.words.cache import cache_folder, find_index, index_path

_LEAST_FREE_BYTES = 50_000_000


def _nearest_existing(path: Path) -> Path:
    return next(each for each in (path, *path.absolute().parents) if os.path.lexists(each))


def _why_unwritable(folder: Path) -> str | None:
    """Also for a folder that is still to be made. On Windows only trying tells."""
    try:
        tempfile.TemporaryFile(dir=_nearest_existing(folder)).close()
    except OSError as error:
        return error.strerror
    return None


def check_config(file: Path, config: Config) -> Check:
    if not file.exists():
        return passed("config", "absent", file=file)
    is_shared = os.name == "posix" and file.stat().st_mode & (stat.S_IRGRP | stat.S_IROTH)
    if is_shared and config.discord.token and not token_from_environment():
        return noted("config", "shared", file=file)
    return passed("config", "valid", file=file)


def _sqlite_fault(storage: StorageConfig, path: Path) -> Check | None:
    refuse_if_lost(SqliteFiles(storage))
    if cause := _why_unwritable(path.parent):
        return failed("database", "unwritable", path=path.parent, cause=cause)
    if path.exists():
        check_file(path)
        if not os.access(path, os.W_OK):
            return failed("database", "read_only", path=path)
    if (free := shutil.disk_usage(_nearest_existing(path)).free) < _LEAST_FREE_BYTES:
        return failed("database", "full", path=path, megabytes=free // 10**6)
    return None


async def check_database(storage: StorageConfig) -> Check:
    try:
        path = None if storage.is_postgres else Path(storage.url).resolve()
        if path and (fault := await asyncio.to_thread(_sqlite_fault, storage, path)):
            return fault
        database = await open_for_reading(storage)
        try:
            version = await schema_version(database)
        finally:
            await database.close()
    except ExplainedError as error:
        return Check("database", False, str(error))
    key = "new" if not version else "old" if version < len(MIGRATIONS) else "sound"
    return passed("database", key, name=path or "PostgreSQL")


def check_backups(storage: StorageConfig) -> Check:
    if storage.is_postgres or not storage.backups_kept:
        return noted("backups", "postgres" if storage.is_postgres else "off")
    backups = SqliteFiles(storage)
    if cause := _why_unwritable(backups.folder):
        return failed("backups", "unwritable", folder=backups.folder, cause=cause)
    if made := backups.daily():
        return passed("backups", "made", count=len(made), newest=made[-1])
    return passed("backups", "none", folder=backups.folder)


def check_index() -> Check:
    if find_index():
        return passed("index", "ready")
    if cause := _why_unwritable(cache_folder()):
        return failed("index", "unwritable", folder=cache_folder(), cause=cause)
    if index_path().exists():
        return failed("index", "damaged", path=index_path())
    return noted("index", "unbuilt")


def check_bot(config: Config) -> Check:
    state = state_of(config)
    is_fine = state in ("connected", "stopped")
    return Check("bot", state != "stuck", say(f"health.{state}"), note=not is_fine)
