"""What areas are worth, and whose they are."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from engine.majoris.board import DOUBLE, MATERIALS, PLUS, SKULL, VALUES, Area, Board, Cell, Marker
from engine.majoris.grid import around, flood, grid_of, groups

Modifiers = Literal["tile", "area"]
"""Whether a cat or +5 counts for each tile of an area, or once for the whole of it."""

AREA_SIZE = 3
BASE_TILES = 7
PLUS_POINTS = 5


def area_points(
    value: int, size: int, cats: int, plus_tiles: int, doublers: int, modifiers: Modifiers
) -> int:
    bonus = PLUS_POINTS * plus_tiles - cats
    points = min(size, BASE_TILES) * value + (bonus * size if modifiers == "tile" else bonus)
    return max(0, points) << doublers


def find_areas(
    board: Board,
    markers: tuple[Marker, ...] = (),
    modifiers: Modifiers = "tile",
    *,
    solo: bool = False,
) -> tuple[Area, ...]:
    """Every area, in the reading order of their first cells."""
    grid = grid_of(board)
    plus, double = grid.where(PLUS), grid.where(DOUBLE)
    claims = [(grid.bit(marker.cell), marker.seat) for marker in markers[::-1] if marker.face_up]
    areas = []
    for material in MATERIALS:
        cells = grid.where(material)
        found = []
        for group in groups(cells & around(cells, grid.stride), grid.stride):
            if (size := group.bit_count()) < AREA_SIZE:
                continue
            rim = around(group, grid.stride)
            cats, plus_tiles, doublers = ((rim & m).bit_count() for m in (grid.cats, plus, double))
            points = area_points(VALUES[material], size, cats, plus_tiles, doublers, modifiers)
            owner = next((seat for bit, seat in claims if bit & group), None)
            found.append(
                Area(material, grid.cells(group), cats, plus_tiles, doublers, points, owner)
            )
        if solo and found:
            best = max(found, key=lambda area: area.points)
            found = [replace(area, owner=0) if area is best else area for area in found]
        areas += found
    return tuple(sorted(areas, key=lambda area: area.cells[0][::-1]))


def flip_older(board: Board, markers: tuple[Marker, ...], cell: Cell) -> tuple[Marker, ...]:
    """The markers once only the newest is face up in the group of the material at `cell`."""
    grid = grid_of(board)
    group = flood(grid.bit(cell), grid.where(board.at(cell)), grid.stride)
    older = [marker for marker in markers if marker.face_up and grid.bit(marker.cell) & group][:-1]
    if not older:
        return markers
    return tuple(
        replace(marker, face_up=False) if marker in older else marker for marker in markers
    )


def owned_points(areas: tuple[Area, ...], seats: int) -> tuple[int, ...]:
    return tuple(sum(area.points for area in areas if area.owner == seat) for seat in range(seats))


def cut_off_from(area: Area, board: Board, markers: Sequence[Marker]) -> list[int]:
    """The seats whose face-up markers would be in an area, but for a skull."""
    grid = grid_of(board)
    cells = grid.mask(area.cells)
    beyond = flood(cells, grid.where(area.material) | grid.where(SKULL), grid.stride) & ~cells
    return sorted({m.seat for m in markers if m.face_up and grid.bit(m.cell) & beyond})
