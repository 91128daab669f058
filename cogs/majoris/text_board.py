"""The board in letters, for channels where the bot may not attach files."""

from string import ascii_lowercase

from bot.tables.scene import Scene
from cogs.majoris import wording
from cogs.majoris.sketch import Sketch
from engine.majoris.board import EMPTY, Board, Cell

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
    return wording.lines(
        f"```\n{_grid(sketch)}\n```",
        _areas(sketch, scene),
        scene.text("board.letters"),
        scene.text("board.markers", seats=seats) if sketch.markers else "",
    )
