"""Boards as people type them, of any size and shape: one row a line, one letter a tile."""

import re
from collections import Counter
from collections.abc import Mapping

from engine.majoris.areas import AREA_SIZE, Modifiers, area_points
from engine.majoris.board import (
    CAT,
    DOUBLE,
    EMPTY,
    MATERIALS,
    PLUS,
    START,
    TILES,
    VALUES,
    Area,
    Cell,
)

LEGEND = "M moth, F mushroom, O ore, C cat, X ×2, P +5, K skull, S start, . empty"

_FULL_WIDTH = 0xFEE0
_LETTERS = {
    typed: letter
    for letter in (*TILES, START, EMPTY)
    for narrow in (letter, letter.lower())
    for typed in (narrow, chr(ord(narrow) + _FULL_WIDTH))
}
_LINE_BREAK = re.compile(r"\r\n|[\n\r\x85\u2028\u2029]")
# Zero-width spaces and byte-order marks come along when text is pasted or files are joined.
_VISIBLE = re.compile(r"(?P<letter>[^\s\u200b\ufeff])")
_CELL = re.compile(rf"(?:^|(?<=\t))(?:[^\S\t]|[\u200b\ufeff])*+{_VISIBLE.pattern}?")


class NotationError(ValueError):
    """The text is no board. The message says where and why."""


def _has_cells(lines: list[str]) -> bool:
    """Whether tabs part the cells, as in a paste from a spreadsheet, and are not just space."""
    rows = [line.split("\t") for line in lines if "\t" in line and _VISIBLE.search(line)]
    return bool(rows) and all(len(_VISIBLE.findall(cell)) < 2 for row in rows for cell in row)


def _row(line: str, number: int, *, has_cells: bool) -> list[str]:
    row = []
    for found in (_CELL if has_cells and "\t" in line else _VISIBLE).finditer(line):
        typed = found["letter"] or EMPTY
        if typed not in _LETTERS:
            raise NotationError(
                f"line {number}, column {found.start('letter') + 1}: unknown letter {typed!r} "
                f"(use {LEGEND})"
            )
        row.append(_LETTERS[typed])
    return row


def parse_tiles(text: str) -> dict[Cell, str]:
    """A board's tiles in reading order. Its first letter is at cell (0, 0)."""
    has_cells = _has_cells(lines := _LINE_BREAK.split(text))
    rows = (_row(line, number, has_cells=has_cells) for number, line in enumerate(lines, 1))
    return {
        (x, y): letter
        for y, row in enumerate(filter(None, rows))
        for x, letter in enumerate(row)
        if letter != EMPTY
    }


def areas_among(tiles: Mapping[Cell, str], modifiers: Modifiers) -> list[Area]:
    """Like `find_areas`, whose bit masks suit only the small boards that play can reach."""
    areas = []
    counted: set[Cell] = set()
    for first, letter in tiles.items():
        if first in counted or letter not in MATERIALS:
            continue
        cells, seen = [first], {first}
        for x, y in cells:
            beside = {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} - seen
            seen |= beside
            cells += [cell for cell in beside if tiles.get(cell) == letter]
        counted.update(cells)
        if len(cells) >= AREA_SIZE:
            touching = Counter(map(tiles.get, seen))
            cats, plus_tiles, doublers = touching[CAT], touching[PLUS], touching[DOUBLE]
            points = area_points(VALUES[letter], len(cells), cats, plus_tiles, doublers, modifiers)
            cells.sort(key=lambda cell: cell[::-1])
            areas.append(Area(letter, tuple(cells), cats, plus_tiles, doublers, points))
    return areas
