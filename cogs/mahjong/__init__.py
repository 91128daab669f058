"""Hiragana mahjong on Discord."""

from bot.client import Chabudai
from bot.screens.presenter import Buttons, Coach, Narrator, Presenter, Typing
from bot.ui.commands import both
from bot.ui.text import catalog_beside
from cogs.mahjong import buttons, coaching, narration, panel, showpiece, steps, table, wording
from cogs.mahjong.controls import Controls
from cogs.mahjong.touch import TOUCH
from engine.mahjong.game import GAME

PRESENTER = Presenter(
    GAME,
    catalog_beside(__file__),
    wording.COLOUR,
    table.channel,
    panel.panel,
    Narrator(
        narration.narrate,
        narration.replay,
        narration.concerns,
        recent_lines=1,
        explain=wording.refusal,
        showpiece=showpiece.showpiece,
        remark=showpiece.remark,
    ),
    Buttons(
        lambda view, scene, press, words: Controls(view, scene, words).press(press),
        steps.Step,
        table.vote_of,
        steps.pending,
        is_mid_move=lambda view, scene: steps.open_tip(view, scene) is not None,
        with_shared=lambda view, scene, own, shared: (*own, buttons.last_row(view, scene, shared)),
    ),
    Coach(coaching.hint, coaching.guide, coaching.why),
    Typing(
        listens=lambda view: view.result is None,
        typed=lambda view, scene, line, words: Controls(view, scene, words).typed(line),
    ),
    TOUCH,
)


async def setup(bot: Chabudai) -> None:
    about = both(
        "Open a table of hiragana mahjong, where tiles spell words",
        "牌で言葉を作る「ひらがな麻雀」の卓を立てます",
    )
    bot.add_game(PRESENTER, "ひらがな麻雀", about)
