"""All that a board shows, as one hashable value."""

from collections.abc import Iterable

from msgspec import Struct

from engine.majoris.board import Area, Board, Cell, Marker
from engine.majoris.facts import Fact, Placed, SkullPlayed
from engine.majoris.legal import open_cells
from engine.majoris.model import Table
from engine.majoris.scoring import areas_on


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
    fenced: bool = False
    lit: tuple[Cell, ...] = ()
    """The labelled cells that stand out."""
    uncovered: tuple[Cell, ...] = ()
    """No plaque may lie on these."""
    frame: tuple[Cell, ...] = ()
    """Cells that are in the picture even when empty."""
    has_scenery: bool = True
    """Not in play, where it would be a quarter of every upload."""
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
        fenced=table.rules.frame,
        has_scenery=False,
    )


def numbered(cells: Iterable[Cell]) -> tuple[tuple[Cell, str], ...]:
    return tuple((cell, str(number)) for number, cell in enumerate(cells, 1))


def room_to_play(table: Table) -> tuple[Cell, Cell]:
    """The corners of a picture that holds whatever move is made."""
    across, down = zip(*table.board.tiles(), *open_cells(table), strict=True)
    return (min(across), min(down)), (max(across), max(down))
