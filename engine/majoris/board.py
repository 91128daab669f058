"""The tiles, and the board that they make."""

from typing import Final, Literal

from engine.game import Record

Material = Literal["M", "F", "O"]
Tile = Literal["M", "F", "O", "C", "X", "P", "K"]
"""A tile is its letter in the board notation."""

Cell = tuple[int, int]
"""Columns to the right of the start tile, and rows below it. Either can be negative."""

MOTH: Final = "M"
MUSHROOM: Final = "F"
ORE: Final = "O"
CAT: Final = "C"
DOUBLE: Final = "X"
PLUS: Final = "P"
SKULL: Final = "K"
START: Final = "S"
EMPTY: Final = "."

MATERIALS: tuple[Material, ...] = (MOTH, MUSHROOM, ORE)
SPECIALS: tuple[Tile, ...] = (DOUBLE, PLUS, SKULL)
TILES: tuple[Tile, ...] = (*MATERIALS, CAT, *SPECIALS)
VALUES: dict[str, int] = {MOTH: 1, MUSHROOM: 3, ORE: 5}
NAMES: dict[str, str] = {
    MOTH: "moth",
    MUSHROOM: "mushroom",
    ORE: "ore",
    CAT: "cat",
    DOUBLE: "double",
    PLUS: "plus",
    SKULL: "skull",
    START: "start",
}


class Board(Record, frozen=True):
    """The tiles' bounding box in the board notation. `left` and `top` place its first letter."""

    rows: tuple[str, ...] = (START,)
    left: int = 0
    top: int = 0

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def at(self, cell: Cell) -> str:
        """The letter at any cell, however far away."""
        column, row = cell[0] - self.left, cell[1] - self.top
        rows = self.rows
        return rows[row][column] if 0 <= row < len(rows) and 0 <= column < len(rows[0]) else EMPTY

    def tiles(self) -> dict[Cell, str]:
        """Every tile in reading order, the start tile included."""
        return {
            (x, y): letter
            for y, row in enumerate(self.rows, self.top)
            for x, letter in enumerate(row, self.left)
            if letter != EMPTY
        }

    def with_tile(self, cell: Cell, letter: str) -> "Board":
        """The board with a tile on a cell that is inside the box or next to it."""
        rows, left, top = list(self.rows), self.left, self.top
        x, y = cell
        if x < left:
            rows, left = [EMPTY + row for row in rows], x
        elif x - left == len(rows[0]):
            rows = [row + EMPTY for row in rows]
        elif y < top:
            rows, top = [EMPTY * len(rows[0]), *rows], y
        elif y - top == len(rows):
            rows.append(EMPTY * len(rows[0]))
        row = rows[y - top]
        rows[y - top] = row[: x - left] + letter + row[x - left + 1 :]
        return Board(tuple(rows), left, top)


class Marker(Record, frozen=True):
    """A player's claim on a material. Markers are always listed oldest first."""

    seat: int
    cell: Cell
    face_up: bool = True


class Area(Record, frozen=True):
    """Three or more connected tiles of one material, and the modifiers that touch them."""

    material: Material
    cells: tuple[Cell, ...]
    cats: int
    plus_tiles: int
    doublers: int
    points: int
    owner: int | None = None
    """The seat that it scores for. In solo play, seat 0 owns the best area of each material."""

    @property
    def size(self) -> int:
        return len(self.cells)
