"""Which part of a large board a player's picture shows, so that its cells stay readable."""

from collections.abc import Collection
from itertools import product

from msgspec.structs import replace

from bot.tables.scene import PanelStep
from cogs.majoris.sketch import Sketch, Window
from engine.majoris.board import Cell

MOST_COLUMNS, MOST_ROWS = 10, 8
"""On a phone that gives cells of 27 px, and leaves room for four rows of buttons."""

_WEIGHT_IN_AN_AREA = 4


class WholeBoard(PanelStep, frozen=True):
    """The player has asked to see all of the board."""


def _extent(cells: Collection[Cell], axis: int) -> range:
    return range(min(cell[axis] for cell in cells), max(cell[axis] for cell in cells) + 1)


def fits_in_window(cells: Collection[Cell]) -> bool:
    return len(_extent(cells, 0)) <= MOST_COLUMNS and len(_extent(cells, 1)) <= MOST_ROWS


def needs_cropping(cells: Collection[Cell]) -> bool:
    """One row or column too many is drawn smaller, so that a framed board is seen whole."""
    return len(_extent(cells, 0)) > MOST_COLUMNS + 1 or len(_extent(cells, 1)) > MOST_ROWS + 1


def _placings(whole: range, needed: range, most: int) -> list[range]:
    length = min(len(whole), max(most, len(needed)))
    first, last = max(whole.start, needed.stop - length), min(needed.start, whole.stop - length)
    return [range(start, start + length) for start in range(first, last + 1)]


def cropped(sketch: Sketch) -> Sketch:
    """Keeps the lit cells or else the newest move in view, and as much of the areas as it can."""
    weights = dict.fromkeys((*sketch.board.tiles(), *dict(sketch.labels)), 1)
    if not needs_cropping(weights):
        return sketch
    weights |= {cell: _WEIGHT_IN_AN_AREA for area in sketch.areas for cell in area.cells}
    needed = sketch.lit or sketch.spotlit or (next(iter(weights)),)

    def shown(place: tuple[range, range]) -> int:
        return sum(weight for (x, y), weight in weights.items() if x in place[0] and y in place[1])

    across = _placings(_extent(weights, 0), _extent(needed, 0), MOST_COLUMNS)
    down = _placings(_extent(weights, 1), _extent(needed, 1), MOST_ROWS)
    columns, rows = max(product(across, down), key=shown)
    return replace(sketch, window=Window(columns.start, rows.start, len(columns), len(rows)))
