"""A server that the bot has left: its matches wait, and some days later its data is purged."""

import logging
from collections.abc import Callable, Mapping
from contextlib import suppress

import discord
from discord.ext import commands

from bot.client import BotCog, Chabudai
from bot.config.sharding import Sharding
from bot.privacy.erasure import ids_in
from bot.store.database import Database, StorageError
from bot.tables import queries, upkeep
from bot.tables.match import Change, Match
from bot.timing.jobs import Job
from cogs.privacy.erasing import Erasing
from engine.game import RefusedError


async def _departures(database: Database) -> dict[int, float]:
    rows = await database.fetch("SELECT guild_id, left_at FROM servers WHERE left_at IS NOT NULL")
    return {row[0]: row[1] for row in rows}


async def _set_departures(database: Database, moments: Mapping[int, float | None]) -> None:
    """None says that the bot is back."""
    if moments:
        async with database.transaction() as transaction:
            await transaction.execute_many(
                """INSERT INTO servers (guild_id, left_at) VALUES ($1, $2)
                ON CONFLICT (guild_id) DO UPDATE SET left_at = $2""",
                list(moments.items()),
            )


log = logging.getLogger(__name__)

_DAY_SECONDS = 86_400
_RETRY_SECONDS = 60


class Purging(BotCog):
    def __init__(self, bot: Chabudai, erasing: Erasing) -> None:
        super().__init__(bot)
        self._erasing = erasing
        self._connected: set[int] = set()
        self._changed: set[int] | None = set()
        """The servers to look at, or None for all."""
        self._sweeping = Job(self.services.tasks, self._sweep, _RETRY_SECONDS)

    async def cog_unload(self) -> None:
        self._sweeping.stop()

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        # Discord has just listed all of this shard's servers, the unavailable ones too.
        self._connected.add(shard_id)
        self._changed = None
        self._sweeping.retry_now()

    @commands.Cog.listener("on_guild_remove")
    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        if self._changed is not None:
            self._changed.add(guild.id)
        self._sweeping.retry_now()

    async def _sweep(self) -> float | None:
        changed, self._changed = self._changed, set()
        try:
            return await self._purge_due(await self._note_departures(changed))
        except StorageError:
            self._changed = None
            raise

    async def _note_departures(self, changed: set[int] | None) -> dict[int, float]:
        """When the bot left each server that it is known to be out of."""
        database, now = self.services.database, self.services.clock.now()
        before = await _departures(database)
        guild_ids = before.keys() | (changed or await ids_in(database, "guild_id"))
        heard = Sharding(self.services.sharding.count, tuple(self._connected))
        after = {
            guild_id: None if self.bot.get_guild(guild_id) else before.get(guild_id, now)
            for guild_id in filter(heard.owns, guild_ids)
        }
        news = {guild_id: at for guild_id, at in after.items() if at != before.get(guild_id)}
        left_at = {guild_id: at for guild_id, at in after.items() if at is not None}
        # In this order, a sweep that is cut short leaves nothing that the next would miss.
        for guild_id in news.keys() - left_at.keys():
            await self._change_tables(guild_id, upkeep.let_back_in)
        await _set_departures(database, news)
        for guild_id in left_at:
            await self._change_tables(guild_id, upkeep.shut_out)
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
