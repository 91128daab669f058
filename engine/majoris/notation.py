"""Boards as people type them: one row a line, one letter a tile."""

import re

from engine.majoris.board import EMPTY, START, TILES, Board

# Also keeps the points printable: each ×2 that touches an area adds a binary digit to them.
MAX_SIDE = 100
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
_VISIBLE = re.compile(r"[^\s\u200b\ufeff]")


class NotationError(ValueError):
    """The text is no board. The message says where and why."""


def _row(line: str, number: int) -> str:
    row = ""
    for found in _VISIBLE.finditer(line):
        typed = found.group()
        if typed not in _LETTERS:
            raise NotationError(
                f"line {number}, column {found.start() + 1}: unknown letter {typed!r} "
                f"(use {LEGEND})"
            )
        if len(row) == MAX_SIDE:
            raise NotationError(f"line {number}: a board has at most {MAX_SIDE} columns")
        row += _LETTERS[typed]
    return row


def parse_board(text: str) -> Board:
    """Read a board whose first letter is at cell (0, 0). It need not be one that play can reach."""
    rows: list[str] = []
    for number, line in enumerate(_LINE_BREAK.split(text), 1):
        if line and (row := _row(line, number)):
            if len(rows) == MAX_SIDE:
                raise NotationError(f"line {number}: a board has at most {MAX_SIDE} rows")
            rows.append(row)
    width = max(map(len, rows), default=0)
    return Board(tuple(row.ljust(width, EMPTY) for row in rows) or (EMPTY,))
