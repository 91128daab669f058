"""The cells on offer: buttons for those that change most, and menus for all the rest."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.screens.scene import Scene
from bot.ui.screen import Button, Option, Row, Select, Style
from cogs.majoris.board_card import cell_name
from cogs.majoris.draft import SKIP_CONFIRMING, Draft, cell_choices, draft_of
from cogs.majoris.wording import SEAT_SIGNS, signed
from engine.majoris import legal
from engine.majoris.board import SKULL, Cell
from engine.majoris.impact import Impact, impacts, ranked_moves
from engine.majoris.legal import open_cells
from engine.majoris.model import View

LETTERED = 3
_MENU_LENGTH = 25
_FEWEST_IN_A_LINE = 3
_ARROWS = "↖↑↗→↘↓↙←"


class Choice(NamedTuple):
    cell: Cell
    draft: Draft
    impact: Impact | None


def bearing(view: View, cell: Cell) -> float:
    """Clockwise from the board's top left, in turns."""
    board = view.table.board
    across = cell[0] - board.left - (board.width - 1) / 2
    down = cell[1] - board.top - (board.height - 1) / 2
    return (math.atan2(across, -down) / math.tau + 1 / 8) % 1


def choices_for(view: View, draft: Draft) -> list[Choice]:
    """In the order of their numbers: those that change something, and then round the board."""
    drafts = cell_choices(view, draft)
    found = impacts(view.table, draft.tile, tuple(drafts), draft.cell)
    return sorted(
        (Choice(cell, leads_to, found.get(cell)) for cell, leads_to in drafts.items()),
        key=lambda c: (not c.impact, c.impact.rank if c.impact else (), bearing(view, c.cell)),
    )


def lettered_moves(view: View) -> list[Choice]:
    """The best of all, and then the best of another tile before a second of the same."""
    firsts: dict[str, Choice] = {}
    others = []
    for move, impact in ranked_moves(view.table, view.hand):
        draft = draft_of(move)
        if draft.cell and impact.points != 0 and impact.swing >= 0:
            choice = Choice(draft.cell, draft, impact)
            if firsts.setdefault(draft.tile, choice) is not choice:
                others.append(choice)
    best = [*firsts.values(), *others][:LETTERED]
    return sorted(best, key=lambda choice: choice.impact.rank if choice.impact else ())


def rows_for_cells(view: View, scene: Scene) -> int:
    """The same for every tile, so that the picture stays where it is for the whole turn."""
    most = max(len(legal.legal_cells(view, tile)) for tile in view.hand)
    if SKULL in view.hand:
        most = max(most, len(open_cells(view.table)))
    # With no confirm step, its switch needs a row on the first screen.
    is_few = most <= _FEWEST_IN_A_LINE + _MENU_LENGTH and not scene.prefers(SKIP_CONFIRMING)
    return 2 if is_few else 3


def _label(name: str, choice: Choice, view: View, scene: Scene) -> str:
    impact, cells = choice.impact, (choice.draft.cell, choice.draft.destination)
    if not scene.pictures:
        named = filter(None, (choice.cell,) if name.isdigit() else cells)
        name = "→".join(cell_name(view.table.board, cell) for cell in named)
    if impact is None:
        return name
    whose = "" if impact.owner in (None, view.seat) else SEAT_SIGNS[impact.owner]
    effect = whose + signed(impact.points) if impact.points else "±0"
    effect = scene.text("button.pair") if impact.points is None else effect
    # Without its colon, 1 −32 would read as a range.
    return f"{name}: {effect}" if name[-1].isdigit() else f"{name} {effect}"


def choice_button(name: str, choice: Choice, view: View, scene: Scene) -> Button:
    """Blue where the player comes out ahead."""
    style: Style = "primary" if choice.impact and choice.impact.swing > 0 else "secondary"
    return Button(_label(name, choice, view, scene), scene.control("pick", choice.draft), style)


def _line_length(choice: Choice, view: View) -> int:
    """How many buttons as wide as this one fit across a phone."""
    if choice.impact is None:
        return 5
    points, owner, _ = choice.impact
    return 4 if owner in (None, view.seat) and points is not None and abs(points) < 100 else 3


def _in_lines(choices: Sequence[Choice], view: View) -> list[list[Choice]]:
    lines: list[list[Choice]] = []
    for choice in choices:
        if lines and len(lines[-1]) < min(_line_length(c, view) for c in (*lines[-1], choice)):
            lines[-1].append(choice)
        else:
            lines.append([choice])
    return lines


def _menu(options: Sequence[Option], index: int, scene: Scene) -> Select:
    first, last = (option.label.partition(":")[0] for option in (options[0], options[-1]))
    key = "button.cells" if scene.pictures and last.isdigit() else "button.other_cells"
    placeholder = scene.text(key, first=first, last=last)
    return Select(scene.control("pick", f"menu{index}"), placeholder, tuple(options))


def cell_rows(view: View, draft: Draft, choices: Sequence[Choice], scene: Scene) -> tuple[Row, ...]:
    """As many buttons as leave room for menus of every other cell."""
    names = {choice: str(number) for number, choice in enumerate(choices, 1)}
    room = rows_for_cells(view, scene)
    lines = _in_lines(choices, view)[:room]
    while lines and len(choices) - sum(map(len, lines)) > (room - len(lines)) * _MENU_LENGTH:
        lines.pop()
    options = [
        Option(
            _label(names[choice], choice, view, scene),
            str(choice.draft),
            _ARROWS[round(bearing(view, choice.cell) * 8) % 8] + "\ufe0e",
        )
        for choice in choices[sum(map(len, lines)) :]
    ]
    if len(options) > room * _MENU_LENGTH:
        # Only a board that is laid out in a line has so many.
        length = room * _MENU_LENGTH - 1
        page = draft.page % math.ceil(len(options) / length)
        more = Option(scene.text("button.more_cells"), str(replace(draft, page=page + 1)))
        options = [*options[min(page * length, len(options) - length) :][:length], more]
    return (
        *(tuple(choice_button(names[each], each, view, scene) for each in line) for line in lines),
        *(
            _menu(options[start : start + _MENU_LENGTH], start, scene)
            for start in range(0, len(options), _MENU_LENGTH)
        ),
    )
