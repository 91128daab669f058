"""Erasing in a running bot, whose tables wait while its database is rewritten."""

import asyncio
import logging

from bot.client import Chabudai
from bot.privacy.erasures import Erasures
from bot.store.database import StorageError
from bot.store.files import erasure_lists
from bot.timing.jobs import Job

log = logging.getLogger(__name__)

# So that however many people ask, rewriting takes no more than a hundredth of the time.
_RESTS_A_REWRITE = 100
_RETRY_SECONDS = 600.0


class Erasing:
    def __init__(self, bot: Chabudai) -> None:
        self._bot, self._services = bot, bot.services
        lists = erasure_lists(bot.services.config.storage, bot.application_id or 0)
        self._erasures = Erasures(bot.services.writer, lists)
        self._rewriting = asyncio.Lock()
        self._rests_until = 0.0
        self._later = Job(bot.services.tasks, self.finish)

    async def forget(self, user_id: int) -> None:
        await self._bot.sessions.rewritten(await self._erasures.forget(user_id))
        await self.finish()

    async def purge(self, guild_id: int) -> None:
        await self._erasures.purge(guild_id)
        await self._bot.sessions.rewritten(())
        await self.finish()

    async def finish(self) -> None:
        """Do what follows an erasure, for this run's and for any that a crash cut short."""
        clock = self._services.clock
        async with self._rewriting:
            try:
                await self._erasures.write_lists()
                if (began := clock.now()) >= self._rests_until:
                    if await self._erasures.scrub():
                        self._services.downtime.add(began, clock.now())
                        self._rests_until = began + _RESTS_A_REWRITE * (clock.now() - began)
                    return
            except StorageError as error:
                log.warning("Erased data may still be in the database's file: %s", error)
                self._rests_until = clock.now() + _RETRY_SECONDS
            self._later.wake_at(self._rests_until)
