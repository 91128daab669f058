"""`/hand` and `/leave`."""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands

from bot.client import BotCog
from bot.inputs.calling import tell_of_waiting
from bot.inputs.choosing import ask_which, is_staying, matches_of
from bot.screens.questions import Asking
from bot.screens.scene import table_control
from bot.tables import queries
from bot.tables.latecomers import is_waiting
from bot.tables.match import Match
from bot.ui.commands import both
from bot.wire.call import Call
from engine.game import RefusedError


class Seats(BotCog):
    @app_commands.command(
        name=both("hand", "手札"),
        description=both("Show your hand again", "自分の手札をもう一度表示します"),
    )
    async def hand(self, interaction: discord.Interaction) -> None:
        await self.bot.handle(interaction, self._hand)

    @app_commands.command(
        name=both("leave", "退出"),
        description=both("Give up your seat", "参加中の卓から退出します"),
    )
    async def leave(self, interaction: discord.Interaction) -> None:
        await self.bot.handle(interaction, self._leave)

    async def _tables(self, call: Call, is_wanted: Callable[[Match], bool]) -> list[Match]:
        matches = list(
            filter(is_wanted, await matches_of(self.bot.sessions, call.user_id, call.guild_id))
        )
        if not matches:
            is_elsewhere = await queries.tables_of(self.services.database, call.user_id)
            raise RefusedError("no_table_here" if is_elsewhere else "no_table")
        return matches

    async def _hand(self, call: Call) -> None:
        playing = [m for m in await self._tables(call, lambda _: True) if m.table.has_started]
        if not playing:
            raise RefusedError("not_started")
        await self._for_one_of(playing, call, "hand", self._show_hand)

    async def _show_hand(self, call: Call, match: Match) -> None:
        """A move in the making stays, but a question would hide the hand."""
        is_asking = isinstance(self.bot.actions.state(match, call.user_id).shown.step, Asking)
        show = self.bot.controls.show_hand if is_asking else self.bot.actions.answer_with_panel
        await show(call, match)

    async def _leave(self, call: Call) -> None:
        user_id = call.user_id
        matches = await self._tables(
            call, lambda m: is_staying(m, user_id) or is_waiting(m.table, user_id)
        )
        await self._for_one_of(matches, call, "leaving", self.bot.controls.ask_before_leaving)

    async def _for_one_of(
        self,
        matches: list[Match],
        call: Call,
        verb: str,
        answer: Callable[[Call, Match], Awaitable[None]],
    ) -> None:
        """With one table in this channel or its threads, that one is meant."""
        here = [m for m in matches if call.channel_id in (m.table.channel_id, m.table.thread_id)]
        meant = (here if call.guild_id else []) or matches
        if len(meant) == 1 and is_waiting(meant[0].table, call.user_id):
            await tell_of_waiting(call, meant[0])
            return
        if len(meant) == 1:
            await self.bot.actions.attend(meant[0], call.user_id)
            await answer(call, meant[0])
            return

        def control(match: Match) -> str:
            return table_control(match.table.id, verb)

        await call.private(
            ask_which(self.bot.actions, matches, call.language, call.user_id, control)
        )
