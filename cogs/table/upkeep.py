"""Ending tables: by a manager's command, or because their place in Discord has gone."""

from contextlib import suppress
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import BotCog
from bot.inputs.typed import table_label
from bot.live.table import LiveTable
from bot.refusals import RefusedError
from bot.store.database import StorageError
from bot.tables import play, queries
from bot.tables.model import CloseReason
from bot.tables.queries import Listing
from bot.ui.commands import both
from bot.ui.screen import Button, Screen, button_rows
from bot.wire.call import Call
from cogs.table.rules import TEXT


class Upkeep(BotCog):
    async def cog_load(self) -> None:
        self.bot.routes["end"] = self._on_end

    @app_commands.command(
        name=both("end-table", "卓を終了"),
        description=both("End a table (for managers)", "卓を終了します（管理者向け）"),
    )
    @app_commands.guild_only()
    @app_commands.default_permissions(manage_guild=True)
    async def end_table(self, interaction: discord.Interaction) -> None:
        await self.bot.handle(interaction, self._choose)

    async def _choose(self, call: Call) -> None:
        call.require_manager()
        text, running = TEXT[call.language], self.bot.live.tables
        listings = await queries.open_in_server(self.services.database, call.guild_id)
        here = [
            listing
            for listing in listings
            if call.channel_id == (running.get(listing.id) or listing).channel_id
        ]
        if not listings:
            await call.tell(text("end.none"))
        elif len(here) == 1:
            await self._on_end(call, here[0].id)
        else:
            buttons = [
                Button(self._label(listing, call), f"end:{listing.id}", "danger")
                for listing in (here or listings)[:25]
            ]
            await call.private(Screen(content=text("end.which"), rows=button_rows(buttons)))

    def _label(self, listing: Listing, call: Call) -> str:
        live = self.bot.live.tables.get(listing.id)
        return table_label(self.bot.actions, live.match, call.language) if live else listing.id

    async def _on_end(self, call: Call, table_id: str) -> None:
        call.require_manager()
        listings = await queries.open_in_server(self.services.database, call.guild_id)
        if all(listing.id != table_id for listing in listings):
            raise RefusedError("table_over")
        await self._close(table_id, "ended")
        answer = call.update if call.on_private_message else call.private
        await answer(Screen(content=TEXT[call.language]("end.done")))

    async def _close(self, table_id: str, reason: CloseReason) -> None:
        writer = self.services.writer
        try:
            await writer.change(table_id, partial(play.close, reason=reason))
        except RefusedError:
            await writer.shelve(table_id)

    async def _close_lost(self, table_ids: list[str]) -> None:
        # If this fails, the table's next post finds its channel gone and closes it then.
        with suppress(StorageError):
            for table_id in table_ids:
                await self._close(table_id, "lost")

    def _posting_in(self, channel_id: int) -> list[LiveTable]:
        running = self.bot.live.in_channel(channel_id)
        return [live for live in running if not live.match.table.unlisted]

    async def _close_channel(self, channel_id: int) -> None:
        await self._close_lost([live.match.table.id for live in self._posting_in(channel_id)])

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close_channel(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close_channel(event.thread_id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self._close_channel(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with suppress(StorageError):
            listings = await queries.open_in_server(self.services.database, guild.id)
            await self._close_lost([listing.id for listing in listings])

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        for live in self.bot.live.in_channel(event.channel_id):
            live.channel.note_deleted({event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for live in self.bot.live.in_channel(event.channel_id):
            live.channel.note_deleted(event.message_ids)
