"""Majoris on Discord."""

from bot.client import Chabudai
from bot.screens.presenter import Buttons, Coach, Narrator, Presenter, Typing
from bot.ui.commands import both
from bot.ui.text import catalog_beside
from cogs.majoris import coaching, inputs, narration, screens, showpiece, turn, wording
from cogs.majoris.draft import Draft, Suggestions
from cogs.majoris.touch import TOUCH
from engine.majoris.game import GAME

PRESENTER = Presenter(
    GAME,
    catalog_beside(__file__),
    wording.COLOUR,
    screens.table,
    screens.panel,
    Narrator(
        narration.narrate,
        narration.replay,
        narration.concerns,
        recent_lines=2,
        verdict=narration.verdict,
        showpiece=showpiece.showpiece,
        remark=showpiece.remark,
    ),
    Buttons(
        inputs.pressed,
        Draft | Suggestions,
        pending=inputs.pending,
        is_mid_move=inputs.is_mid_move,
        with_shared=turn.with_shared,
    ),
    Coach(coaching.present_hints, coaching.guide, coaching.debrief),
    Typing(lambda view: view.on_turn, inputs.typed, inputs.fits),
    TOUCH,
)


async def setup(bot: Chabudai) -> None:
    about = both(
        "Open a table of Majoris, the witches' tile game, or play it solo",
        "魔女のタイル配置ゲーム「マジョリス」の卓を立てます（ソロも可）",
    )
    bot.add_game(PRESENTER, "マジョリス", about)
