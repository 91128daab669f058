"""What a running bot does for its host: backups, alerts, and a word on missing permissions."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

import discord

from bot.client import Chabudai
from bot.config import StorageConfig
from bot.hosting.backups import COPY_DAYS, Backups
from bot.hosting.owner import OwnerAlerts
from bot.hosting.permissions import check_server
from bot.services import Services
from bot.store.database import StorageError
from bot.store.sqlite_file import DamagedError, Stop
from bot.tables.waiting import DAY

log = logging.getLogger(__name__)

_LOOK_SECONDS = 3600.0


async def _in_a_thread(work: Callable[[Stop], object]) -> None:
    stop = Stop()
    thread = asyncio.create_task(asyncio.to_thread(work, stop))
    try:
        await asyncio.shield(thread)
    finally:
        # A thread cannot be cancelled. It would hold up the exit, and meet the next backup.
        stop.set()
        await asyncio.gather(thread, return_exceptions=True)


def _back_up(backups: Backups, day: date, stop: Stop) -> None:
    log.info("Backed the database up to %s", backups.make(day, stop))


async def back_up_at_a_stop(storage: StorageConfig) -> None:
    """Or else the newest backup of a host who runs the bot for an evening would lack it."""
    if storage.backups_kept and not storage.is_postgres:
        try:
            await _in_a_thread(partial(_back_up, Backups(storage), date.today()))
        except StorageError as error:
            log.warning("The daily backup failed: %s", error)


class Copies:
    """Makes a backup on each day that the bot runs, and deletes the copies whose time is up."""

    def __init__(self, services: Services, owner: OwnerAlerts) -> None:
        self._services, self._owner = services, owner
        self._trouble = ""

    def start(self) -> None:
        self._services.tasks.spawn(self._look())

    async def _look(self) -> None:
        clock = self._services.clock
        try:
            await self._keep(clock.calendar_now())
        except (StorageError, OSError) as error:
            log.warning("The daily backup failed: %s", error)
            trouble = "damaged" if isinstance(error, DamagedError) else "backup"
            if trouble != self._trouble:
                self._owner.tell(trouble)
            self._trouble = trouble
        else:
            self._trouble = ""
        clock.call_at(clock.now() + _LOOK_SECONDS, self.start)

    async def _keep(self, now: float) -> None:
        storage, database = self._services.config.storage, self._services.database
        too_old = now - COPY_DAYS * DAY
        if storage.is_postgres:
            with suppress(StorageError):
                await database.drop_copies(too_old, now)
            return
        backups, today = Backups(storage), date.fromtimestamp(now)
        if backups.kept and not backups.of_day(today).exists():
            await _in_a_thread(partial(_back_up, backups, today))
        # Not after a failure, when an old copy may be the only sound one.
        with suppress(StorageError):
            backups.delete_copies(await backups.every_folder(database), too_old)


async def _log_permissions(guild: discord.Guild) -> None:
    if me := guild.me:
        check = check_server(me, guild.channels)
        if check.note or not check.ok:
            log.log(logging.INFO if check.ok else logging.WARNING, "%s", check.detail)


class Upkeep:
    def __init__(self, bot: Chabudai) -> None:
        """Make it before the bot logs in, which is when a table that will not load is paused."""
        self._services = bot.services
        self._owner = OwnerAlerts(bot)
        for event in ("on_guild_available", "on_guild_join"):
            bot.add_listener(_log_permissions, event)

    def start(self) -> None:
        Copies(self._services, self._owner).start()
