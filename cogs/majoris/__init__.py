"""Majoris on Discord."""

import discord
from discord import app_commands

from bot.client import BotCog, Chabudai
from bot.ui.commands import both, invites_someone
from cogs.majoris.presenter import MajorisPresenter


class Majoris(BotCog):
    @app_commands.command(
        name=both("majoris", "マジョリス"),
        description=both(
            "Open a table of Majoris, the witches' tile game, or play it solo",
            "魔女のタイル配置ゲーム「マジョリス」の卓を立てます（ソロも可）",
        ),
    )
    @invites_someone
    async def majoris(
        self, interaction: discord.Interaction, invite: discord.User | None = None
    ) -> None:
        await self.bot.handle(
            interaction, lambda call: self.bot.calling.open(call, "majoris", invite)
        )


async def setup(bot: Chabudai) -> None:
    bot.add_game(MajorisPresenter())
    await bot.add_cog(Majoris(bot))
