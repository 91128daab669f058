"""The controls for choosing a cell: buttons while they fit, then menus, then pages of menus."""

from msgspec.structs import replace

from bot.tables.scene import Scene
from bot.ui.screen import Button, Option, Row, Select, button_rows
from cogs.majoris.draft import Draft
from cogs.majoris.text_board import cell_name
from cogs.majoris.wording import EMOJI
from engine.majoris.board import EMPTY, Board, Cell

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
