"""A server that the bot has left: its matches wait, and some days later its data is purged."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import discord
from discord.ext import commands

from bot.client import BotCog, Chabudai
from bot.clock import Alarm
from bot.privacy import departures
from bot.refusals import RefusedError
from bot.sharding import Sharding
from bot.store.database import StorageError
from bot.tables import play, queries
from bot.tables.match import Change, Match
from cogs.privacy.erasing import Erasing

log = logging.getLogger(__name__)

_DAY_SECONDS = 86_400
_RETRY_SECONDS = 60


class Purging(BotCog):
    def __init__(self, bot: Chabudai, erasing: Erasing) -> None:
        super().__init__(bot)
        self._erasing = erasing
        self._connected: set[int] = set()
        self._sweeping = asyncio.Lock()
        self._alarm: Alarm | None = None

    async def cog_unload(self) -> None:
        self._sweep_at(None)

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        # Discord has just listed all of this shard's servers, the unavailable ones too.
        self._connected.add(shard_id)
        await self._sweep()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._sweep({guild.id})

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._sweep({guild.id})

    def _sweep_at(self, moment: float | None) -> None:
        services = self.services
        if self._alarm:
            self._alarm.cancel()
        if moment is not None:
            self._alarm = services.clock.call_at(
                moment, lambda: services.tasks.spawn(self._sweep())
            )

    async def _sweep(self, changed: set[int] | None = None) -> None:
        """Look at the servers that `changed`, or at all, and purge those whose time is up."""
        async with self._sweeping:
            try:
                self._sweep_at(await self._purge_due(await self._note_departures(changed)))
            except StorageError as error:
                log.warning("Could not check for servers to purge: %s", error)
                self._sweep_at(self.services.clock.now() + _RETRY_SECONDS)

    async def _note_departures(self, changed: set[int] | None) -> dict[int, float]:
        """When the bot left each server that it is known to be out of."""
        database, now = self.services.database, self.services.clock.now()
        before = await departures.left_at(database)
        guild_ids = before.keys() | (changed or await departures.stored_servers(database))
        heard = Sharding(self.services.writer.sharding.count, tuple(self._connected))
        after = {
            guild_id: None if self.bot.get_guild(guild_id) else before.get(guild_id, now)
            for guild_id in filter(heard.owns, guild_ids)
        }
        news = {guild_id: at for guild_id, at in after.items() if at != before.get(guild_id)}
        left_at = {guild_id: at for guild_id, at in after.items() if at is not None}
        # In this order, a sweep that is cut short leaves nothing that the next would miss.
        for guild_id in news.keys() - left_at.keys():
            await self._change_tables(guild_id, play.let_back_in)
        await departures.set_left_at(database, news)
        for guild_id in left_at:
            await self._change_tables(guild_id, play.shut_out)
        return left_at

    async def _change_tables(
        self, guild_id: int, edit: Callable[[Match, float], Change | None]
    ) -> None:
        services = self.services
        for listing in await queries.open_in_server(services.database, guild_id):
            with suppress(RefusedError):
                await services.writer.change(
                    listing.id, lambda old: edit(old, services.clock.now())
                )

    async def _purge_due(self, left_at: dict[int, float]) -> float | None:
        """Returns when the next purge is due."""
        services = self.services
        grace = services.config.storage.purge_after_days * _DAY_SECONDS
        later = []
        for guild_id, moment in left_at.items():
            if moment + grace > services.clock.now():
                later.append(moment + grace)
            elif not self.bot.get_guild(guild_id):
                await self._erasing.purge(guild_id)
                log.info("Purged the data of a server that the bot has left")
        return min(later, default=None)
