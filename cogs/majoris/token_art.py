"""What lies over the tiles: markers, numbers, the last moves and the areas' plaques."""

import math
from functools import cache, lru_cache

from cogs.majoris.canvas import Ink, Sprite
from cogs.majoris.pen import Pen, Point

SEAT_INKS = (Ink.RED, Ink.BLUE, Ink.YELLOW, Ink.GREEN)
"""With the shapes below, these match `wording.SEAT_SIGNS`."""

_DIGIT_WIDTH = 0.59
_SMALL_CELL = 40
_WIDEST_PLAQUE = 188


def _turns(steps: int) -> list[float]:
    return [math.tau * step / steps for step in range(steps)]


def _heart(turn: float) -> Point:
    drop = sum(w * math.cos(n * turn) for n, w in enumerate((-13, 5, 2, 1), 1))
    return 1.05 * math.sin(turn) ** 3, (drop - 2) / 14


_SEAT_SHAPES: tuple[list[Point], ...] = (
    [(0.92 * math.cos(turn), 0.92 * math.sin(turn)) for turn in _turns(40)],
    [(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)],
    [
        (reach * math.sin(turn), 0.08 - reach * math.cos(turn))
        for turn, reach in zip(_turns(10), (1.15, 0.58) * 5, strict=True)
    ],
    [_heart(turn) for turn in _turns(40)],
)


def _seat_shape(pen: Pen, ink: Ink, seat: int, radius: float, spread: float = 0) -> None:
    """A seat's shape in the cell's top right, fattened all round by `spread`."""
    for turn in _turns(12 if spread else 1):
        left, top = 69 + spread * math.cos(turn), 31 + spread * math.sin(turn)
        pen.shape(ink, *((left + x * radius, top + y * radius) for x, y in _SEAT_SHAPES[seat]))


@cache
def marker(seat: int, size: int, *, face_up: bool) -> Sprite:
    """Face up it is bright and solid. Flipped it is smaller, and hollow."""
    pen, ink = Pen(size), SEAT_INKS[seat]
    layers = (
        ((Ink.NIGHT, 21, 9), (Ink.WHITE, 21, 5), (ink, 21, 0))
        if face_up
        else ((Ink.NIGHT, 14, 8), (ink, 14, 4), (Ink.NIGHT, 14, 0))
    )
    for colour, radius, spread in layers:
        _seat_shape(pen, colour, seat, radius, spread)
    return pen.sprite()


@cache
def trail(seat: int, size: int) -> Sprite:
    """A corner in the colour of whoever played a tile lately."""
    pen = Pen(size)
    pen.shape(Ink.NIGHT, (0, 0), (47, 0), (0, 47))
    pen.shape(SEAT_INKS[seat], (2, 2), (38, 2), (2, 38))
    return pen.sprite()


@cache
def spotlight(size: int) -> Sprite:
    pen = Pen(size)
    pen.ring(Ink.NIGHT, 0, 13, 12)
    pen.ring(Ink.WHITE, 0, 9, 12)
    return pen.sprite()


@lru_cache(maxsize=512)
def label(text: str, size: int, *, on_tile: bool, lit: bool = False) -> Sprite:
    """The name of a cell that can be chosen. On a tile it keeps to a corner."""
    ink = Ink.NIGHT if lit else Ink.WHITE
    is_roomy = on_tile and size > _SMALL_CELL
    height = min(50 if is_roomy else 62, 76 / (len(text) * _DIGIT_WIDTH))
    if on_tile:
        pen, left = Pen(size), 88 - height * _DIGIT_WIDTH * len(text)
        pen.box(Ink.BONE if lit else Ink.NIGHT, left, 100 - height, 100, 100, radius=12)
        pen.text(ink, (left + 100) / 2, 100 - height / 2, text, height)
    else:
        pen = Pen(size, Ink.GROUND)
        pen.box(Ink.MOSS, 6, 6, 94, 94, radius=26)
        pen.box(Ink.BONE if lit else Ink.PINE, 10, 10, 90, 90, radius=22)
        pen.text(ink, 50, 50, text, height)
    return pen.sprite()


@lru_cache(maxsize=512)
def plaque(tiles: int, points: int, size: int, *, upright: bool, unit: str = "pt") -> Sprite:
    """An area's tile count on black and its points on white: side by side, or one above another."""
    count, worth = str(tiles), str(points)
    count_width = 18 + 46 * _DIGIT_WIDTH * len(count)
    digits_width = 54 * _DIGIT_WIDTH * len(worth)
    left, top = (4, 46) if upright else (count_width, 4)
    width, height = left + digits_width + 46, top + 54
    # Long numbers shrink, rather than hide the tiles around the area.
    room = _WIDEST_PLAQUE * (0.62 if upright else 1)
    pen = Pen(round(size * min(1, room / width)), extent=(width, height))
    pen.box(Ink.NIGHT, 0, 0, width, height, radius=14)
    pen.box(Ink.BONE, left, top, width - 4, height - 4, radius=10)
    pen.text(Ink.NIGHT, left + 5 + digits_width / 2, top + 25, worth, 54)
    pen.text(Ink.NIGHT, left + digits_width + 21, top + 31, unit, 28)
    # Smaller and tinted, so that the two numbers never read as one.
    pen.text(Ink.LIME, (width if upright else left) / 2 - 1, 24 if upright else 29, count, 40)
    return pen.sprite()
