"""Mad Tanen on Discord."""

import discord
from discord import app_commands

from bot.client import BotCog, Chabudai
from bot.screens.presenter import Buttons, Coach, Narrator, Presenter, Typing
from bot.ui.commands import both, option
from bot.ui.text import catalog_beside
from cogs.tanen import coaching, controls, narration, screens
from cogs.tanen.touch import TOUCH
from engine.tanen.game import GAME
from engine.tanen.requests import is_speaker

PRESENTER = Presenter(
    GAME,
    catalog_beside(__file__),
    narration.COLOUR,
    screens.table,
    screens.panel,
    Narrator(
        narration.narrate,
        screens.replay,
        narration.concerns,
        recent_lines=2,
        showpiece=narration.showpiece,
        remark=narration.remark,
    ),
    Buttons(controls.pressed, screens.WhichReading | screens.Unvouched, controls.onlooker_pressed),
    Coach(coaching.hint, coaching.guide, coaching.summary),
    Typing(
        is_speaker,
        controls.typed,
        controls.fits,
        controls.awaited,
        controls.overheard,
        screens.open_question,
    ),
    TOUCH,
)


class Tanen(BotCog):
    @app_commands.command(
        name=both("say", "答える"),
        description=both("Play a word in Mad Tanen", "マッド・タネンで言葉を言います"),
    )
    @option("word", "言葉", "In hiragana, katakana or kanji", "ひらがな・カタカナ・漢字のどれでも")
    async def say(self, interaction: discord.Interaction, word: str) -> None:
        await self.bot.handle(
            interaction, lambda call: self.bot.typed.by_command(call, "tanen", word)
        )


async def setup(bot: Chabudai) -> None:
    about = both(
        "Open a table of Mad Tanen, the shiritori card game",
        "しりとりカードゲーム「マッド・タネン」の卓を立てます",
    )
    bot.add_game(PRESENTER, "マッドタネン", about)
    await bot.add_cog(Tanen(bot))
