"""A scored board for the picture that ends a match, and what a regular remarks on."""

from typing import Literal

from bot.screens.presenter import Showpiece
from bot.screens.scene import Scene
from bot.ui.screen import Picture
from cogs.majoris import wording
from cogs.majoris.board_card import draw_board
from cogs.majoris.sketch import Sketch
from engine.game import Taste
from engine.majoris import facts
from engine.majoris.board import SKULL


def showpiece(fact: facts.GameScored, seat: int, scene: Scene) -> Showpiece:
    """Only that seat's areas are outlined."""
    text = scene.text
    own = tuple(area for area in fact.areas if area.owner == seat)
    sketch = Sketch(fact.board, fact.markers, own, unit=text("board.unit"))
    areas = text("comma").join(f"{wording.tile_name(a.material, scene)} {a.points}" for a in own)
    caption = text("showpiece.score", points=fact.scores[seat].points, areas=areas)
    return Showpiece(Picture("", draw_board, (sketch,)), (caption,))


def remark(fact: facts.Fact, taste: Taste) -> Literal["", "move"]:
    if isinstance(fact, facts.SkullPlayed):
        return "move" if taste.tile == SKULL else ""
    return "move" if isinstance(fact, facts.Placed) and fact.tile == taste.tile else ""
