"""Follows what Discord tells of the channels that tables and game nights are shown in."""

from contextlib import suppress

import discord
from discord.ext import commands

from bot.client import BotCog
from bot.store.database import StorageError
from engine.game import RefusedError


class Channels(BotCog):
    async def _lose(self, channel_id: int) -> None:
        # If this fails, the next post finds its channel gone.
        for message in self.bot.messages.public.at(channel_id):
            with suppress(StorageError, RefusedError):
                await message.lose()

    def _try_again_in(self, channel_id: int) -> None:
        """What was refused there may be allowed now."""
        for message in self.bot.messages.public.at(channel_id):
            self.services.api.screens.try_pictures(message.place.channel_id)
            message.retry_now()

    def _redraw(self, channel_id: int, deleted_ids: set[int]) -> None:
        for message in self.bot.messages.public.at(channel_id):
            if message.place.message_id in deleted_ids:
                message.redraw()

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._lose(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._lose(event.thread_id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self._try_again_in(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        self._try_again_in(channel.id)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """A channel may have been deleted while the bot was away. A request will tell."""
        for message in self.bot.messages.public.at(-guild.id):
            if not guild.get_channel_or_thread(message.place.channel_id):
                message.redraw()

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._redraw(event.channel_id, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._redraw(event.channel_id, event.message_ids)
