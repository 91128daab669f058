"""Mad Tanen on Discord."""

import discord
from discord import app_commands

from bot.client import BotCog, Chabudai
from bot.ui.commands import both, invites_someone
from cogs.tanen.presenter import TanenPresenter


class Tanen(BotCog):
    @app_commands.command(
        name=both("tanen", "マッドタネン"),
        description=both(
            "Open a table of Mad Tanen, the shiritori card game",
            "しりとりカードゲーム「マッド・タネン」の卓を立てます",
        ),
    )
    @invites_someone
    async def tanen(
        self, interaction: discord.Interaction, invite: discord.User | None = None
    ) -> None:
        await self.bot.handle(
            interaction, lambda call: self.bot.calling.open(call, "tanen", invite)
        )

    @app_commands.command(
        name=both("say", "答える"),
        description=both("Play a word in Mad Tanen", "マッド・タネンで言葉を言います"),
    )
    @app_commands.rename(word=both("word", "言葉"))
    @app_commands.describe(
        word=both("In hiragana, katakana or kanji", "ひらがな・カタカナ・漢字のどれでも")
    )
    async def say(self, interaction: discord.Interaction, word: str) -> None:
        await self.bot.handle(
            interaction, lambda call: self.bot.typed.by_command(call, "tanen", word)
        )


async def setup(bot: Chabudai) -> None:
    bot.add_game(TanenPresenter())
    await bot.add_cog(Tanen(bot))
