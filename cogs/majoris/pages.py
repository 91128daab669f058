"""The cells on offer, in pages of buttons: those that change most first, then round the board."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from bot.screens.scene import Scene
from bot.ui.screen import Button, Option, Row, Select, Style
from cogs.majoris.board_card import cell_name
from cogs.majoris.draft import Draft, cell_choices
from cogs.majoris.sketch import fits_in_window
from cogs.majoris.wording import SEAT_SIGNS
from engine.majoris import legal
from engine.majoris.board import SKULL, Cell
from engine.majoris.model import View
from engine.majoris.preview import Impact, impacts

ROWS_OF_A_PAGE = 2
"""More would push the board off a phone's screen."""

SHORTCUTS = 3


class Choice(NamedTuple):
    cell: Cell
    draft: Draft
    impact: Impact | None


Page = tuple[Choice, ...]


def bearing(view: View, cell: Cell) -> float:
    """Clockwise from the board's top left, in turns."""
    board = view.table.board
    across = cell[0] - board.left - (board.width - 1) / 2
    down = cell[1] - board.top - (board.height - 1) / 2
    return (math.atan2(across, -down) / math.tau + 1 / 8) % 1


def _interest(view: View, choice: Choice) -> tuple[int, float]:
    """Lowest first: own gains, then owned areas, other areas, pairs, and the rest."""
    if choice.impact is None:
        return 4, bearing(view, choice.cell)
    points, owner = choice.impact
    if points is None:
        return 3, bearing(view, choice.cell)
    is_own_gain = owner == view.seat and points > 0
    return 0 if is_own_gain else 2 if owner is None else 1, -abs(points)


def _choices(view: View, draft: Draft) -> list[Choice]:
    drafts = cell_choices(view, draft)
    found = impacts(view.table, draft.tile, tuple(drafts), draft.cell)
    return [Choice(cell, leads_to, found.get(cell)) for cell, leads_to in drafts.items()]


def _row_length(choice: Choice, view: View) -> int:
    """How many buttons as wide as this one fit across a phone."""
    if choice.impact is None:
        return 5
    return 4 if choice.impact.owner in (None, view.seat) else 3


def in_rows(page: Page, view: View) -> list[Page]:
    rows: list[Page] = []
    for choice in page:
        if rows and len(rows[-1]) < min(_row_length(each, view) for each in (*rows[-1], choice)):
            rows[-1] += (choice,)
        else:
            rows.append((choice,))
    return rows


def _first_page(view: View, ranked: list[Choice], rows: int) -> Page:
    """The leading choices that one picture can show at a readable size."""
    page: Page = ()
    for choice in ranked:
        longer = (*page, choice)
        if len(in_rows(longer, view)) > rows:
            break
        if fits_in_window([each.cell for each in longer]):
            page = longer
    return page


def pages_of(view: View, draft: Draft) -> tuple[Page, ...]:
    """Cells are numbered through the pages from 1."""
    ranked = sorted(_choices(view, draft), key=lambda choice: _interest(view, choice))
    # A lone page can use the row that would turn the pages.
    if len(lone := _first_page(view, ranked, ROWS_OF_A_PAGE + 1)) == len(ranked):
        return (lone,)
    pages = []
    while ranked:
        pages.append(_first_page(view, ranked, ROWS_OF_A_PAGE))
        ranked = [choice for choice in ranked if choice not in pages[-1]]
    return tuple(pages)


def shortcuts(view: View) -> Page:
    """The moves that change most: one for each tile, before a second for any."""
    ranked: list[tuple[int, Choice]] = []
    for tile in legal.playable_tiles(view):
        # A skull takes a second cell, so its first says too little.
        choices = [] if tile == SKULL else _choices(view, Draft(tile))
        distinct = {choice.impact: choice for choice in reversed(choices) if choice.impact}
        ranked += enumerate(sorted(distinct.values(), key=lambda choice: _interest(view, choice)))
    ranked.sort(key=lambda entry: (entry[0], _interest(view, entry[1])))
    return _first_page(view, [choice for _, choice in ranked], 1)[:SHORTCUTS]


_MOST_PAGE_BUTTONS = 3
_MENU_LENGTH = 25
_ARROWS = "↖↑↗→↘↓↙←"


def _effect(impact: Impact, view: View, scene: Scene) -> str:
    if impact.points is None:
        return scene.text("button.pair")
    points = f"{impact.points:+}".replace("-", "−") if impact.points else "±0"
    return points if impact.owner in (None, view.seat) else SEAT_SIGNS[impact.owner] + points


def choice_button(name: str, choice: Choice, view: View, scene: Scene) -> Button:
    """Blue where the points that it moves are the player's own."""
    name = name if scene.pictures else cell_name(view.table.board, choice.cell)
    control = scene.control("pick", choice.draft)
    if choice.impact is None:
        return Button(name, control)
    style: Style = "primary" if choice.impact.owner == view.seat else "secondary"
    return Button(f"{name} {_effect(choice.impact, view, scene)}", control, style)


def _page_label(page: Page, first: int, view: View, scene: Scene) -> str:
    if not scene.pictures:
        return f"{cell_name(view.table.board, page[0].cell)}…"
    numbers = f"{first}–{first + len(page) - 1}" if len(page) > 1 else str(first)
    if page[0].impact:
        return f"★{numbers}"
    return _ARROWS[round(bearing(view, page[len(page) // 2].cell) * 8) % 8] + "\ufe0e" + numbers


def cell_buttons(view: View, draft: Draft, pages: Sequence[Page], scene: Scene) -> tuple[Row, ...]:
    """The rows of the draft's page, and one that turns to the others."""
    current = draft.page % len(pages)
    firsts = list(accumulate(map(len, pages), initial=1))
    names = {choice: str(number) for number, choice in enumerate(pages[current], firsts[current])}
    rows = [
        tuple(choice_button(names[choice], choice, view, scene) for choice in row)
        for row in in_rows(pages[current], view)
    ]
    others = [(current + step) % len(pages) for step in range(1, len(pages))][:_MENU_LENGTH]
    turns = [
        (_page_label(pages[page], firsts[page], view, scene), str(replace(draft, page=page)))
        for page in sorted(others)
    ]
    if len(turns) > _MOST_PAGE_BUTTONS:
        options = tuple(Option(*turn) for turn in turns)
        return (
            *rows,
            Select(scene.control("page", "menu"), scene.text("button.other_cells"), options),
        )
    buttons = tuple(Button(label, scene.control("page", code)) for label, code in turns)
    return (*rows, buttons) if buttons else tuple(rows)
