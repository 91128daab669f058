"""A button for each kind of tile, in the same place whether it discards, spells or calls."""

from collections.abc import Callable

from bot.screens.scene import Scene
from bot.ui.screen import Button, Row, Style, button_rows
from engine.mahjong.tiles import without
from engine.mahjong.view import View

TWIN = "'"
"""Ends the id of a new tile whose kind has a button already, as no two ids may be the same."""

_LOOK_ALIKES = {
    kana: (twin, sound)
    for kana, twin, sound in zip(
        "ばびぶべぼぱぴぷぺぽ",
        "ぱぴぷぺぽばびぶべぼ",
        ("ba", "bi", "bu", "be", "bo", "pa", "pi", "pu", "pe", "po"),
        strict=True,
    )
}


def tile_label(tile: str, among: str) -> str:
    twin, sound = _LOOK_ALIKES.get(tile, ("", ""))
    return f"{tile} {sound}" if twin and twin in among else tile


def tile_rows(
    view: View, scene: Scene, verb: str, usable: str, style: Callable[[str], Style]
) -> tuple[Row, ...]:
    """The last place is kept for a drawn or claimed tile, so that one arriving moves nothing."""
    fresh, held = view.offered or view.hand.drawn, without(view.hand.tiles, view.hand.drawn)
    # Spelling goes on while the prompts change.
    prompt_id = 0 if verb == "spell" else scene.prompt_id(view.seat)

    def button(tile: str, argument: str, among: str, emoji: str = "") -> Button:
        control, is_usable = scene.control(verb, argument, prompt_id=prompt_id), tile in usable
        looks = style(tile) if is_usable else "secondary"
        return Button(tile_label(tile, among), control, looks, emoji, disabled=not is_usable)

    last = (
        button(fresh, fresh + TWIN * (fresh in held), held, "✨")
        if fresh
        else Button("・", scene.control(verb, TWIN, prompt_id=prompt_id), disabled=True)
    )
    return button_rows((*(button(tile, tile, held) for tile in dict.fromkeys(held)), last))
