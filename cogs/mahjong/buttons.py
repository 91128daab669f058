"""The rows of controls under a player's hand.

The last two rows hold no tiles. So a tap that was meant for a claim window, and lands as the turn
arrives, discards nothing.
"""

import re

from bot.screens import votes
from bot.screens.scene import Scene
from bot.ui.markup import clip
from bot.ui.screen import Button, Option, Row, Select, Style, button_rows
from cogs.mahjong import table
from cogs.mahjong.sheet import back_button
from cogs.mahjong.spelling import free_tiles
from cogs.mahjong.steps import CallWord, RefusedCall, Spelling, aims, step_of
from engine.mahjong.model import Claim
from engine.mahjong.tiles import KINDS, MIN_WORD, without
from engine.mahjong.view import View

_LOOK_ALIKES = {
    kana: (twin, sound)
    for kana, twin, sound in zip(
        "ばびぶべぼぱぴぷぺぽ",
        "ぱぴぷぺぽばびぶべぼ",
        ("ba", "bi", "bu", "be", "bo", "pa", "pi", "pu", "pe", "po"),
        strict=True,
    )
}
_MOST_CALL_BUTTONS = 3
_MENUS = re.split("(?=[たはま])", KINDS)
"""Every kind of tile, in menus of at most 25."""


def _tile_label(tile: str, among: str) -> str:
    twin, sound = _LOOK_ALIKES.get(tile, ("", ""))
    return f"{tile} {sound}" if twin and twin in among else tile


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
    """One for each kind of tile: those in words, then leftovers, then the drawn tile."""
    legal, drawn, layout = view.legal_discards, view.hand.drawn, view.layout
    kinds = sorted(dict.fromkeys(layout.held), key=lambda t: (t == drawn, t in layout.leftover))
    return button_rows(
        Button(
            _tile_label(tile, legal),
            scene.control("discard", tile),
            "primary" if tile in layout.leftover else "secondary",
            "✨" * (tile == drawn),
        )
        for tile in kinds
        if tile in legal
    )


def _tile_rows(view: View, scene: Scene, verb: str, free: str, prompt_id: int) -> tuple[Row, ...]:
    """No button moves as tiles are used or one is drawn, so that a player can tap ahead."""
    fresh = view.offered or view.hand.drawn
    tiles = without(view.hand.tiles, view.hand.drawn) + fresh
    return button_rows(
        Button(
            _tile_label(tile, tiles),
            scene.control(verb, tile, prompt_id=prompt_id),
            "success" if tile in free else "secondary",
            disabled=tile not in free,
        )
        for tile in dict.fromkeys(tiles)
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
    words = _ready_calls(view, scene)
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
        *_tile_rows(view, scene, "call_tile", free, scene.prompt_id(view.seat)),
        words,
        (typing, _button("ron", scene, usable=not view.win_bar), back_button(view, scene)),
    )


def _missing_rows(scene: Scene) -> tuple[Row, ...]:
    return tuple(
        Select(
            scene.control("missing", kinds[0], prompt_id=0),
            scene.text("menu.missing", first=kinds[0], last=kinds[-1]),
            tuple(Option(_tile_label(kind, kinds), kind) for kind in kinds),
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


def spelling_rows(view: View, step: Spelling, scene: Scene) -> tuple[Row, ...]:
    if step.menu != "tiles":
        rows = _missing_rows(scene) if step.menu == "missing" else _break_rows(view, scene)
        return (*rows, (Button(scene.text("button.back"), scene.control("spell", prompt_id=0)),))
    aim = step.draft.aim if step.draft else ""
    # Done is not where ✏️ was, or a double tap on that would bring the discards back.
    editing = (
        _any_time("next_word", scene, "primary"),
        _any_time("missing", scene),
        _any_time("undo", scene, usable=bool(view.hand.earlier)),
        _any_time("done", scene, "primary"),
    )
    others: tuple[Button, ...] = (
        _any_time("break", scene, emoji="✂️", usable=bool(view.layout.groups)),
        _keyboard(scene, aim),
    )
    if view.hand.standing == "held":
        others = _answers(view, scene)
    elif view.asked == "typing":
        others += (back_button(view, scene),)
    return (*_tile_rows(view, scene, "spell", free_tiles(view, step), 0), editing, others)


def hand_rows(view: View, scene: Scene) -> tuple[Row, ...]:
    text, spell = scene.text, _any_time("spell", scene, "success", "✏️")
    declarations = tuple(_button(aim, scene) for aim in aims(view))
    if view.asked == "turn":
        may_wait = view.has_useless_draw and not view.hand.is_declaring and not view.win_bar
        second = _button("wait", scene) if may_wait else _keyboard(scene)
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
    return ((_keyboard(scene), switch), (spell, *_answers(view, scene)))


def vote_rows(view: View, claim: Claim, scene: Scene) -> tuple[Row, ...]:
    if view.seat == claim.seat:
        return table.claimants_rows(view, scene)
    return table.voters_rows(view, claim, scene) if view.asked else ()
