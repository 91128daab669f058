"""Which moves are allowed, and the least of them for a time-out. Cells come in reading order."""

from collections.abc import Iterator, Sequence

from engine.game import Refusal
from engine.majoris.board import (
    CAT,
    DOUBLE,
    EMPTY,
    MATERIALS,
    MOTH,
    MUSHROOM,
    ORE,
    PLUS,
    SKULL,
    Cell,
    Tile,
)
from engine.majoris.grid import ANY_MATERIAL, FRAME, Grid, around, barred_to_cats, grid_of
from engine.majoris.model import Hand, Move, Place, PlaySkull, Scrap, Table, View, without

NEVER_ALONE: tuple[Tile, ...] = (ORE, CAT, DOUBLE, PLUS)


def legal_mask(table: Table, hand: Hand, tile: Tile) -> int:
    """Where a tile of `hand` can go, as bits of `grid_of(table.board)`."""
    grid, alone = grid_of(table.board), len(hand) == 1
    if tile == SKULL:
        movable = grid.where(ANY_MATERIAL) & ~grid.mask(marker.cell for marker in table.markers)
        return movable if alone else movable | grid.cats
    if alone and tile in NEVER_ALONE:
        return 0
    cells = grid.open_cells(table.rules.frame)
    return cells & ~barred_to_cats(grid.tiles, grid.cats, grid.stride) if tile == CAT else cells


def can_move(table: Table, hand: Hand) -> bool:
    return any(legal_mask(table, hand, tile) for tile in hand)


def playable_tiles(view: View) -> tuple[Tile, ...]:
    """The kinds of tile in hand that can be played. With none, the player on turn must scrap."""
    return tuple(t for t in dict.fromkeys(view.hand) if legal_mask(view.table, view.hand, t))


def legal_cells(view: View, tile: Tile) -> tuple[Cell, ...]:
    """Where a tile in hand can go. For a skull, these are the cats and materials it can take."""
    if tile not in view.hand:
        return ()
    return grid_of(view.table.board).cells(legal_mask(view.table, view.hand, tile))


def open_cells(table: Table) -> tuple[Cell, ...]:
    """Where a material could go."""
    grid = grid_of(table.board)
    return grid.cells(grid.open_cells(table.rules.frame))


def skull_destinations(view: View, target: Cell) -> tuple[Cell, ...]:
    """Where the material at `target` can be moved to. Empty for a cat, which stays put."""
    if view.table.board.at(target) not in MATERIALS or target not in legal_cells(view, SKULL):
        return ()
    return open_cells(view.table)


def discard_choices(view: View) -> tuple[Tile, ...]:
    """The kinds of tile that can pay for placing ore."""
    return tuple(dict.fromkeys(without(view.hand, ORE))) if ORE in view.hand else ()


def discard_comes_back(view: View) -> bool:
    """Whether ore placed now draws its own discard, the deck being down to one tile."""
    return view.deck == 1


def legal_moves(view: View) -> Iterator[Move]:
    """Every move of the hand in `view`. A skull can have well over a thousand."""
    tiles = playable_tiles(view)
    if not tiles and view.table.phase == "main":
        yield from map(Scrap, dict.fromkeys(view.hand))
    for tile in tiles:
        for cell in legal_cells(view, tile):
            if tile == SKULL:
                yield from (PlaySkull(cell, to) for to in skull_destinations(view, cell) or (None,))
            elif tile == ORE:
                yield from (Place(ORE, cell, discard) for discard in discard_choices(view))
            else:
                yield Place(tile, cell)


def broken_rule(table: Table, hand: Hand, move: Move) -> Refusal | None:
    """Why the holder of `hand` may not make this move on their turn, if they may not."""
    if (SKULL if isinstance(move, PlaySkull) else move.tile) not in hand:
        return Refusal("not_in_hand")
    if isinstance(move, Place):
        return _check_place(table, hand, move)
    if isinstance(move, PlaySkull):
        return _check_skull(table, hand, move)
    return Refusal("must_play") if can_move(table, hand) else None


def _check_cell(table: Table, cell: Cell) -> Refusal | None:
    grid = grid_of(table.board)
    bit = grid.bit(cell)
    if bit & grid.open_cells(table.rules.frame):
        return None
    if bit & grid.tiles:
        return Refusal("cell_taken")
    return Refusal("outside_frame", {"size": FRAME}) if bit & grid.edge else Refusal("not_adjacent")


def _check_place(table: Table, hand: Hand, move: Place) -> Refusal | None:
    tile = move.tile
    if tile == SKULL:
        return Refusal("skull_needs_target")
    if len(hand) == 1 and tile in NEVER_ALONE:
        return Refusal("lone_ore" if tile == ORE else "lone_tile")
    if refusal := _check_cell(table, move.cell):
        return refusal
    if tile == ORE:
        if move.discard is None:
            return Refusal("ore_needs_discard")
        return None if move.discard in without(hand, ORE) else Refusal("discard_not_in_hand")
    if move.discard is not None:
        return Refusal("needless_discard")
    if tile == CAT:
        grid = grid_of(table.board)
        bit = grid.bit(move.cell)
        if bit & barred_to_cats(grid.tiles, grid.cats, grid.stride):
            touches = around(bit, grid.stride) & grid.cats
            return Refusal("cat_touches_cat" if touches else "third_cat")
    return None


def _check_skull(table: Table, hand: Hand, move: PlaySkull) -> Refusal | None:
    target = table.board.at(move.target)
    if target == CAT:
        if len(hand) == 1:
            return Refusal("lone_skull")
        return None if move.destination is None else Refusal("cat_cannot_move")
    if target not in MATERIALS:
        return Refusal("skull_needs_target" if target == EMPTY else "cannot_cover")
    if any(marker.cell == move.target for marker in table.markers):
        return Refusal("tile_is_marked")
    if move.destination is None:
        return Refusal("needs_destination")
    return _check_cell(table, move.destination)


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


def _order(table: Table) -> Sequence[Tile]:
    return _END_ORDER if table.phase == "end" else _MAIN_ORDER


def default_payment(table: Table, hand: Hand) -> Tile:
    """For ore."""
    return min(without(hand, ORE), key=_order(table).index)


def default_move(table: Table, hand: Hand) -> Move:
    grid = grid_of(table.board)
    order = _order(table)
    for quiet in _quiet_cells(grid):
        for tile in order:
            if tile in hand and tile != SKULL and (cells := legal_mask(table, hand, tile) & quiet):
                cells = cells & grid.box() or cells
                discard = default_payment(table, hand) if tile == ORE else None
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
