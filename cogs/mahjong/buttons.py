"""The rows of controls under a player's hand.

The last two rows hold no tiles, and Type is always in the last. So a tap that was meant for a claim
window, and lands as the turn arrives, discards nothing.
"""

import math
import re

from bot.screens import votes
from bot.screens.scene import Scene
from bot.ui.markup import clip
from bot.ui.screen import Button, Option, Row, Select, Style, button_rows
from cogs.mahjong import coaching, table
from cogs.mahjong.sheet import back_button
from cogs.mahjong.spelling import free_tiles, joins, piece_to_join
from cogs.mahjong.steps import (
    CallWord,
    Draft,
    RefusedCall,
    Spelling,
    aims,
    open_tip,
    spelling_of,
    step_of,
)
from cogs.mahjong.tile_buttons import tile_label, tile_rows
from engine.mahjong.model import Claim
from engine.mahjong.tiles import KINDS, MIN_WORD, without
from engine.mahjong.view import View

_MOST_CALL_BUTTONS = 3
_MENUS = re.split("(?=[たはま])", KINDS)
"""Every kind of tile, in menus of at most 25."""


def _button(verb: str, scene: Scene, style: Style = "secondary", *, usable: bool = True) -> Button:
    return Button(scene.text(f"button.{verb}"), scene.control(verb), style, disabled=not usable)


def _any_time(
    verb: str, scene: Scene, style: Style = "secondary", emoji: str = "", *, usable: bool = True
) -> Button:
    control = scene.control(verb, prompt_id=0)
    return Button(scene.text(f"button.{verb}"), control, style, emoji, disabled=not usable)


def _keyboard(scene: Scene, aim: str = "") -> Button:
    control = scene.control("arrange", aim, prompt_id=0)
    return Button(scene.text("button.arrange"), control)


def _discard_rows(view: View, scene: Scene) -> tuple[Row, ...]:
    spare = view.layout.leftover
    return tile_rows(
        view,
        scene,
        "discard",
        view.legal_discards,
        lambda t: "primary" if t in spare else "secondary",
    )


def _answers(view: View, scene: Scene) -> tuple[Button, ...]:
    is_asked = view.asked == "claim"
    style: Style = "primary" if view.hand.standing == "held" else "secondary"
    return (
        _button("call", scene, style, usable=is_asked and not view.call_bar),
        _button("ron", scene, style, usable=is_asked and not view.win_bar),
        _button("pass", scene, usable=is_asked),
    )


def _ready_calls(view: View, scene: Scene) -> tuple[Button, ...]:
    return tuple(
        Button(clip(word.spelling, 20), scene.control("call", word.reading), "primary")
        for word in view.ready_calls[:_MOST_CALL_BUTTONS]
    )


def _call_rows(view: View, scene: Scene) -> tuple[Row, ...]:
    text, step = scene.text, step_of(scene)
    tapped = step.tiles if isinstance(step, CallWord) else ""
    # The row is there even with no word, or the tiles would jump at the first tap.
    words = _ready_calls(view, scene) or (_button("call_unspelt", scene, usable=False),)
    if tapped:
        label, is_short = text("button.call_with", word=tapped), len(tapped) < MIN_WORD
        words = (
            Button(label, scene.control("call", tapped), "primary", disabled=is_short),
            Button(text("button.undo"), scene.control("call_tile")),
        )
    elif isinstance(step, RefusedCall) and step.unvouched:
        words = votes.appeal_buttons(scene, f"call:{step.unvouched}")
    free = without(view.hand.tiles + view.tile, tapped)
    typing = Button(text("button.arrange"), scene.control("type_call"))
    return (
        *tile_rows(view, scene, "call_tile", free, lambda tile: "success"),
        words,
        (typing, _button("ron", scene, usable=not view.win_bar), back_button(view, scene)),
    )


def _missing_rows(scene: Scene) -> tuple[Row, ...]:
    return tuple(
        Select(
            scene.control("missing", kinds[0], prompt_id=0),
            scene.text("menu.missing", first=kinds[0], last=kinds[-1]),
            tuple(Option(tile_label(kind, kinds), kind) for kind in kinds),
        )
        for kinds in _MENUS
    )


def _break_rows(view: View, scene: Scene) -> tuple[Row, ...]:
    spellings = {group.word.reading: group.word.spelling for group in view.layout.groups}
    buttons = (
        Button(clip(spelling, 20), scene.control("break", reading, prompt_id=0), emoji="✂️")
        for reading, spelling in spellings.items()
    )
    return button_rows(buttons, 3 if len(spellings) <= 9 else 5)


def _join_rows(view: View, step: Spelling, scene: Scene) -> tuple[Row, ...]:
    buttons = [
        Button(left + right, scene.control("attach", f"{left}+{right}", prompt_id=0), "primary")
        for left, right in joins(view, step)
    ]
    width = 3 if any(len(button.label) > 3 for button in buttons) else 4
    return button_rows(buttons[:20], max(width, math.ceil(len(buttons[:20]) / 4)))


def _menu_rows(view: View, step: Spelling, scene: Scene) -> tuple[Row, ...]:
    if step.menu == "missing":
        rows = _missing_rows(scene)
    else:
        rows = _break_rows(view, scene) if step.menu == "break" else _join_rows(view, step, scene)
    back = scene.control("done" if step.menu == "join_drawn" else "spell", prompt_id=0)
    return (*rows, (Button(scene.text("button.back"), back),))


def spelling_rows(view: View, step: Spelling, scene: Scene) -> tuple[Row, ...]:
    if step.menu != "tiles":
        return _menu_rows(view, step, scene)
    # Done is not where ✏️ was, or a double tap on that would bring the discards back.
    editing = (
        _any_time("next_word", scene, "primary"),
        _any_time("missing", scene),
        _any_time("undo", scene, usable=bool(view.hand.earlier)),
        _any_time("done", scene, "primary"),
    )
    others: tuple[Button, ...] = (
        _any_time("break", scene, emoji="✂️", usable=bool(view.layout.groups)),
        _any_time("attach", scene, usable=bool(piece_to_join(view, step))),
    )
    if view.hand.standing == "held":
        others = _answers(view, scene)
    elif view.asked == "typing":
        others = (others[0], back_button(view, scene))
    tiles = tile_rows(view, scene, "spell", free_tiles(view, step), lambda tile: "success")
    return (*tiles, editing, (_keyboard(scene, step.draft.aim if step.draft else ""), *others))


def hand_rows(view: View, scene: Scene) -> tuple[Row, ...]:
    text, spell = scene.text, _any_time("spell", scene, "success", "✏️")
    declarations = tuple(_button(aim, scene) for aim in aims(view))
    if view.asked == "turn":
        may_wait = view.has_useless_draw and not view.hand.is_declaring and not view.win_bar
        join = _any_time("attach", scene, usable=bool(piece_to_join(view, None)))
        second = _button("wait", scene) if may_wait else join
        return (*_discard_rows(view, scene), (spell, second, *declarations))
    if view.asked == "tenpai":
        return ((*declarations, Button(text("button.noten"), scene.control("pass"))),)
    if view.hand.standing == "call":
        return _call_rows(view, scene)
    if view.hand.standing == "ron":
        call = _button("call", scene, usable=not view.call_bar)
        return ((*declarations, call, back_button(view, scene)),)
    is_on = view.hand.wanted_only
    switch = Button(
        text("button.ask_all" if is_on else "button.wanted_only"),
        scene.control("wanted_only", int(not is_on), prompt_id=0),
    )
    return ((switch,), (spell, *_answers(view, scene)))


def vote_rows(view: View, claim: Claim, scene: Scene) -> tuple[Row, ...]:
    if view.seat == claim.seat:
        return table.claimants_rows(view, scene)
    return table.voters_rows(view, claim, scene) if view.asked else ()


def last_row(view: View, scene: Scene, shared: tuple[Button, ...]) -> tuple[Button, ...]:
    """Spelling and calling have their own, so that the tiles stay where the discards are."""
    step = step_of(scene)
    if view.result or view.ballot or (isinstance(step, Draft) and step.aim in aims(view)):
        return shared
    if spelling_of(view, scene) or view.hand.standing == "call":
        return ()
    if tip := open_tip(view, scene):
        return (_keyboard(scene), *coaching.hint_buttons(tip.hint, view, scene))
    # Five buttons would wrap on a phone. Type is then one tap further, behind ✏️.
    return shared if len(shared) > 3 else (_keyboard(scene), *shared)
