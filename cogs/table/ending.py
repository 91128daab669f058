"""`/end-table`."""

from functools import partial

import discord
from discord import app_commands

from bot.client import BotCog
from bot.inputs.choosing import MOST_CHOICES, table_label
from bot.messages.notices import public_channel, tell_by_dm, tell_channel
from bot.tables import queries, upkeep
from bot.tables.match import Match
from bot.tables.model import CloseReason
from bot.tables.names import table_name
from bot.tables.queries import Listing
from bot.ui.commands import both, in_servers_only
from bot.ui.markup import escape
from bot.ui.screen import Button, Screen, button_rows
from bot.ui.text import LANGUAGES, SHARED
from bot.wire.call import Call
from cogs.table.rules import TEXT
from engine.game import RefusedError


class Ending(BotCog):
    async def cog_load(self) -> None:
        self.bot.routes["end"] = self._on_end

    @app_commands.command(
        name=both("end-table", "卓を終了"),
        description=both("End a table (for managers)", "卓を終了します（管理者向け）"),
    )
    @app_commands.guild_only()
    @in_servers_only
    @app_commands.default_permissions(manage_guild=True)
    async def end_table(self, interaction: discord.Interaction) -> None:
        await self.bot.handle(interaction, self._choose)

    async def _choose(self, call: Call, *, everywhere: bool = False) -> None:
        """Offers this channel's tables and its threads'. Private ones are shown only on request."""
        call.require_manager()
        text = TEXT[call.language]
        listings = await queries.open_in_server(self.services.database, call.guild_id)
        if not listings:
            await call.tell(text("end.none"))
            return
        here = [each for each in listings if everywhere or await self._is_in(each, call.channel_id)]
        if len(here) == 1 and not everywhere:
            await self._ask(call, here[0], offers_more=len(listings) > 1)
            return
        buttons = [
            Button(await self._label(listing, call), f"end:{listing.id}:ask")
            for listing in here[: MOST_CHOICES - 1]
        ]
        buttons += [Button(text("end.all"), "end::all")] * (len(listings) > len(here))
        rows = button_rows(buttons, -(-len(buttons) // 5))
        await call.update(Screen(content=text("end.which" if here else "end.none_here"), rows=rows))

    async def _readable(self, listing: Listing) -> Match | None:
        try:
            return await self.services.writer.load(listing.id)
        except RefusedError:
            return None

    async def _is_in(self, listing: Listing, channel_id: int) -> bool:
        if match := await self._readable(listing):
            table = match.table
            places = (table.channel_id, table.thread_id, table.parent_id)
            return channel_id in places and table.is_public
        return channel_id == listing.channel_id

    async def _label(self, listing: Listing, call: Call) -> str:
        text = TEXT[call.language]
        if match := await self._readable(listing):
            label = table_label(self.bot.actions, match, call.language)
            return text("end.private", label=label) if not match.table.is_public else label
        return text("end.damaged", name=table_name(listing.id, text), id=listing.id)

    async def _ask(self, call: Call, listing: Listing, *, offers_more: bool = False) -> None:
        text = TEXT[call.language]
        question = text("end.confirm", label=escape(await self._label(listing, call)))
        buttons = (
            Button(text("end.no"), "end::no", "primary"),
            Button(text("end.yes"), f"end:{listing.id}", "danger"),
            *[Button(text("end.all"), "end::all")] * offers_more,
        )
        await call.update(Screen(content=question, rows=(buttons,)))

    async def _on_end(self, call: Call, rest: str) -> None:
        call.require_manager()
        table_id, _, step = rest.partition(":")
        if step == "all":
            await self._choose(call, everywhere=True)
            return
        if step == "no":
            await call.update(Screen(content=TEXT[call.language]("end.kept")))
            return
        listings = await queries.open_in_server(self.services.database, call.guild_id)
        listing = next((each for each in listings if each.id == table_id), None)
        if listing is None:
            raise RefusedError("table_over")
        if step:
            await self._ask(call, listing)
            return
        seated = await queries.seated_users(self.services.database, table_id)
        channel_id = await public_channel(self.services, table_id)
        # Or else a manager could give themselves any number of tries at a puzzle.
        match = await self._readable(listing)
        is_own_try = match is not None and match.table.is_puzzle and call.user_id in seated
        was_readable = await self._close(table_id, "abandoned" if is_own_try else "ended")
        await call.reply(Screen(content=TEXT[call.language]("end.done")))
        if not was_readable:
            await self._tell_of_shelving(listing, seated, channel_id)

    async def _tell_of_shelving(
        self, listing: Listing, user_ids: list[int], channel_id: int
    ) -> None:
        """A table that will not load has no screens, nor any language that can be read."""
        texts = (SHARED[language] for language in LANGUAGES)
        lines = (text("dm.ended", game=table_name(listing.id, text)) for text in texts)
        screen, nonce = Screen(content="\n".join(lines)), f"{listing.id}-ended"
        for user_id in user_ids:
            await tell_by_dm(self.services, user_id, screen, nonce)
        if channel_id:
            await tell_channel(self.services, channel_id, screen, nonce)

    async def _close(self, table_id: str, reason: CloseReason) -> bool:
        """False for a table that would not load, and is shelved instead."""
        writer = self.services.writer
        try:
            await writer.change(table_id, partial(upkeep.close, reason=reason))
        except RefusedError:
            await writer.shelve(table_id)
            return False
        return True
