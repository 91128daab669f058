"""All that a board shows, as one hashable value, and which part of a large one is in view."""

from collections.abc import Collection, Iterable
from itertools import product
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.screens.scene import PanelStep
from engine.majoris.board import Area, Board, Cell, Marker
from engine.majoris.facts import Fact, Placed, SkullPlayed
from engine.majoris.model import Table
from engine.majoris.scoring import areas_on


class Window(NamedTuple):
    left: int
    top: int
    columns: int
    rows: int


class Sketch(Struct, frozen=True):
    board: Board
    markers: tuple[Marker, ...] = ()
    areas: tuple[Area, ...] = ()
    trails: tuple[tuple[int, Cell], ...] = ()
    """The seat and cell of each recent move."""
    spotlit: tuple[Cell, ...] = ()
    """The newest move, or the one being chosen."""
    labels: tuple[tuple[Cell, str], ...] = ()
    """The cells on offer, and what each is called."""
    framed: bool = False
    lit: tuple[Cell, ...] = ()
    """The labelled cells that have a button now."""
    window: Window | None = None
    """The part to draw, if not all."""
    unit: str = "pt"
    """What follows the points on a plaque."""


def cells_of(fact: Fact) -> tuple[Cell, ...]:
    """The cells that a fact changed."""
    if isinstance(fact, Placed):
        return (fact.cell,)
    if isinstance(fact, SkullPlayed):
        return (fact.target,) if fact.destination is None else (fact.target, fact.destination)
    return ()


def sketch_of(table: Table) -> Sketch:
    recent = () if table.rules.solo else table.recent[-table.rules.seats :]
    return Sketch(
        table.board,
        table.markers,
        areas_on(table),
        trails=tuple((move.seat, cell) for move in recent for cell in cells_of(move)),
        spotlit=cells_of(table.recent[-1]) if table.recent else (),
        framed=table.rules.frame,
    )


def numbered(cells: Iterable[Cell]) -> tuple[tuple[Cell, str], ...]:
    return tuple((cell, str(number)) for number, cell in enumerate(cells, 1))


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
