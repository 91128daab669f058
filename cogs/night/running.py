"""This process's nights: taking them up, and following what becomes of their channels."""

from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands
from msgspec.structs import replace

from bot.client import BotCog, Chabudai
from bot.nights import storage
from bot.refusals import RefusedError
from bot.sharding import Sharding
from bot.store.database import StorageError
from cogs.night.runner import LOOK_SECONDS, Runner


class RunningNights(BotCog):
    def __init__(self, bot: Chabudai) -> None:
        super().__init__(bot)
        self._runners: dict[str, Runner] = {}

    async def cog_load(self) -> None:
        self.bot.live.on_rewritten.append(self._wake_all)

    def _wake_all(self) -> None:
        """Someone who has been forgotten may be on any night's message."""
        for runner in self._runners.values():
            runner.wake()

    async def cog_unload(self) -> None:
        for runner in self._runners.values():
            runner.stop()

    def runner(self, night_id: str) -> Runner:
        if night_id not in self._runners:
            done = partial(self._runners.pop, night_id, None)
            self._runners[night_id] = Runner(self.services, night_id, done)
        return self._runners[night_id]

    def wake(self, night_id: str) -> None:
        """Another process's night sees a change at its next look."""
        if runner := self._runners.get(night_id):
            runner.wake()

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        """Take up the shard's nights. Discord has just listed its servers."""
        services = self.services
        shard = Sharding(services.writer.sharding.count, (shard_id,))
        try:
            for night_id, guild_id in (await storage.live(services.database)).items():
                if shard.owns(guild_id) and self.bot.get_guild(guild_id):
                    self.runner(night_id).wake()
        except StorageError:
            services.clock.call_at(
                services.clock.now() + LOOK_SECONDS,
                lambda: services.tasks.spawn(self.on_shard_connect(shard_id)),
            )

    def _runners_in(self, place_id: int) -> list[Runner]:
        """Those of a channel, a thread's parent or a server."""
        return [
            runner
            for runner in self._runners.values()
            if (night := runner.night)
            and place_id in (night.channel_id, night.parent_id, night.guild_id)
        ]

    async def _abandon_in(self, place_id: int) -> None:
        # If this fails, the night's next message finds its channel gone.
        with suppress(StorageError, RefusedError):
            for runner in self._runners_in(place_id):
                await runner.abandon()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Its nights wait, as their matches do, for the bot's return or for the purge."""
        for runner in self._runners_in(guild.id):
            runner.finish()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        database, now = self.services.database, self.services.clock.calendar_now()
        with suppress(StorageError, RefusedError):
            for night_id, guild_id in (await storage.live(database)).items():
                if guild_id == guild.id:
                    await storage.change(database, night_id, partial(replace, since=now))
        await self.on_shard_connect(guild.shard_id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._abandon_in(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._abandon_in(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, _: discord.abc.GuildChannel, channel: discord.abc.GuildChannel
    ) -> None:
        for runner in self._runners_in(channel.id):
            runner.retry_now()

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        for runner in self._runners_in(event.channel_id):
            runner.note_deleted({event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for runner in self._runners_in(event.channel_id):
            runner.note_deleted(event.message_ids)
