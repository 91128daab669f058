"""What the player on turn is asked at each tap: a board, a question and its controls."""

from collections.abc import Sequence
from contextlib import suppress
from string import ascii_uppercase
from typing import NamedTuple

from msgspec.structs import replace

from bot.screens.presenter import Rows, Shared
from bot.screens.scene import Scene
from bot.ui.markup import joined
from bot.ui.screen import Button, Row
from cogs.majoris import wording
from cogs.majoris.choices import (
    cell_rows,
    choice_button,
    choices_for,
    lettered_moves,
    rows_for_cells,
)
from cogs.majoris.draft import (
    SKIP_CONFIRMING,
    Draft,
    Stage,
    Suggestions,
    last_cell_question,
    refused,
    stage_of,
    why_unplayable,
)
from cogs.majoris.sketch import Sketch, numbered, room_to_play, sketch_of
from engine.game import Refusal, RefusedError
from engine.majoris import legal
from engine.majoris.board import CAT, ORE, SKULL, Cell, Tile
from engine.majoris.model import View
from engine.majoris.preview import Preview, preview

_ROW = 21
"""The characters that fit beside three emoji, across a phone."""


class Question(NamedTuple):
    sketch: Sketch
    text: str
    rows: tuple[Row, ...] = ()
    note: str = ""
    """Small print, for the line that has the clock."""
    is_long: bool = False
    """Then it needs the room of the rows that would only keep the picture in its place."""


def current_draft(view: View, scene: Scene) -> tuple[Draft, Stage] | None:
    """The draft on the player's panel, unless there is none or play has overtaken it."""
    if isinstance(scene.step, Draft):
        with suppress(RefusedError):
            return scene.step, stage_of(view, scene.step)
    return None


def effect_of(view: View, draft: Draft) -> Preview:
    effect = preview(view, draft.move())
    if isinstance(effect, Refusal):
        raise refused(effect)
    return effect


def confirming_switch(scene: Scene) -> Button:
    is_off = scene.prefers(SKIP_CONFIRMING)
    return Button(
        scene.text("button.confirming_off" if is_off else "button.confirming_on"),
        scene.control("confirming", "on" if is_off else "off", prompt_id=0),
    )


def _tile_button(tile: Tile, control: str, scene: Scene) -> Button:
    return Button(wording.tile_name(tile, scene), control, emoji=wording.EMOJI[tile])


def _copies(count: int, scene: Scene) -> str:
    return scene.text("button.copies", count=count) if count > 1 else ""


def hand_row(view: View, scene: Scene, chosen: Tile | None = None) -> tuple[Button, ...]:
    """A button for each kind of tile. The chosen one is lit, and puts the tile back."""
    playable = legal.playable_tiles(view)
    return tuple(
        replace(
            _tile_button(tile, scene.control("cancel" if tile == chosen else "pick", tile), scene),
            label=wording.tile_name(tile, scene) + _copies(view.hand.count(tile), scene),
            style="primary" if chosen in (None, tile) else "secondary",
            disabled=tile not in playable,
        )
        for tile in dict.fromkeys(view.hand)
    )


def _ask_for_tile(view: View, scene: Scene) -> Question:
    text, sketch, playable = scene.text, sketch_of(view.table), legal.playable_tiles(view)
    kinds = dict.fromkeys(view.hand)
    reasons = [
        "-# " + text(f"refusal.{why_unplayable(view, tile)}")
        for tile in kinds
        if tile not in playable
    ]
    return Question(sketch, joined(text("ask.tile"), *reasons))


def _lettered(question: Question, moves: Sequence[Draft], buttons: Row) -> Question:
    """Mark each move's cells with its letter, and give it a button."""
    labels: dict[Cell, str] = {}
    for letter, draft in zip(ascii_uppercase, moves, strict=False):
        for cell in filter(None, (draft.cell, draft.destination)):
            labels[cell] = labels.get(cell, "") + letter
    sketch = replace(question.sketch, labels=tuple(labels.items()), lit=tuple(labels))
    return question._replace(sketch=sketch, rows=(buttons,))


def _with_best_moves(question: Question, view: View, scene: Scene) -> Question:
    choices = lettered_moves(view)
    buttons = tuple(
        replace(choice_button(letter, choice, view, scene), emoji=wording.EMOJI[choice.draft.tile])
        for letter, choice in zip(ascii_uppercase, choices, strict=False)
    )
    # A row that wrapped would push the picture up.
    if sum(len(b.label) + any(s in b.label for s in wording.SEAT_SIGNS) for b in buttons) > _ROW:
        choices, buttons = choices[:-1], buttons[:-1]
    none = Button(scene.text("button.nothing_lettered"), scene.control("none"), disabled=True)
    return _lettered(question, [choice.draft for choice in choices], buttons or (none,))


def _ask_for_cell(view: View, scene: Scene, draft: Draft, stage: Stage) -> Question:
    text, choices, moving = scene.text, choices_for(view, draft), str(draft.tile)
    sketch = replace(
        sketch_of(view.table),
        labels=numbered(choice.cell for choice in choices),
        lit=tuple(choice.cell for choice in choices if choice.impact),
    )
    if draft.cell is not None:
        moving = view.table.board.at(draft.cell)
        sketch = replace(sketch, spotlit=(draft.cell,), uncovered=(draft.cell,))
    is_free_ore = draft.tile == ORE and legal.discard_comes_back(view)
    question = joined(
        text(f"ask.{stage}", tile=wording.EMOJI[moving]),
        text("effect.comes_back") if is_free_ore else "",
    )
    note = "" if scene.pictures else text("ask.by_name")
    return Question(sketch, question, cell_rows(view, draft, choices, scene), note)


def _previewed(effect: Preview) -> Sketch:
    sketch = sketch_of(effect.table)
    return replace(sketch, uncovered=sketch.spotlit)


def _back_button(view: View, scene: Scene, draft: Draft) -> Button:
    has_chosen_discard = draft.discard and len(legal.discard_choices(view)) > 1
    earlier = (
        replace(draft, discard=None) if has_chosen_discard else last_cell_question(view, draft)
    )
    return Button(scene.text("button.back"), scene.control("back", earlier))


def _ask_for_discard(view: View, scene: Scene, draft: Draft) -> Question:
    text, drafts = scene.text, {t: replace(draft, discard=t) for t in legal.discard_choices(view)}
    # The board ends up the same whichever tile pays.
    effect = effect_of(view, next(iter(drafts.values())))
    question = joined(
        text("ask.discard"),
        text(
            "effect.comes_back" if effect.discard_comes_back else f"ask.discard_{view.table.phase}"
        ),
        wording.on_areas(effect, scene),
        wording.on_marker(view, effect, scene),
    )
    # This step shows the move on the board, so choosing what pays also confirms it.
    buttons = (
        Button(
            text("button.pay", tile=wording.EMOJI[tile]),
            scene.control("pick" if is_risky else "play", paid),
            "primary" if is_risky else "success",
        )
        for tile, paid in drafts.items()
        for is_risky in [effect_of(view, paid).stranding_avoidable]
    )
    rows = ((*buttons, _back_button(view, scene, draft)),)
    return Question(_previewed(effect), question, rows)


def _describe(view: View, draft: Draft, scene: Scene) -> str:
    """A whole move, as a question."""
    if draft.tile == SKULL and draft.cell:
        taken = view.table.board.at(draft.cell)
        return scene.text("move.cover" if taken == CAT else "move.shift", tile=wording.EMOJI[taken])
    return scene.text(
        "move.pay" if draft.discard else "move.place",
        tile=wording.EMOJI[draft.tile],
        discard=wording.icons(draft.discard or ""),
    )


def _is_wordy(effect: Preview) -> bool:
    return bool(effect.stranded) or effect.wastes_last_marker or len(effect.changes) > 2


def _ask_to_confirm(view: View, scene: Scene, draft: Draft) -> Question:
    text, effect = scene.text, effect_of(view, draft)
    question = joined(
        f"**{_describe(view, draft, scene)}**",
        wording.on_areas(effect, scene),
        wording.on_hand(view, effect, scene),
    )
    label = text("button.confirm_anyway" if effect.deserves_a_warning else "button.confirm")
    confirm = Button(label, scene.control("play", draft), "success")
    buttons = (confirm, _back_button(view, scene, draft))
    return Question(_previewed(effect), question, (buttons,), is_long=_is_wordy(effect))


def _with_hints(question: Question, hints: Suggestions, scene: Scene) -> Question:
    buttons = tuple(
        Button(letter, scene.control("look", draft), "success", wording.EMOJI[draft.tile])
        for letter, draft in zip(ascii_uppercase, hints.drafts, strict=False)
    )
    return _lettered(question, hints.drafts, buttons)._replace(is_long=True)


def _asked(view: View, scene: Scene) -> Question:
    if isinstance(scene.step, Suggestions):
        return _with_hints(_ask_for_tile(view, scene), scene.step, scene)
    match current_draft(view, scene):
        case (draft, "confirm"):
            return _ask_to_confirm(view, scene, draft)
        case (draft, "discard"):
            return _ask_for_discard(view, scene, draft)
        case (draft, stage):
            return _ask_for_cell(view, scene, draft, stage)
    return _with_best_moves(_ask_for_tile(view, scene), view, scene)


def _steadied(question: Question, view: View, scene: Scene) -> Question:
    """Every step of a turn has the same frame and as many rows, with the hand in the first."""
    current, room = current_draft(view, scene), rows_for_cells(view, scene)
    hand, rows = hand_row(view, scene, current[0].tile if current else None), question.rows
    switch = confirming_switch(scene)
    if room - len(rows) > 1 and not question.is_long:
        rows += ((switch,),)
    elif current and current[1] == "confirm" and isinstance(rows[0], tuple):
        # Switching off would not have spared a warning.
        rows = (rows[0] + (switch,) * (not effect_of(view, current[0]).deserves_a_warning),)
    sketch = replace(question.sketch, frame=room_to_play(view.table))
    return question._replace(sketch=sketch, rows=(hand, *rows))


def question_for(view: View, scene: Scene) -> Question:
    if legal.playable_tiles(view):
        return _steadied(_asked(view, scene), view, scene)
    kinds = dict.fromkeys(view.hand)
    scraps = tuple(_tile_button(tile, scene.control("scrap", tile), scene) for tile in kinds)
    return Question(sketch_of(view.table), scene.text("ask.scrap"), (scraps,))


def with_shared(view: View, scene: Scene, own: Rows, shared: Shared) -> Rows:
    """In the middle of a move, they only fill the last row where it would be empty."""
    current = current_draft(view, scene)
    if current and current[1] == "confirm" and _is_wordy(effect_of(view, current[0])):
        return own
    return own if current and len(own) > rows_for_cells(view, scene) else (*own, shared)
