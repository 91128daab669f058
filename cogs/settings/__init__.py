"""`/settings`, for those who manage a server."""

import discord
from discord import app_commands

from bot.client import BotCog, Chabudai
from bot.ui.commands import both, in_servers_only, option
from bot.wire.call import Call
from cogs.settings import games, general, theme_words, word_list
from cogs.settings.page import ROUTE, Offers, Visit
from engine.game import RefusedError

VERBS = general.VERBS | games.VERBS | theme_words.VERBS | word_list.VERBS
_MOST_OFFERS = 50


class Settings(BotCog):
    def __init__(self, bot: Chabudai) -> None:
        super().__init__(bot)
        self._offers = Offers(_MOST_OFFERS)

    async def cog_load(self) -> None:
        self.bot.routes[ROUTE] = self._on_control

    @app_commands.command(
        name=both("settings", "設定"),
        description=both(
            "Set this server's language, channels, rules and words",
            "このサーバーの言語、チャンネル、ルール、言葉を設定します",
        ),
    )
    @option(
        "words",
        "言葉のファイル",
        "A text or CSV file of words to add or ban",
        "追加・禁止する言葉のテキストかCSV",
    )
    @app_commands.guild_only()
    @in_servers_only
    @app_commands.default_permissions(manage_guild=True)
    async def settings(
        self, interaction: discord.Interaction, words: discord.Attachment | None = None
    ) -> None:
        async def answer(call: Call) -> None:
            visit = Visit(self.bot, call, self._offers)
            await (word_list.import_file(visit, words) if words else general.home(visit))

        await self.bot.handle(interaction, answer)

    async def _on_control(self, call: Call, rest: str) -> None:
        verb, _, argument = rest.partition(":")
        visit = Visit(self.bot, call, self._offers, argument)
        if verb not in VERBS:
            raise RefusedError("unknown_control")
        await VERBS[verb](visit)


async def setup(bot: Chabudai) -> None:
    await bot.add_cog(Settings(bot))
