"""All that a board shows, as one hashable value: equal sketches are drawn once."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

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
