"""A board as bitboards: a set of cells is an integer, with bits in reading order."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from engine.majoris.board import CAT, EMPTY, MATERIALS, START, TILES, Board, Cell

FRAME = 9


def _to_digits(letters: str) -> bytes:
    return bytes(ord("1" if chr(code) in letters else "0") for code in range(256))


_ANY_TILE = "".join((*TILES, START))
ANY_MATERIAL = "".join(MATERIALS)
_DIGITS = {letters: _to_digits(letters) for letters in (*TILES, ANY_MATERIAL, _ANY_TILE)}


def around(cells: int, stride: int) -> int:
    """Every cell that shares an edge with one of `cells`."""
    return cells << 1 | cells >> 1 | cells << stride | cells >> stride


def flood(cells: int, within: int, stride: int) -> int:
    """`cells`, and all of `within` that is connected to them."""
    while True:
        grown = (cells << 1 | cells >> 1 | cells << stride | cells >> stride) & within | cells
        if grown == cells:
            return cells
        cells = grown


def groups(cells: int, stride: int) -> Iterator[int]:
    """The connected pieces of `cells`, in reading order."""
    while cells:
        group = flood(cells & -cells, cells, stride)
        cells ^= group
        yield group


def bits(cells: int) -> Iterator[int]:
    """Each of `cells` alone, in reading order."""
    while cells:
        bit = cells & -cells
        cells ^= bit
        yield bit


def nth_bit(cells: int, index: int) -> int:
    for _ in range(index):
        cells &= cells - 1
    return cells & -cells


def barred_to_cats(tiles: int, cats: int, stride: int) -> int:
    """Cells next to a cat, or next to a tile that already has two."""
    east, west, south, north = cats << 1, cats >> 1, cats << stride, cats >> stride
    across, along = east | west, south | north
    crowded = (east & west | south & north | across & along) & tiles
    return across | along | around(crowded, stride)


@lru_cache(maxsize=1024)
def rectangle(column: int, row: int, width: int, height: int, stride: int) -> int:
    line = ((1 << width) - 1) << column
    return sum(line << stride * index for index in range(row, row + height))


class Grid:
    """A board inside a margin of empty cells, which keeps shifts from wrapping round a row.

    A margin of one is enough to judge one move. A search needs one for each move ahead.
    """

    __slots__ = ("_letters", "board", "cats", "edge", "left", "margin", "stride", "tiles", "top")

    def __init__(self, board: Board, margin: int = 1) -> None:
        self.board = board
        self.margin = margin
        self.left, self.top = board.left - margin, board.top - margin
        self.stride = stride = len(board.rows[0]) + 2 * margin
        text = EMPTY * (margin * stride + margin) + (EMPTY * 2 * margin).join(board.rows)
        self._letters = letters = text.encode()[::-1]
        self.tiles = tiles = int(letters.translate(_DIGITS[_ANY_TILE]), 2)
        self.cats = int(letters.translate(_DIGITS[CAT]), 2)
        self.edge = around(tiles, stride) & ~tiles
        """The empty cells next to a tile."""

    def where(self, letters: str) -> int:
        """The cells that hold one kind of tile, or `ANY_MATERIAL`."""
        return int(self._letters.translate(_DIGITS[letters]), 2)

    def bit(self, cell: Cell) -> int:
        """The bit of a cell, or 0 for one beyond the margin."""
        column, row = cell[0] - self.left, cell[1] - self.top
        if 0 <= column < self.stride and 0 <= row < len(self.board.rows) + 2 * self.margin:
            return 1 << row * self.stride + column
        return 0

    def mask(self, cells: Iterable[Cell]) -> int:
        mask = 0
        for cell in cells:
            mask |= self.bit(cell)
        return mask

    def cell(self, bit: int) -> Cell:
        row, column = divmod(bit.bit_length() - 1, self.stride)
        return column + self.left, row + self.top

    def cells(self, mask: int) -> tuple[Cell, ...]:
        return tuple([self.cell(bit) for bit in bits(mask)])

    def box(self, wider: int = 0, taller: int = 0) -> int:
        """The board's bounding box, with some of the margin added on both sides."""
        rows, margin = self.board.rows, self.margin
        width, height = len(rows[0]) + 2 * wider, len(rows) + 2 * taller
        return rectangle(margin - wider, margin - taller, width, height, self.stride)

    def open_cells(self, frame: bool) -> int:
        """Where a tile other than a cat or a skull can go."""
        if not frame:
            return self.edge
        rows = self.board.rows
        return self.edge & self.box(len(rows[0]) < FRAME, len(rows) < FRAME)


grid_of = lru_cache(maxsize=64)(Grid)
"""One turn asks about the same board several times."""
