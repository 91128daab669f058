"""Puts the board on a card: as a picture with alt text, or else in letters."""

from msgspec.structs import replace

from bot.tables.scene import Scene
from bot.ui.markup import clip
from bot.ui.screen import Card, Picture
from cogs.majoris import wording
from cogs.majoris.picture import draw_board
from cogs.majoris.sketch import Sketch
from cogs.majoris.text_board import text_board
from engine.majoris.board import EMPTY

_ALT_LENGTH = 1024


def _alt_text(sketch: Sketch, scene: Scene) -> str:
    text, board = scene.text, sketch.board
    count = sum(len(row) - row.count(EMPTY) for row in board.rows)
    parts = [text("alt.board", width=board.width, height=board.height, tiles=count)]
    if sketch.labels:
        parts.append(text("alt.offered", count=len(sketch.labels)))
    parts += [
        text(
            "alt.area" if area.owner is None else "alt.owned",
            material=wording.tile_name(area.material, scene),
            size=area.size,
            points=area.points,
            name="" if area.owner is None else scene.label(area.owner),
        )
        for area in sorted(sketch.areas, key=lambda area: -area.points)
    ]
    return clip(" ".join(parts), _ALT_LENGTH)


def with_board(card: Card, sketch: Sketch, scene: Scene) -> Card:
    if scene.pictures:
        sketch = replace(sketch, unit=scene.text("board.unit"))
        return replace(card, picture=Picture(_alt_text(sketch, scene), draw_board, (sketch,)))
    return replace(card, text=wording.lines(card.text, text_board(sketch, scene)))
