"""Puts the board on a card: as a picture with alt text, or else in letters."""

import math
from itertools import product
from string import ascii_lowercase

from msgspec.structs import replace

from bot.screens.scene import Scene
from bot.ui.markup import clip, joined
from bot.ui.pictures import encode, margins
from bot.ui.screen import Card, Picture
from cogs.majoris import art, wording
from cogs.majoris.canvas import Canvas, Ink, Sprite
from cogs.majoris.sketch import Sketch
from engine.majoris.board import EMPTY, MOTH, MUSHROOM, ORE, Area, Board, Cell
from engine.majoris.grid import FRAME

_LEAST_COLUMNS, _LEAST_ROWS = 7, 4
_LEAST_ASPECT = 1.3
_UNOWNED_INKS = {MOTH: Ink.LILAC, MUSHROOM: Ink.PEACH, ORE: Ink.ICE}
_DIRECTIONS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]


def _span(numbers: list[int], least: int) -> range:
    first, last = min(numbers), max(numbers)
    spare = max(0, least - (last - first + 1))
    return range(first - spare // 2, last + 1 + spare - spare // 2)


def _cell_size(columns: int, rows: int) -> int:
    """Few sizes keep the sprite caches small. Clients scale the picture to fit anyway."""
    longest = max(columns, rows)
    return 56 if longest <= 8 else 42 if longest <= 12 else 36


class _Painting:
    def __init__(self, cells: set[Cell], *, has_treeline: bool) -> None:
        self.rows = _span([y for _, y in cells], _LEAST_ROWS)
        # A tall picture would push the controls off a phone's screen, so it gains more forest.
        least_columns = max(_LEAST_COLUMNS, math.ceil(len(self.rows) * _LEAST_ASPECT))
        self.columns = _span([x for x, _ in cells], least_columns)
        self.size = size = _cell_size(len(self.columns), len(self.rows))
        width, height = len(self.columns) * size, len(self.rows) * size + has_treeline * size // 2
        side, top = margins(width, height, size // 5)
        self.canvas = Canvas(width + 2 * side, height + 2 * top)
        self._origin = side - self.columns.start * size, top - self.rows.start * size

    def corner(self, cell: Cell) -> tuple[int, int]:
        return self._origin[0] + cell[0] * self.size, self._origin[1] + cell[1] * self.size

    def stamp(self, sprite: Sprite, cell: Cell) -> None:
        self.canvas.stamp(sprite, *self.corner(cell))

    def forest(self, taken: set[Cell]) -> None:
        size, (width, height) = self.size, self.canvas.image.size
        treeline = art.treeline(size)
        for left in range(0, width, treeline.image.width):
            self.canvas.stamp(treeline, left, height - treeline.image.height)
        for cell in product(self.columns, self.rows):
            # A cell keeps its scenery from one step of a replay to the next.
            kind = hash(cell) // 7 % (2 * art.THICKETS)
            if kind < art.THICKETS and cell not in taken:
                self.stamp(art.thicket(kind, size), cell)

    def fence(self, first: Cell, width: int, height: int) -> None:
        """Dashes along the sides where the board has reached the frame."""
        size, (left, top) = self.size, self.corner(first)
        gap, thickness = size // 10, size // 16
        if width >= FRAME:
            walls = (left - gap - thickness, left + width * size + gap)
            for x, y in product(walls, range(top + gap, top + height * size, size // 2)):
                self.canvas.fill(Ink.GOLD, x, y, thickness, size // 4)
        if height >= FRAME:
            walls = (top - gap - thickness, top + height * size + gap)
            for y, x in product(walls, range(left + gap, left + width * size, size // 2)):
                self.canvas.fill(Ink.GOLD, x, y, size // 4, thickness)

    def outline(self, area: Area) -> None:
        size, cells, owner = self.size, set(area.cells), area.owner
        ink = _UNOWNED_INKS[area.material] if owner is None else art.SEAT_INKS[owner]
        thickness = size // (16 if owner is None else 9)
        start_and_length = {-1: (0, thickness), 0: (0, size), 1: (size - thickness, thickness)}
        for x, y in cells:
            left, top = self.corner((x, y))
            # The diagonal steps fill the inner corners.
            for across, down in _DIRECTIONS:
                if (x + across, y + down) not in cells:
                    (dx, width), (dy, height) = start_and_length[across], start_and_length[down]
                    self.canvas.fill(ink, left + dx, top + dy, width, height)

    def plaque(self, area: Area, barred: set[Cell], busy: set[Cell], unit: str) -> None:
        """Across two of the area's tiles, if two are free: clear of markers, and flat if it can."""
        cells = set(area.cells) - barred
        pairs = [
            ((x, y), other)
            for x, y in area.cells
            for other in ((x + 1, y), (x, y + 1))
            if {(x, y), other} <= cells
        ]
        if not pairs:
            return
        first, second = min(pairs, key=lambda p: (len(busy.intersection(p)), p[0][0] == p[1][0]))
        upright, size = first[0] == second[0], self.size
        sprite = art.plaque(area.size, area.points, size, upright=upright, unit=unit)
        (width, height), (left, top) = sprite.image.size, self.corner(second)
        if upright:
            self.canvas.stamp(sprite, left + (size - width) // 2, top - height // 2)
        else:
            self.canvas.stamp(sprite, left - width // 2, top + size - height)


def draw_board(sketch: Sketch) -> bytes:
    board = sketch.board
    tiles, labels = board.tiles(), dict(sketch.labels)
    taken = {*tiles, *labels}
    painting = _Painting({*taken, *sketch.frame}, has_treeline=sketch.has_scenery)
    size = painting.size
    if sketch.has_scenery:
        painting.forest(taken)
    for cell, letter in tiles.items():
        painting.stamp(art.tile(letter, size), cell)
    if sketch.fenced:
        painting.fence((board.left, board.top), board.width, board.height)
    for area in sketch.areas:
        painting.outline(area)
    for cell in sketch.spotlit:
        painting.stamp(art.spotlight(size), cell)
    for seat, cell in sketch.trails:
        painting.stamp(art.trail(seat, size), cell)
    marked, barred = {marker.cell for marker in sketch.markers}, {*labels, *sketch.uncovered}
    for area in sketch.areas:
        painting.plaque(area, barred, marked, sketch.unit)
    for marker in sketch.markers:
        painting.stamp(art.marker(marker.seat, size, face_up=marker.face_up), marker.cell)
    for cell, text in labels.items():
        sprite = art.label(text, size, on_tile=board.at(cell) != EMPTY, lit=cell in sketch.lit)
        painting.stamp(sprite, cell)
    return encode(painting.canvas.image)


_STRIP_COLUMNS = 16
"""A wider code block wraps on a phone, so a wide board is cut into strips."""

_OFFERED, _SPOTLIT, _FLIPPED = "?", "*", "'"


def _column_name(board: Board, x: int) -> str:
    lap, letter = divmod(x - board.left + 1, len(ascii_lowercase))
    return ascii_lowercase[lap - 1 : lap] + ascii_lowercase[letter]


def _row_number(board: Board, y: int) -> int:
    return y - board.top + 2


def cell_name(board: Board, cell: Cell) -> str:
    """Such as c4. The empty cells around the board have names too, starting from a1."""
    return f"{_column_name(board, cell[0])}{_row_number(board, cell[1])}"


def _strip(board: Board, columns: range, shown: dict[Cell, str]) -> list[str]:
    names = [_column_name(board, x).rjust(2) for x in columns]
    headings = ("   " + " ".join(name[place] for name in names) for place in (0, 1))
    rows = (
        f"{_row_number(board, y):>2} " + "".join(shown.get((x, y), EMPTY).ljust(2) for x in columns)
        for y in sorted({y for x, y in shown if x in columns})
    )
    return [line.rstrip() for line in (*headings, *rows) if line.strip()]


def _grid(sketch: Sketch) -> str:
    board = sketch.board
    suffixes = dict.fromkeys(sketch.spotlit, _SPOTLIT)
    suffixes |= {m.cell: str(m.seat + 1) if m.face_up else _FLIPPED for m in sketch.markers}
    shown = {cell: _OFFERED for cell, _ in sketch.labels}
    shown |= {cell: letter + suffixes.get(cell, "") for cell, letter in board.tiles().items()}
    columns = range(min(x for x, _ in shown), max(x for x, _ in shown) + 1)
    return "\n\n".join(
        "\n".join(_strip(board, columns[start : start + _STRIP_COLUMNS], shown))
        for start in range(0, len(columns), _STRIP_COLUMNS)
    )


def _areas(sketch: Sketch, scene: Scene) -> str:
    return " / ".join(
        scene.text(
            "board.area",
            cell=cell_name(sketch.board, area.cells[0]),
            icon=wording.EMOJI[area.material],
            size=area.size,
            points=area.points,
            owner=wording.SEAT_SIGNS[area.owner]
            if sketch.markers and area.owner is not None
            else "",
        )
        for area in sketch.areas
    )


def text_board(sketch: Sketch, scene: Scene) -> str:
    seats = " ".join(f"{seat + 1}{wording.SEAT_SIGNS[seat]}" for seat in scene.seats)
    return joined(
        f"```\n{_grid(sketch)}\n```",
        _areas(sketch, scene),
        scene.text("board.letters"),
        scene.text("board.markers", seats=seats) if sketch.markers else "",
    )


_ALT_LENGTH = 1024


def _alt_text(sketch: Sketch, scene: Scene) -> str:
    text, board = scene.text, sketch.board
    count = sum(len(row) - row.count(EMPTY) for row in board.rows)
    parts = [text("alt.board", width=board.width, height=board.height, tiles=count)]
    if sketch.labels:
        parts.append(text("alt.offered", count=len(sketch.labels)))
    parts += [
        text(
            "alt.area" if area.owner is None else "alt.owned",
            material=wording.tile_name(area.material, scene),
            size=area.size,
            points=area.points,
            name="" if area.owner is None else scene.label(area.owner),
        )
        for area in sorted(sketch.areas, key=lambda area: -area.points)
    ]
    return clip(" ".join(parts), _ALT_LENGTH)


def with_board(card: Card, sketch: Sketch, scene: Scene) -> Card:
    if scene.pictures:
        sketch = replace(sketch, unit=scene.text("board.unit"))
        return replace(card, picture=Picture(_alt_text(sketch, scene), draw_board, (sketch,)))
    return replace(card, text=joined(card.text, text_board(sketch, scene)))
