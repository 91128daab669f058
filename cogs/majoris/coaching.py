"""Hints, and the guided game's explanations."""

from collections.abc import Sequence
from string import ascii_uppercase

from msgspec.structs import replace

from bot.screens.presenter import Show
from bot.screens.scene import Scene
from bot.ui.markup import joined
from bot.ui.screen import Select
from cogs.majoris import narration, wording
from cogs.majoris.board_card import cell_name
from cogs.majoris.draft import Draft, Stage, Suggestions, draft_of
from cogs.majoris.turn import current_draft, effect_of, question_for
from engine.majoris import lesson
from engine.majoris.areas import BASE_TILES
from engine.majoris.board import MATERIALS, NAMES, SKULL, Area
from engine.majoris.facts import GameScored, Placed
from engine.majoris.hints import Hint
from engine.majoris.model import Scrap, View


def _steps(move: Draft) -> list[Draft]:
    """The drafts on the way to a move, the whole of it first."""
    return list(dict.fromkeys((move, Draft(move.tile, move.cell), Draft(move.tile))))


def next_tap(view: View, scene: Scene, move: Draft) -> str:
    """The control's label. Empty if the player has begun another move."""
    steps = _steps(move)
    if current := current_draft(view, scene):
        if (draft := replace(current[0], page=0)) not in steps:
            return ""
        steps = steps[: steps.index(draft)]
    labels: dict[str, str] = {}
    for row in question_for(view, scene).rows:
        if isinstance(row, Select):
            labels |= {
                scene.control("pick", option.value): f"{row.placeholder} › {option.label}"
                for option in row.options
            }
        else:
            labels |= {button.id: button.label for button in row}
    wanted = [scene.control("play", move), *(scene.control("pick", step) for step in steps)]
    return next((labels[control] for control in wanted if control in labels), "")


_OPENING_TOPICS = ("areas", "cats", "ore", "specials", "cap")
_CLOSING_TOPICS = {-2: "ownership", -1: "last_tiles", 0: "markers", 1: "marking_last"}
"""By the player's own turns, counted from their first in the end phase."""


def reason_of(hint: Hint, scene: Scene) -> str:
    text = scene.text
    rival = "" if hint.rival is None else wording.SEAT_SIGNS[hint.rival]
    reason = text(
        f"hint.{hint.reason}",
        icon=wording.icons(hint.material or ""),
        size=hint.size,
        points=hint.points,
        whose=text("hint.rivals", sign=rival) if rival else text("hint.nobodys"),
        tiles=wording.icons(hint.tiles),
    )
    costs = text("comma").join(
        text("hint.rival_gains", sign=wording.SEAT_SIGNS[seat], points=gain)
        if gain > 0
        else text("hint.own_loss", points=-gain)
        for seat, gain in hint.costs
    )
    return reason + (costs and text("hint.costs", costs=costs))


def _tiles_of(draft: Draft, scene: Scene) -> str:
    paid = draft.discard and scene.text("hint.discard", icon=wording.icons(draft.discard))
    return wording.icons(draft.tile) + (paid or "")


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
        move, reason = _tiles_of(draft, scene), reason_of(hint, scene)
        lines.append(text("hint.line", letter=letter + where, move=move, reason=reason))
        drafts.append(draft)
    return Show(Suggestions(tuple(drafts)), joined(*lines))


def _topics(view: View) -> list[str]:
    """The rules that this turn explains. Each comes once in a game."""
    table, seats = view.table, view.table.rules.seats
    turn = table.moves // seats
    topics = list(_OPENING_TOPICS[turn : turn + 1]) if table.phase == "main" else []
    topics += ["letters"] * (turn == 0)
    if view.seat in table.end_order:
        first = lesson.moves_before_the_end_phase(table) + table.end_order.index(view.seat)
        turns, is_out_of_step = divmod(table.moves - first, seats)
        if turns in _CLOSING_TOPICS and not is_out_of_step:
            topics.append(_CLOSING_TOPICS[turns])
    return topics


def _rule(key: str, view: View, scene: Scene) -> str:
    return scene.text(f"guide.{key}", each=scene.text(f"guide.each.{view.table.rules.modifiers}"))


def _outcome(view: View, draft: Draft, scene: Scene) -> str:
    """What the board shows of a move that waits to be confirmed."""
    text, effect = scene.text, effect_of(view, draft)
    if draft.tile == SKULL and draft.destination is None:
        return text("guide.cancelled")
    for change in effect.changes:
        shift = change.summary()
        if view.seat in shift.new_owners and (lost := {*shift.old_owners} - {*shift.new_owners}):
            return text("guide.flipping", signs=wording.signs(sorted(lost)))
    areas = [area for change in effect.changes for area in change.after]
    if not areas:
        return ""
    area = max(areas, key=lambda each: each.points)
    working = narration.working(area, view.table.rules.modifiers)
    return text("guide.working", working=working, points=area.points)


def _mid_move(view: View, scene: Scene, draft: Draft, stage: Stage, tap: str) -> str:
    text = scene.text
    if not tap:
        return joined(_rule(f"tile.{NAMES[draft.tile]}", view, scene), text("guide.own_way"))
    if stage == "confirm":
        note = _outcome(view, draft, scene)
    elif stage == "discard" and view.table.phase == "end":
        note = text("guide.passing_on")
    else:
        note = text(f"guide.{stage}") if stage != "cell" else ""
    return joined(note, text("guide.tap", button=tap))


def guide(view: View, scene: Scene) -> str:
    """This turn's rules, then a move with its reason and the button that leads to it."""
    if not view.on_turn or (scene.step and not isinstance(scene.step, Draft)):
        return ""
    text, hint = scene.text, lesson.advice(view)
    if isinstance(hint.move, Scrap):
        return text("guide.scrap", button=wording.tile_name(hint.move.tile, scene))
    advised = draft_of(hint.move)
    tap = next_tap(view, scene, advised)
    if current := current_draft(view, scene):
        return _mid_move(view, scene, *current, tap)
    saved = lesson.saved_for_later(view, hint)
    advice = text(
        "guide.advice",
        move=wording.icons(advised.tile),
        reason=reason_of(hint, scene),
        saving=text("guide.saving", icon=wording.icons(saved)) if saved else "",
        button=tap,
    )
    return joined(*(_rule(topic, view, scene) for topic in _topics(view)), advice)


def _areas(areas: list[Area], scene: Scene) -> str:
    return scene.text("and").join(
        scene.text("debrief.area", icon=wording.EMOJI[area.material], points=area.points)
        for area in sorted(areas, key=lambda area: -area.points)
    )


def _seat(result: GameScored, seat: int, scene: Scene) -> str:
    text, name = scene.text, wording.player(seat, scene)
    owned = [area for area in result.areas if area.owner == seat]
    key = "debrief.marked_last" if owned else "debrief.no_area"
    line = text(key, name=name, areas=_areas(owned, scene))
    if penalty := result.scores[seat].penalty:
        line += text("debrief.penalty", tiles=wording.icons(result.hands[seat]), points=penalty)
    return line


def _unmarked(view: View, result: GameScored, scene: Scene) -> str:
    """The latest tile that joined a rival's area after its player's markers had run out."""
    for move in reversed(view.table.recent):
        if isinstance(move, Placed) and move.tile in MATERIALS and not move.marked:
            owners = {area.owner for area in result.areas if move.cell in area.cells}
            if owners - {None, move.seat} and not view.table.markers_left[move.seat]:
                name = wording.player(move.seat, scene)
                return scene.text("debrief.unmarked", name=name, icon=wording.EMOJI[move.tile])
    return ""


def debrief(view: View, scene: Scene) -> str:
    result, text = view.table.result, scene.text
    if result is None:
        return ""
    points = [score.points for score in result.scores]
    unowned = [area for area in result.areas if area.owner is None]
    capped = [area for area in result.areas if area.owner is not None and area.size > BASE_TILES]
    return joined(
        *(_seat(result, seat, scene) for seat in sorted(scene.seats, key=lambda s: -points[s])),
        _unmarked(view, result, scene),
        *(text("debrief.capped", icon=wording.EMOJI[a.material], size=a.size) for a in capped[:1]),
        text("debrief.unowned", areas=_areas(unowned, scene)) if unowned else "",
        text("debrief.tied") if points.count(max(points)) > 1 else "",
        text("debrief.next"),
    )
