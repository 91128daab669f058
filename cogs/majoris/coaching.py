"""Hints, and the guided game's explanations."""

from collections.abc import Sequence
from string import ascii_uppercase

from bot.tables.presenter import Show
from bot.tables.scene import Scene
from cogs.majoris import wording
from cogs.majoris.draft import Suggestions, draft_of
from cogs.majoris.text_board import cell_name
from cogs.majoris.turn import current_draft
from engine.majoris import legal
from engine.majoris.board import NAMES
from engine.majoris.hints import Hint
from engine.majoris.model import Scrap, View

_LESSONS = ("goal", "values", "modifiers", "ownership")
_TURNS_OF_NOTICE = 3
"""How many of the player's own turns before the end phase the guide starts to explain it."""


def present_hints(hints: Sequence[Hint], view: View, scene: Scene) -> Show:
    text, drafts, lines = scene.text, [], []
    for letter, hint in zip(ascii_uppercase, hints, strict=False):
        if isinstance(hint.move, Scrap):
            return Show(notice=text("hint.no_move", tile=wording.tile(hint.move.tile, scene)))
        draft = draft_of(hint.move)
        cells = filter(None, (draft.cell, draft.destination))
        where = (
            "" if scene.pictures else " " + "→".join(cell_name(view.table.board, c) for c in cells)
        )
        reason = text(
            "hint.breaks_area" if hint.material and not hint.size else f"hint.{hint.reason}",
            icon=wording.icons(hint.material or ""),
            size=hint.size,
            points=hint.points,
        )
        move = wording.icons(draft.tile)
        if draft.discard:
            move += text("hint.discard", icon=wording.icons(draft.discard))
        lines.append(text("hint.line", letter=letter + where, move=move, reason=reason))
        drafts.append(draft)
    return Show(Suggestions(tuple(drafts)), wording.lines(*lines))


def _guide_key(view: View, scene: Scene) -> str:
    table = view.table
    seats, is_ending = table.rules.seats, table.phase == "end"
    if not view.on_turn:
        return "watch_markers" if is_ending else "watch"
    if not legal.playable_tiles(view):
        return "scrap"
    if current := current_draft(view, scene):
        draft, stage = current
        return f"cell.{NAMES[draft.tile]}" if stage == "cell" else stage
    if is_ending:
        return "markers" if len(view.hand) > 2 else "last_tiles"
    if view.deck <= _TURNS_OF_NOTICE * seats:
        return "end_is_near"
    own_turns = table.moves // seats
    return _LESSONS[own_turns] if own_turns < len(_LESSONS) else "carry_on"


def guide(view: View, scene: Scene) -> str:
    if view.table.result is not None or isinstance(scene.step, Suggestions):
        return ""
    return scene.text(f"guide.{_guide_key(view, scene)}")
