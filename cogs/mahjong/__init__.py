"""Hiragana mahjong on Discord."""

import discord
from discord import app_commands

from bot.client import BotCog, Chabudai
from bot.ui.commands import both, invites_someone
from cogs.mahjong.presenter import MahjongPresenter


class Mahjong(BotCog):
    @app_commands.command(
        name=both("mahjong", "ひらがな麻雀"),
        description=both(
            "Open a table of hiragana mahjong, where tiles spell words",
            "牌で言葉を作る「ひらがな麻雀」の卓を立てます",
        ),
    )
    @invites_someone
    async def mahjong(
        self, interaction: discord.Interaction, invite: discord.User | None = None
    ) -> None:
        await self.bot.handle(
            interaction, lambda call: self.bot.calling.open(call, "mahjong", invite)
        )


async def setup(bot: Chabudai) -> None:
    bot.add_game(MahjongPresenter())
    await bot.add_cog(Mahjong(bot))
