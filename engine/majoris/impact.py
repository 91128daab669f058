"""How much each move would change the areas, to label and rank what a player is offered."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.majoris.areas import owned_points
from engine.majoris.board import CAT, MATERIALS, SKULL, Area, Cell, Tile
from engine.majoris.grid import around, grid_of
from engine.majoris.legal import legal_mask, open_cells
from engine.majoris.model import Hand, Place, PlaySkull, Table
from engine.majoris.rules import play
from engine.majoris.scoring import areas_on


class Impact(NamedTuple):
    points: int | None
    """How the areas' worth changes. None where the tile only joins one other of its kind."""
    owner: int | None = None
    """Whose points those are, where markers decide that: the seat that is most affected."""
    swing: int = 0
    """What the mover gains, and all that their rivals lose."""

    @property
    def rank(self) -> tuple[int, int]:
        """Lowest first: gains and blocks, changes to nobody's areas, pairs, and then harm."""
        if self.swing:
            return 0 if self.swing > 0 else 4, -self.swing
        return (2, 0) if self.points is None else (1 if self.points else 3, -abs(self.points))


def _impact(table: Table, old: tuple[Area, ...], new: tuple[Area, ...]) -> Impact:
    if table.phase == "end" or table.rules.solo:
        seats, mover = table.rules.seats, table.turn
        pairs = zip(owned_points(old, seats), owned_points(new, seats), strict=True)
        gains = [now - then for then, now in pairs]
        seat = max(range(seats), key=lambda seat: (abs(gains[seat]), seat == mover))
        if gains[seat]:
            return Impact(gains[seat], seat, 2 * gains[mover] - sum(gains))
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


Ranked = tuple[Place | PlaySkull, Impact]


def _skull_moves(table: Table, targets: tuple[Cell, ...]) -> Iterator[Ranked]:
    grid, taken = grid_of(table.board), impacts(table, SKULL, targets)
    cells, tried = open_cells(table), set()
    for target in targets:
        kind = table.board.at(target)
        if kind == CAT:
            if target in taken:
                yield PlaySkull(target), taken[target]
            continue
        # Tiles that stand alone are all as good as each other, so one of each kind is tried.
        if not around(grid.bit(target), grid.stride) & grid.where(kind):
            if kind in tried:
                continue
            tried.add(kind)
        found = impacts(table, SKULL, cells, target)
        yield from ((PlaySkull(target, cell), impact) for cell, impact in found.items())
        # Out of the way is just as good for breaking up an area.
        if target in taken and (away := next((c for c in cells if c not in found), None)):
            move = PlaySkull(target, away)
            yield move, _impact(table, areas_on(table), areas_on(play(table, (SKULL,), move)[0]))


@lru_cache(maxsize=256)
def ranked_moves(table: Table, hand: Hand) -> tuple[Ranked, ...]:
    """One move of each tile for each effect, best first. Ore's payment is left open."""
    grid = grid_of(table.board)
    distinct: dict[tuple[Tile, Impact], Ranked] = {}
    for tile in dict.fromkeys(hand):
        cells = grid.cells(legal_mask(table, hand, tile))
        found: Iterator[Ranked] = (
            _skull_moves(table, cells)
            if tile == SKULL
            else ((Place(tile, cell), its) for cell, its in impacts(table, tile, cells).items())
        )
        for move, impact in found:
            distinct.setdefault((tile, impact), (move, impact))
    return tuple(sorted(distinct.values(), key=lambda ranked: ranked[1].rank))
