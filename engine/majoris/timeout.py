"""The move made for a player who ran out of time. It changes as little as it can."""

from collections.abc import Iterator

from engine.majoris.board import CAT, DOUBLE, MATERIALS, MOTH, MUSHROOM, ORE, PLUS, SKULL, Tile
from engine.majoris.grid import ANY_MATERIAL, Grid, around, grid_of
from engine.majoris.legal import legal_mask
from engine.majoris.model import Hand, Move, Place, PlaySkull, Scrap, Table, without

# Specials come late, as they are the player's best tiles and move the most points.
_MAIN_ORDER: tuple[Tile, ...] = (CAT, MOTH, MUSHROOM, ORE, PLUS, DOUBLE, SKULL)
# In the end phase, the tiles that could be stranded go first.
_END_ORDER: tuple[Tile, ...] = (CAT, PLUS, DOUBLE, ORE, MOTH, MUSHROOM, SKULL)


def _grouped(grid: Grid) -> int:
    """The materials that touch their own kind."""
    return sum(cells & around(cells, grid.stride) for cells in map(grid.where, MATERIALS))


def _quiet_cells(grid: Grid) -> Iterator[int]:
    """Cells beside no material, then cells beside no group, then every cell."""
    yield ~around(grid.where(ANY_MATERIAL), grid.stride)
    yield ~around(_grouped(grid), grid.stride)
    yield ~0


def default_move(table: Table, hand: Hand) -> Move:
    grid = grid_of(table.board)
    order = _END_ORDER if table.phase == "end" else _MAIN_ORDER
    for quiet in _quiet_cells(grid):
        for tile in order:
            if tile in hand and tile != SKULL and (cells := legal_mask(table, hand, tile) & quiet):
                cells = cells & grid.box() or cells
                discard = min(without(hand, ORE), key=order.index) if tile == ORE else None
                return Place(tile, grid.cell(cells & -cells), discard)
    if SKULL in hand and (targets := legal_mask(table, hand, SKULL)):
        return _default_skull(grid, targets, grid.open_cells(table.rules.frame))
    return Scrap(min(hand, key=order.index))


def _default_skull(grid: Grid, targets: int, free: int) -> PlaySkull:
    grouped = _grouped(grid)
    targets = targets & ~grouped & ~(grid.cats & around(grouped, grid.stride)) or targets
    target = targets & -targets
    if target & grid.cats:
        return PlaySkull(grid.cell(target))
    cells = next(free & quiet for quiet in _quiet_cells(grid) if free & quiet)
    return PlaySkull(grid.cell(target), grid.cell(cells & -cells))
