"""How tiles, seats, areas and the effects of a move are written in a message."""

from collections.abc import Iterable

from bot.screens.scene import Scene
from bot.ui.markup import joined
from engine.majoris.board import (
    CAT,
    DOUBLE,
    MATERIALS,
    MOTH,
    MUSHROOM,
    NAMES,
    ORE,
    PLUS,
    SKULL,
    START,
    Area,
)
from engine.majoris.facts import Placed, Scrapped
from engine.majoris.model import View
from engine.majoris.preview import Preview
from engine.majoris.rules import Change

COLOUR = 0x5B4396
EMOJI: dict[str, str] = {
    MOTH: "🦋",
    MUSHROOM: "🍄",
    ORE: "💎",
    CAT: "🐈\u200d⬛",
    DOUBLE: "✨",
    PLUS: "🍀",
    SKULL: "💀",
    START: "🧙",
}
SEAT_SIGNS = ("🔴", "🟦", "⭐", "💚")
"""Each seat's marker, in the shape and colour that it has in the picture."""


def is_solo(scene: Scene) -> bool:
    return len(scene.seats) == 1


def tile_name(letter: str, scene: Scene) -> str:
    return scene.text(f"tile.{NAMES[letter]}")


def tile(letter: str, scene: Scene) -> str:
    return f"{EMOJI[letter]}\u00a0{tile_name(letter, scene)}"


def tiles(letters: Iterable[str], scene: Scene) -> str:
    return scene.text("comma").join(tile(letter, scene) for letter in letters)


def icons(letters: Iterable[str]) -> str:
    return "".join(EMOJI[letter] for letter in letters)


def player(seat: int, scene: Scene) -> str:
    """A name after its marker. Solo play has no markers."""
    return scene.name(seat) if is_solo(scene) else f"{SEAT_SIGNS[seat]}\u00a0{scene.name(seat)}"


def seated(seat: int, scene: Scene) -> str:
    """For a list of seats, which shows where a CPU is playing for a person."""
    return f"{SEAT_SIGNS[seat]}\u00a0{scene.marked_name(seat)}"


def signs(seats: Iterable[int]) -> str:
    return "".join(SEAT_SIGNS[seat] for seat in seats)


def seat_order(seats: Iterable[int]) -> str:
    return " → ".join(SEAT_SIGNS[seat] for seat in seats)


def area(shown: Area, scene: Scene) -> str:
    """An area's material, size, worth and owner."""
    worth = scene.text(
        "area.worth", icon=EMOJI[shown.material], size=shown.size, points=shown.points
    )
    if shown.owner is None or is_solo(scene):
        return worth
    return scene.text("area.owned", area=worth, name=SEAT_SIGNS[shown.owner])


def _areas(areas: tuple[Area, ...], scene: Scene) -> str:
    return scene.text("and").join(area(each, scene) for each in areas)


def _change(change: Change, scene: Scene) -> str:
    before, after = len(change.before), len(change.after)
    if not before or not after:
        kind = "broken" if before else "new"
    else:
        kind = "merged" if before > after else "split" if after > before else "changed"
    return scene.text(
        f"effect.{kind}", before=_areas(change.before, scene), after=_areas(change.after, scene)
    )


def _is_visible(change: Change, scene: Scene) -> bool:
    """In solo play an area can change only in ceasing to be the best, which the total shows."""
    return _areas(change.before, scene) != _areas(change.after, scene)


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−")


def _gains(effect: Preview, scene: Scene) -> str:
    signs = ("",) if is_solo(scene) else SEAT_SIGNS
    gains = [
        f"{signs[seat]}\u00a0".lstrip() + scene.text.styled("**{}**", signed(gain))
        for seat, gain in enumerate(effect.gains)
        if gain
    ]
    return scene.text("effect.gains", gains=scene.text("comma").join(gains)) if gains else ""


def on_marker(view: View, effect: Preview, scene: Scene) -> str:
    played = effect.played
    if view.table.phase != "end" or isinstance(played, Scrapped) or played.tile not in MATERIALS:
        return ""
    if not played.marked:
        return scene.text("effect.no_marker")
    if effect.wastes_last_marker:
        return scene.text("effect.wasted_marker")
    return scene.text("effect.marker", left=effect.table.markers_left[played.seat])


def _discard(view: View, effect: Preview, scene: Scene) -> str:
    played = effect.played
    if isinstance(played, Placed) and played.discard:
        heir = SEAT_SIGNS[(played.seat + 1) % len(view.hand_sizes)]
        return scene.text("effect.passed_on", tile=EMOJI[played.discard], name=heir)
    return scene.text("effect.comes_back") if effect.discard_comes_back else ""


def _stranding(effect: Preview, scene: Scene) -> str:
    if not effect.stranded:
        return ""
    key = "effect.may_strand" if effect.may_be_passed_a_tile else "effect.strands"
    line = scene.text(key, tiles=icons(effect.stranded))
    return scene.text(
        "effect.avoidable" if effect.stranding_avoidable else "effect.anyway", line=line
    )


def on_areas(effect: Preview, scene: Scene) -> str:
    changes = [_change(change, scene) for change in effect.changes if _is_visible(change, scene)]
    return joined(*changes or [scene.text("effect.none")], _gains(effect, scene))


def on_hand(view: View, effect: Preview, scene: Scene) -> str:
    marker, discard = on_marker(view, effect, scene), _discard(view, effect, scene)
    return joined(marker, discard, _stranding(effect, scene))
