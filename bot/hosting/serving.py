"""Runs the bot until it is told to stop."""

import asyncio
import logging
import signal
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import discord

from bot.client import Chabudai
from bot.config import Config
from bot.hosting import application
from bot.hosting.health import HealthFile
from bot.hosting.login import (
    explaining_failure,
    outlasting_outages,
    spare_the_last_logins,
    visiting,
)
from bot.hosting.permissions import invite_link
from bot.hosting.referee import load_referee
from bot.hosting.upkeep import Upkeep, back_up_at_a_stop
from bot.privacy.erasures import Erasures
from bot.store.database import Database, StorageError
from bot.store.files import PRIVATE_FILE, SqliteFiles, erasure_lists
from bot.store.opening import claim_database
from bot.store.schema import migrate
from bot.wire import errors
from engine.words.referee import Referee

log = logging.getLogger(__name__)

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_HEALTH_SECONDS = 1.0


def start_logging(level: int = logging.INFO, handler: logging.Handler | None = None) -> None:
    """To standard error, unless a handler is given."""
    logging.basicConfig(
        level=level,
        handlers=[handler or logging.StreamHandler()],
        format="%(asctime)s %(levelname)s %(name)s: %(message)s",
    )
    logging.getLogger("discord").setLevel(logging.WARNING)
    logging.getLogger().handlers[0].addFilter(_without_expected_tracebacks)
    # The bot has no voice features to miss.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def _without_expected_tracebacks(record: logging.LogRecord) -> bool:
    """discord.py logs each lost connection as an error, though it then reconnects."""
    error = record.exc_info[1] if record.exc_info else None
    lost = (*errors.REQUEST_ERRORS, discord.ConnectionClosed, discord.GatewayNotFound)
    if record.name.startswith("discord.") and isinstance(error, lost):
        record.msg = f"{record.getMessage()} ({errors.describe(error)})"
        record.args, record.exc_info = (), None
        record.levelno, record.levelname = logging.WARNING, "WARNING"
    return True


async def _unless_stopped(work: Coroutine[Any, Any, None]) -> bool:
    """Whether the work came to its end, rather than SIGINT or SIGTERM."""
    loop, task, stop = asyncio.get_running_loop(), asyncio.create_task(work), asyncio.Event()
    task.add_done_callback(lambda _: stop.set())
    # Windows has no such handlers: there Ctrl-C cancels the calling task instead.
    with suppress(NotImplementedError):
        for number in _STOP_SIGNALS:
            loop.add_signal_handler(number, stop.set)
    try:
        await stop.wait()
    finally:
        task.cancel()
        await asyncio.wait([task])
        with suppress(NotImplementedError):
            for number in _STOP_SIGNALS:
                loop.remove_signal_handler(number)
    if not task.cancelled():
        task.result()
    return not task.cancelled()


@contextmanager
def _reporting_health(config: Config) -> Iterator[HealthFile]:
    async def keep_updating() -> None:
        while True:
            health.update()
            await asyncio.sleep(_HEALTH_SECONDS)

    health, updating = HealthFile(config), asyncio.create_task(keep_updating())
    try:
        yield health
    finally:
        updating.cancel()
        health.close()


async def _take_over(config: Config, database: Database) -> None:
    """Make the database ready for play, once the token has proved to be its own."""
    async with visiting(config.discord) as client:
        await application.refuse_anothers(database, client)
        await spare_the_last_logins(client)
        application_id = client.application_id or 0
    await migrate(database)
    await application.settle(database, application_id)
    if not config.storage.is_postgres:
        # Even empty, it shows a later start that there has been a database here.
        with suppress(OSError):
            SqliteFiles(config.storage).erasure_lists[0].touch(PRIVATE_FILE)
    await Erasures.with_no_bot(database, erasure_lists(config.storage, application_id)).redo()


async def _run(
    config: Config,
    database: Database,
    referee: Referee,
    health: HealthFile,
    on_login: Callable[[str], None],
) -> None:
    """An outage can end this only before any table is taken up. Later ones are waited out."""
    async with Chabudai(config, database, referee) as bot:
        upkeep, downtime = Upkeep(bot), bot.services.downtime
        health.is_connected = lambda: all(map(downtime.hears, bot.services.sharding.ids))
        health.commands = lambda: bot.command_sync.names
        downtime.on_change.append(lambda cause: health.update())
        with explaining_failure():
            await bot.login(config.discord.token)
            on_login(invite_link(bot.application_id or 0))
            upkeep.copies.wake()
            await bot.connect()


async def serve(config: Config, on_login: Callable[[str], None] = lambda invite: None) -> None:
    """Run until cancelled, or until SIGINT or SIGTERM. `on_login` is given the invite link."""
    async with await claim_database(config.storage) as database:
        with _reporting_health(config) as health:
            # Nobody should sit through the index's build only to hear that their token is wrong.
            if await _unless_stopped(outlasting_outages(partial(_take_over, config, database))):
                referee = await asyncio.to_thread(load_referee)
                run = partial(_run, config, database, referee, health, on_login)
                try:
                    await _unless_stopped(outlasting_outages(run))
                finally:
                    with suppress(StorageError):
                        await Erasures.with_no_bot(database, ()).scrub()
                    await back_up_at_a_stop(config.storage)
