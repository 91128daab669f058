"""How tiles, seats and areas are written in a message."""

from collections.abc import Iterable

from bot.tables.scene import Scene
from engine.majoris.board import (
    CAT,
    DOUBLE,
    MOTH,
    MUSHROOM,
    NAMES,
    ORE,
    PLUS,
    SKULL,
    START,
    Area,
)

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


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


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
