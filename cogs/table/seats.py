"""`/hand` and `/leave`."""

import discord
from discord import app_commands

from bot.client import BotCog
from bot.inputs.typed import nearest, seated_matches, table_label
from bot.refusals import RefusedError
from bot.tables.match import Match
from bot.tables.scene import table_control
from bot.ui.commands import both
from bot.ui.screen import Button, Screen, Style, button_rows
from bot.wire.call import Call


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

    async def _tables(self, call: Call) -> list[Match]:
        matches = await seated_matches(self.bot.actions, call.user_id, call.guild_id)
        if not matches:
            raise RefusedError("no_table")
        return matches

    async def _hand(self, call: Call) -> None:
        playing = [match for match in await self._tables(call) if match.table.has_started]
        if not playing:
            raise RefusedError("not_started")
        matches = nearest(playing, call.channel_id if call.guild_id else 0)
        if len(matches) == 1:
            await self.bot.actions.answer_with_panel(call, matches[0])
        else:
            await self._ask_which(call, matches, "hand", "primary")

    async def _leave(self, call: Call) -> None:
        matches = nearest(await self._tables(call), call.channel_id if call.guild_id else 0)
        if len(matches) == 1:
            await self.bot.controls.leave(call, matches[0])
        else:
            await self._ask_which(call, matches, "leave", "danger")

    async def _ask_which(self, call: Call, matches: list[Match], verb: str, style: Style) -> None:
        buttons = [
            Button(
                table_label(self.bot.actions, match, call.language, call.user_id),
                table_control(match.table.id, verb),
                style,
            )
            for match in matches[:25]
        ]
        await call.private(Screen(content=call.text("typed.which"), rows=button_rows(buttons)))
