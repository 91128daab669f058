"""What a running bot does for its host: backups, alerts, and a word on missing permissions."""

import asyncio
import logging
from datetime import date

import discord

from bot.client import Chabudai
from bot.hosting.backups import Backups
from bot.hosting.owner import OwnerAlerts
from bot.hosting.permissions import check_server
from bot.services import Services
from bot.store.database import StorageError
from bot.store.sqlite_file import DamagedError, Stop

log = logging.getLogger(__name__)

_LOOK_SECONDS = 3600.0


class DailyBackups:
    """Makes one on each day that the bot runs, so also for a host who runs it only at night."""

    def __init__(self, services: Services, owner: OwnerAlerts) -> None:
        self._services, self._owner = services, owner
        self._backups = Backups(services.config.storage)
        self._trouble = ""

    def start(self) -> None:
        self._services.tasks.spawn(self._look())

    async def _look(self) -> None:
        clock, stop = self._services.clock, Stop()
        try:
            await asyncio.to_thread(self._make_if_due, date.fromtimestamp(clock.now()), stop)
        except (StorageError, OSError) as error:
            log.warning("The daily backup failed: %s", error)
            trouble = "damaged" if isinstance(error, DamagedError) else "backup"
            if trouble != self._trouble:
                self._owner.tell(trouble)
            self._trouble = trouble
        else:
            self._trouble = ""
        finally:
            # A thread cannot be cancelled, and would hold up the bot's exit.
            stop.set()
        clock.call_at(clock.now() + _LOOK_SECONDS, self.start)

    def _make_if_due(self, today: date, stop: Stop) -> None:
        if not self._backups.of_day(today).exists():
            log.info("Backed the database up to %s", self._backups.make(today, stop))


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
        storage = self._services.config.storage
        if storage.backups_kept and not storage.is_postgres:
            DailyBackups(self._services, self._owner).start()
