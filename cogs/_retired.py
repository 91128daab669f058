"""Released code of the cogs that the bot no longer uses. `bot/_old_names.py` leads here."""

from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.refusals import RefusedError
from bot.tables.scene import PanelStep, Scene
from bot.ui.screen import Button, Option, Row, Select, button_rows
from cogs.mahjong import steps
from cogs.majoris.draft import Draft, Suggestions, read_draft
from cogs.majoris.text_board import cell_name
from cogs.majoris.wording import EMOJI
from cogs.tanen.screens import WhichReading
from engine.majoris.board import EMPTY, Board, Cell

READINGS_STEP = "readings"
HINTS_STEP = "hints "


def typed_step(step: str, arguments: dict[str, Any]) -> PanelStep | str:
    """One of the three games' steps, from the text in which it was once kept."""
    game = arguments["_table"].game
    with suppress(RefusedError, ValueError):
        if game == "tanen" and step.startswith(READINGS_STEP):
            _, spelling, *readings = step.split("\t")
            return WhichReading(spelling, tuple(readings))
        if game == "mahjong":
            decoded: PanelStep = msgspec.json.decode(step, type=steps.Step)
            return decoded
        if game == "majoris" and step.startswith(HINTS_STEP):
            return Suggestions(tuple(map(read_draft, step.split()[1:])))
        if game == "majoris":
            return read_draft(step)
    return step


def numbered(seat: int, scene: Scene) -> str:
    """A mahjong player's name, after the number that stood for it in pictures."""
    return f"{'①②③④'[seat]} {scene.name(seat)}"


_ROWS = 4
"""One of a message's five rows is kept for the hand."""

_MOST_BUTTONS = 5 * _ROWS
_MENU_LENGTH = 25
_PAGE_LENGTH = _MENU_LENGTH * _ROWS
_SIDES = (("←", -1, 0), ("↑", 0, -1), ("↓", 0, 1), ("→", 1, 0))


def _surroundings(board: Board, cell: Cell) -> str:
    """The tile in a cell, or else those beside it, to check a number against the picture."""
    if board.at(cell) != EMPTY:
        return EMOJI[board.at(cell)]
    beside = ((arrow, board.at((cell[0] + x, cell[1] + y))) for arrow, x, y in _SIDES)
    return " ".join(arrow + EMOJI[letter] for arrow, letter in beside if letter != EMPTY)


def cell_rows(
    board: Board, draft: Draft, choices: dict[Cell, Draft], scene: Scene
) -> tuple[tuple[Row, ...], tuple[Button, ...]]:
    """The rows that offer these cells, and the button that turns the page if there are more."""
    named = [
        (str(number) if scene.pictures else cell_name(board, cell), cell)
        for number, cell in enumerate(choices, 1)
    ]
    if len(named) <= _MOST_BUTTONS:
        buttons = (Button(name, scene.control("pick", choices[cell])) for name, cell in named)
        return button_rows(buttons), ()

    def menu(part: list[tuple[str, Cell]]) -> Select:
        options = tuple(
            Option(f"{name}　{_surroundings(board, cell)}", str(choices[cell]))
            for name, cell in part
        )
        title = scene.text("button.cells", first=part[0][0], last=part[-1][0])
        return Select(scene.control("pick", f"from {part[0][0]}"), title, options)

    pages = [named[start : start + _PAGE_LENGTH] for start in range(0, len(named), _PAGE_LENGTH)]
    page, following = pages[draft.page % len(pages)], (draft.page + 1) % len(pages)
    menus = tuple(menu(page[n : n + _MENU_LENGTH]) for n in range(0, len(page), _MENU_LENGTH))
    if len(pages) == 1:
        return menus, ()
    title = scene.text("button.cells", first=pages[following][0][0], last=pages[following][-1][0])
    return menus, (Button(title, scene.control("page", replace(draft, page=following))),)
