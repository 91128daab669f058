"""What a running bot does for its host: backups, alerts, and a word on missing permissions."""

import asyncio
import hashlib
import logging
from collections.abc import Callable, Hashable
from contextlib import suppress
from datetime import date
from functools import partial

import discord

from bot.client import Chabudai
from bot.config import StorageConfig
from bot.hosting.backups import COPY_DAYS, Backups
from bot.hosting.permissions import check_server
from bot.store.database import StorageError
from bot.store.sqlite_file import DamagedError, Stop
from bot.tables.timers import DAY
from bot.terminal import say, speaking
from bot.timing.downtime import STORAGE
from bot.timing.jobs import Job
from bot.ui.screen import Screen
from bot.ui.text import LANGUAGES
from bot.wire import errors

log = logging.getLogger(__name__)

_GATHER_SECONDS = 1.0
_BETWEEN_PAUSES_SECONDS = 600.0
# A disk that is nearly full fails and recovers many times, and that is one fault.
_SAME_FAULT_SECONDS = 3600.0
_RETRY_SECONDS = 60.0
_MOST_TABLES_NAMED = 20


class OwnerAlerts:
    """Tells the owner by DM of each fault that needs a person. It uses no database."""

    def __init__(self, bot: Chabudai) -> None:
        self._bot, self._services = bot, bot.services
        self._paused: list[str] = []
        self._unsent: list[str] = []
        self._gathering = Job(bot.services.tasks, self._tell_of_pauses)
        self._sending = Job(bot.services.tasks, self._send)
        bot.services.writer.on_pause.append(self._note_pause)
        bot.services.downtime.on_change.append(self._note_outage)

    def _note_pause(self, table_id: str) -> None:
        """One bug can pause many tables, so they are gathered into a message."""
        self._paused.append(table_id)
        self._gathering.wake_within(_GATHER_SECONDS)

    async def _tell_of_pauses(self) -> None:
        if table_ids := self._paused:
            self._paused = []
            self._gathering.back_off(self._services.clock.now() + _BETWEEN_PAUSES_SECONDS)
            named = ", ".join(table_ids[:_MOST_TABLES_NAMED])
            self.tell("paused", count=len(table_ids), tables=named)

    def _note_outage(self, cause: Hashable) -> None:
        downtime, now = self._services.downtime, self._services.clock.now()
        is_new = now - downtime.ended_at.get(STORAGE, 0.0) > _SAME_FAULT_SECONDS
        if cause == STORAGE and downtime.has(STORAGE) and is_new:
            self.tell("storage")

    def tell(self, key: str, **values: object) -> None:
        chosen, lines = self._services.config.play.language, []
        for language in LANGUAGES if chosen == "auto" else (chosen,):
            with speaking(language):
                lines.append(say(f"owner.{key}", **values))
        self._unsent.append("\n\n".join(lines))
        self._sending.wake()

    async def _send(self) -> float | None:
        api, clock, application = self._services.api, self._services.clock, self._bot.application
        while application and self._unsent:
            # A team's application has a made-up user as its owner.
            owner_id = (application.team and application.team.owner_id) or application.owner.id
            # Discord drops a repeat, as when several processes meet the same fault.
            hour, screen = int(clock.now() // _SAME_FAULT_SECONDS), Screen(content=self._unsent[0])
            nonce = hashlib.sha256(f"{hour} {screen.content}".encode()).hexdigest()[:20]
            try:
                await api.send(await api.open_dm(owner_id), screen, nonce, is_dm=True)
            except errors.REQUEST_ERRORS as error:
                log.warning("Could not tell the owner of a fault: %s", errors.describe(error))
                if errors.is_passing(error):
                    return clock.now() + _RETRY_SECONDS
            del self._unsent[0]
        return None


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


class Upkeep:
    def __init__(self, bot: Chabudai) -> None:
        """Make it before the bot logs in, which is when a table that will not load is paused."""
        self._services, self._owner = bot.services, OwnerAlerts(bot)
        self._trouble = ""
        self.copies = Job(bot.services.tasks, self._look)
        """Makes a backup on each day that the bot runs, and deletes copies whose time is up."""
        for event in ("on_guild_available", "on_guild_join"):
            bot.add_listener(_log_permissions, event)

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
        self.copies.wake_within(_LOOK_SECONDS)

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
