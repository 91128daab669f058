"""The buttons for choosing a cell, each labelled with what it would change."""

from collections.abc import Sequence
from itertools import accumulate

from msgspec.structs import replace

from bot.tables.scene import Scene
from bot.ui.screen import Button, Option, Row, Select, Style
from cogs.majoris.draft import Draft
from cogs.majoris.pages import Choice, Page, bearing, in_rows
from cogs.majoris.text_board import cell_name
from cogs.majoris.wording import SEAT_SIGNS
from engine.majoris.impact import Impact
from engine.majoris.model import View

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
