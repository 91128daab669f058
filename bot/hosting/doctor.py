"""The doctor's checks, in turn. None changes anything that a running bot uses."""

import asyncio
import os
import shutil
import stat
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import discord

from bot.config import Config, StorageConfig
from bot.config.file import DEFAULT_PATH, load_config, token_from_environment
from bot.hosting import application, discord_checks
from bot.hosting.check import Check, failed, noted, passed
from bot.hosting.health import commands_in_use, state_anywhere
from bot.hosting.live_checks import check_live
from bot.hosting.login import require_token, visiting
from bot.hosting.page_check import check_page
from bot.store.files import SqliteFiles
from bot.store.opening import open_for_reading, refuse_if_lost
from bot.store.schema import MIGRATIONS, schema_version
from bot.store.sqlite_file import check_file
from bot.terminal import printable, say
from bot.terminal.errors import BadInputError, ExplainedError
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
        async with await open_for_reading(storage) as database:
            version = await schema_version(database)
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


async def check_bot(config: Config) -> Check:
    state = await state_anywhere(config)
    return Check("bot", state != "stuck", say(f"health.{state}"), note=state == "connecting")


async def _check_application(config: Config, client: discord.Client) -> AsyncIterator[Check]:
    """Nothing where the database cannot be read, which its own check has said."""
    with suppress(ExplainedError):
        database = await open_for_reading(config.storage)
        try:
            await application.refuse_anothers(database, client)
        except BadInputError as error:
            yield Check("application", False, str(error))
        else:
            yield passed("application", "own")
        finally:
            await database.close()


async def _has_run(config: Config, client: discord.Client) -> bool:
    with suppress(ExplainedError):
        async with await open_for_reading(config.storage) as database:
            return await application.owner_of(database) == client.application_id
    return False


async def _at_discord(config: Config, channel_id: int | None) -> AsyncIterator[Check]:
    replies = discord_checks.Replies()
    async with AsyncExitStack() as stack:
        try:
            require_token(config.discord)
            client = await stack.enter_async_context(visiting(config.discord, replies.trace))
        except ExplainedError as error:
            yield Check("token", False, str(error))
            return
        assert client.application is not None
        yield passed("token", "accepted", name=printable(client.user))
        async for check in _check_application(config, client):
            yield check
        yield discord_checks.check_clock(replies.drift)
        yield discord_checks.check_intents(client.application, config.discord)
        yield discord_checks.check_install_types(client.application)
        yield discord_checks.check_interactions(client.application)
        has_run = await _has_run(config, client)
        yield await discord_checks.check_commands(client, commands_in_use(config), has_run=has_run)
        async for check in discord_checks.check_servers(client):
            yield check
        if channel_id is not None:
            async for check in check_live(client, config, channel_id, replies):
                yield check


async def examine(file: Path | None, channel_id: int | None = None) -> AsyncIterator[Check]:
    """With a `channel_id`, it also posts there, to see whether Discord acts as we believe."""
    try:
        config = load_config(file)
    except BadInputError as error:
        yield Check("config", False, str(error))
        yield failed("token", "unchecked")
        return
    yield check_config(file or DEFAULT_PATH, config)
    yield await check_database(config.storage)
    yield check_backups(config.storage)
    yield check_index()
    yield await check_bot(config)
    yield await check_page(config)
    async for check in _at_discord(config, channel_id):
        yield check
