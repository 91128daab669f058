"""What playing a tile on each cell would change, in a number that fits on a button."""

from typing import NamedTuple

from engine.majoris.areas import owned_points
from engine.majoris.board import CAT, MATERIALS, SKULL, Area, Cell, Tile
from engine.majoris.grid import around, grid_of
from engine.majoris.model import Place, PlaySkull, Table
from engine.majoris.rules import play
from engine.majoris.scoring import areas_on


class Impact(NamedTuple):
    points: int | None
    """How the areas' worth changes. None where the tile only joins one other of its kind."""
    owner: int | None = None
    """Whose points those are, where markers decide that."""


def _impact(table: Table, old: tuple[Area, ...], new: tuple[Area, ...]) -> Impact:
    if table.phase == "end" or table.rules.solo:
        seats = table.rules.seats
        pairs = zip(owned_points(old, seats), owned_points(new, seats), strict=True)
        gains = [now - then for then, now in pairs]
        most = max(range(seats), key=lambda seat: abs(gains[seat]))
        seat = table.turn if gains[table.turn] else most
        if gains[seat]:
            return Impact(gains[seat], seat)
    change = sum(area.points for area in new) - sum(area.points for area in old)
    return Impact(0 if table.rules.solo else change)


def impacts(
    table: Table, tile: Tile, cells: tuple[Cell, ...], target: Cell | None = None
) -> dict[Cell, Impact]:
    """For those of these legal cells that change something.

    With a skull they are the tiles that it can take or, given a `target`, where that can go.
    """
    old, grid, found = areas_on(table), grid_of(table.board), {}
    laid = tile if target is None else table.board.at(target)
    in_areas = grid.mask(cell for area in old for cell in area.cells)
    if laid in MATERIALS:
        near = around(grid.where(laid) & ~(grid.bit(target) if target else 0), grid.stride)
    else:
        near = around(in_areas, grid.stride)
    if laid == SKULL:
        near = in_areas | near & grid.where(CAT)
    for cell in cells:
        if not grid.bit(cell) & near:
            continue
        if tile != SKULL:
            move: Place | PlaySkull = Place(tile, cell)
        else:
            move = PlaySkull(target, cell) if target else PlaySkull(cell)
        new = areas_on(play(table, (tile,), move)[0])
        is_pair = laid in MATERIALS and not any(cell in area.cells for area in new)
        found[cell] = Impact(None) if is_pair else _impact(table, old, new)
    return found
