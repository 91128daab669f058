"""What the player on turn is asked at each tap: a board, a question and its controls."""

from collections.abc import Sequence
from contextlib import suppress
from string import ascii_uppercase
from typing import NamedTuple

from msgspec.structs import replace

from bot.screens.scene import Scene
from bot.ui.markup import joined
from bot.ui.screen import Button, Row
from cogs.majoris import wording
from cogs.majoris.draft import (
    Draft,
    Stage,
    Suggestions,
    last_cell_question,
    refused,
    stage_of,
    why_unplayable,
)
from cogs.majoris.pages import SHORTCUTS, cell_buttons, choice_button, pages_of, shortcuts
from cogs.majoris.sketch import Sketch, needs_cropping, numbered, sketch_of
from engine.game import Refusal, RefusedError
from engine.majoris import legal
from engine.majoris.board import CAT, ORE, SKULL, Cell, Tile
from engine.majoris.model import View
from engine.majoris.preview import Preview, preview

SKIP_CONFIRMING = "majoris_skip_confirming"
"""A stored preference."""


class Question(NamedTuple):
    sketch: Sketch
    text: str
    rows: tuple[Row, ...] = ()
    note: str = ""
    """Small print, for the line that has the clock."""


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


def whole_board_button(sketch: Sketch, scene: Scene) -> tuple[Button, ...]:
    if not (scene.pictures and needs_cropping(sketch.board.tiles())):
        return ()
    return (Button(scene.text("button.whole"), scene.control("board", prompt_id=0)),)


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
    if not playable:
        scraps = tuple(_tile_button(tile, scene.control("scrap", tile), scene) for tile in kinds)
        return Question(sketch, text("ask.scrap"), (scraps,))
    reasons = [
        "-# " + text(f"refusal.{why_unplayable(view, tile)}")
        for tile in kinds
        if tile not in playable
    ]
    # While confirming is on, its switch is at the confirm step.
    switch = (confirming_switch(scene),) if scene.prefers(SKIP_CONFIRMING) else ()
    rows = (hand_row(view, scene), switch)
    return Question(sketch, joined(text("ask.tile"), *reasons), rows)


def _lettered(question: Question, moves: Sequence[Draft], buttons: Row) -> Question:
    """Mark each move's cells with its letter, and put its button right below the board."""
    labels: dict[Cell, str] = {}
    for letter, draft in zip(ascii_uppercase, moves, strict=False):
        for cell in filter(None, (draft.cell, draft.destination)):
            labels[cell] = labels.get(cell, "") + letter
    sketch = replace(question.sketch, labels=tuple(labels.items()), lit=tuple(labels))
    return question._replace(sketch=sketch, rows=(buttons, *question.rows))


def _with_shortcuts(question: Question, view: View, scene: Scene) -> Question:
    whole = whole_board_button(question.sketch, scene)
    choices = shortcuts(view)[: SHORTCUTS - len(whole)]
    buttons = tuple(
        replace(choice_button(letter, choice, view, scene), emoji=wording.EMOJI[choice.draft.tile])
        for letter, choice in zip(ascii_uppercase, choices, strict=False)
    )
    return _lettered(question, [choice.draft for choice in choices], (*buttons, *whole))


def _ask_for_cell(view: View, scene: Scene, draft: Draft, stage: Stage) -> Question:
    text, board, pages = scene.text, view.table.board, pages_of(view, draft)
    sketch = replace(
        sketch_of(view.table),
        labels=numbered(choice.cell for page in pages for choice in page),
        lit=tuple(choice.cell for choice in pages[draft.page % len(pages)]),
    )
    hand, moving = hand_row(view, scene, draft.tile), str(draft.tile)
    if draft.cell is not None:
        moving = board.at(draft.cell)
        sketch = replace(sketch, spotlit=(draft.cell,))
        hand = (Button(text("button.back"), scene.control("pick", SKULL)),)
    is_free_ore = draft.tile == ORE and legal.discard_comes_back(view)
    question = joined(
        text(f"ask.{stage}", tile=wording.EMOJI[moving]),
        text("effect.comes_back") if is_free_ore else "",
    )
    note = "" if scene.pictures else text("ask.by_name")
    return Question(sketch, question, (*cell_buttons(view, draft, pages, scene), hand), note)


def _back_button(view: View, scene: Scene, draft: Draft) -> Button:
    has_chosen_discard = draft.discard and len(legal.discard_choices(view)) > 1
    earlier = (
        replace(draft, discard=None) if has_chosen_discard else last_cell_question(view, draft)
    )
    return Button(scene.text("button.back"), scene.control("pick", earlier))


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
    )
    # This step shows the move on the board, so choosing what pays also confirms it.
    buttons = (
        replace(_tile_button(tile, scene.control("pick", paid), scene), style="primary")
        if effect_of(view, paid).deserves_a_warning
        else replace(_tile_button(tile, scene.control("play", paid), scene), style="success")
        for tile, paid in drafts.items()
    )
    rows = ((*buttons, _back_button(view, scene, draft)),)
    return Question(sketch_of(effect.table), question, rows)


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


def _ask_to_confirm(view: View, scene: Scene, draft: Draft) -> Question:
    text, effect = scene.text, effect_of(view, draft)
    question = joined(
        f"**{_describe(view, draft, scene)}**",
        wording.on_areas(effect, scene),
        wording.on_hand(view, effect, scene),
    )
    label = text("button.confirm_anyway" if effect.deserves_a_warning else "button.confirm")
    confirm = Button(label, scene.control("play", draft), "success")
    # Switching off would not have spared this question.
    switch = () if effect.deserves_a_warning else (confirming_switch(scene),)
    buttons = (confirm, _back_button(view, scene, draft), *switch)
    return Question(sketch_of(effect.table), question, (buttons,))


def _with_hints(question: Question, hints: Suggestions, scene: Scene) -> Question:
    buttons = tuple(
        Button(letter, scene.control("look", draft), "success", wording.EMOJI[draft.tile])
        for letter, draft in zip(ascii_uppercase, hints.drafts, strict=False)
    )
    return _lettered(question, hints.drafts, buttons)


def question_for(view: View, scene: Scene) -> Question:
    if isinstance(scene.step, Suggestions):
        return _with_hints(_ask_for_tile(view, scene), scene.step, scene)
    match current_draft(view, scene):
        case (draft, "confirm"):
            return _ask_to_confirm(view, scene, draft)
        case (draft, "discard"):
            return _ask_for_discard(view, scene, draft)
        case (draft, stage):
            return _ask_for_cell(view, scene, draft, stage)
    return _with_shortcuts(_ask_for_tile(view, scene), view, scene)
