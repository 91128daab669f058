"""Draws the tiles, and the markers and labels that lie on them."""

import math
from collections.abc import Callable
from functools import cache, lru_cache

from cogs.majoris.canvas import Ink, Pen, Point, Sprite
from engine.majoris.board import CAT, DOUBLE, MOTH, MUSHROOM, ORE, PLUS, SKULL, START

THICKETS = 4
_TREELINE_HEIGHT = 64


def _moth(pen: Pen) -> None:
    hind = ((50, 50), (26, 60), (26, 82), (40, 92), (50, 74))
    pen.shape(Ink.LILAC, *hind, soft=True, mirror=True)
    fore = ((52, 30), (34, 30), (6, 60), (6, 70), (26, 76), (52, 54))
    pen.shape(Ink.WING, *fore, soft=True, mirror=True)
    for x in (27, 73):
        pen.oval(Ink.DUSK, x, 57, 8.5)
        pen.oval(Ink.GOLD, x, 57, 4.5)
    pen.shape(Ink.GOLD, (51, 30), (42, 10), (22, 8), (32, 22), soft=True, mirror=True)
    pen.oval(Ink.DUSK, 50, 54, 10, 29)
    pen.oval(Ink.PEACH, 50, 54, 7, 26)
    pen.oval(Ink.PEACH, 50, 33, 9)


def _mushroom(pen: Pen) -> None:
    stem = ((40, 44), (60, 44), (60, 66), (69, 89), (31, 89), (40, 66))
    pen.shape(Ink.BONE, *stem, soft=True)
    pen.oval(Ink.PEACH, 50, 55, 30, 8)
    cap = ((7, 58), (13, 32), (34, 11), (66, 11), (87, 32), (93, 58), (50, 53))
    pen.shape(Ink.CAP, *cap, soft=True)
    for x, y, radius in ((29, 39, 7), (52, 26, 7.5), (72, 40, 6), (51, 45, 4)):
        pen.oval(Ink.BONE, x, y, radius)


def _ore(pen: Pen) -> None:
    pen.shape(Ink.CRYSTAL, (11, 40), (29, 46), (46, 86), (27, 86), (11, 58))
    pen.shape(Ink.ICE, (11, 40), (36, 86), (27, 86), (11, 58))
    pen.shape(Ink.CRYSTAL, (89, 34), (89, 54), (72, 86), (52, 86), (71, 41))
    pen.shape(Ink.ICE, (89, 34), (62, 86), (52, 86), (71, 41))
    pen.shape(Ink.DEEP, (50, 5), (71, 29), (63, 88), (37, 88), (29, 29))
    pen.shape(Ink.CRYSTAL, (50, 10), (67, 30), (60, 88), (40, 88), (33, 30))
    pen.shape(Ink.ICE, (50, 10), (52, 36), (50, 88), (40, 88), (33, 30))
    pen.shape(Ink.WHITE, (50, 10), (52, 36), (33, 30))


def _cat(pen: Pen) -> None:
    pen.shape(Ink.NIGHT, (15, 54), (17, 10), (47, 34), mirror=True)
    pen.oval(Ink.NIGHT, 50, 58, 37, 30)
    pen.shape(Ink.YELLOW, (20, 47), (39, 46), (47, 65), (26, 66), soft=True, mirror=True)
    for x in (34, 66):
        pen.oval(Ink.NIGHT, x, 56, 2.6, 8)
    pen.shape(Ink.PEACH, (45, 70), (55, 70), (50, 76))


def _skull(pen: Pen) -> None:
    pen.oval(Ink.BONE, 50, 43, 33, 30)
    pen.box(Ink.BONE, 31, 58, 69, 87, radius=7)
    for x in (36, 64):
        pen.oval(Ink.NIGHT, x, 47, 9.5, 10.5)
    pen.shape(Ink.NIGHT, (50, 57), (56, 68), (44, 68))
    for x in (42, 55):
        pen.box(Ink.SLATE, x, 75, x + 3.5, 88)


def _double(pen: Pen) -> None:
    pen.shape(Ink.GOLD, (50, 4), (68, 26), (96, 50), (68, 74), (50, 96), (50, 50), mirror=True)
    pen.oval(Ink.GOLD, 50, 50, 37)
    pen.text(Ink.NIGHT, 47, 50, "×2", 48)


def _plus(pen: Pen) -> None:
    for x, y in ((33, 33), (67, 33), (33, 67), (67, 67)):
        pen.oval(Ink.LIME, x, y, 24)
    pen.oval(Ink.LIME, 50, 50, 20)
    pen.text(Ink.NIGHT, 49, 50, "+5", 54)


def _witch_hat(pen: Pen) -> None:
    pen.oval(Ink.BONE, 50, 50, 39)
    pen.oval(Ink.NIGHT, 50, 70, 39, 10)
    pen.shape(Ink.NIGHT, (30, 69), (47, 22), (72, 15), (59, 32), (70, 69))
    pen.shape(Ink.CAP, (34.5, 56), (66, 56), (68.5, 64), (31.5, 64))


_TILES: dict[str, tuple[Ink, Callable[[Pen], None]]] = {
    MOTH: (Ink.DUSK, _moth),
    MUSHROOM: (Ink.EARTH, _mushroom),
    ORE: (Ink.DEEP, _ore),
    CAT: (Ink.MIST, _cat),
    SKULL: (Ink.SLATE, _skull),
    DOUBLE: (Ink.SLATE, _double),
    PLUS: (Ink.SLATE, _plus),
    START: (Ink.MOSS, _witch_hat),
}


@cache
def tile(letter: str, size: int) -> Sprite:
    ground, draw = _TILES[letter]
    pen = Pen(size, Ink.GROUND)
    pen.box(ground, 3, 3, 97, 97, radius=12)
    draw(pen)
    return pen.sprite()


def _pine(pen: Pen, ink: Ink, x: float, foot: float, height: float) -> None:
    pen.box(ink, x - 2, foot - height / 2, x + 2, foot)
    for tip, hem, reach in ((1, 0.6, 0.18), (0.8, 0.36, 0.26), (0.58, 0.1, 0.34)):
        skirt = foot - height * hem
        pen.shape(
            ink, (x, foot - height * tip), (x + height * reach, skirt), (x - height * reach, skirt)
        )


@cache
def thicket(kind: int, size: int) -> Sprite:
    """Scenery for an empty cell, dim enough never to be taken for a tile."""
    pen = Pen(size, Ink.GROUND)
    pines = (((48, 92, 84),), ((30, 70, 58), (68, 94, 70)), ((60, 80, 56),), ((34, 92, 62),))
    for x, foot, height in pines[kind]:
        _pine(pen, Ink.PINE, x, foot, height)
    if kind == THICKETS - 1:
        pen.oval(Ink.NEAR_PINE, 74, 30, 7)
        pen.oval(Ink.LIME, 74, 30, 2.4)
    return pen.sprite()


@cache
def treeline(size: int) -> Sprite:
    """Three cells' width of the forest's edge, which repeats without a seam."""
    foot = _TREELINE_HEIGHT
    pen = Pen(size, Ink.GROUND, (300, foot))
    for x, height in ((0, 60), (62, 52), (128, 64), (186, 50), (244, 58), (300, 60)):
        _pine(pen, Ink.PINE, x, foot + 6, height + 6)
    for x, height in ((30, 48), (94, 60), (158, 42), (214, 62), (274, 44)):
        _pine(pen, Ink.NEAR_PINE, x, foot + 8, height + 8)
    return pen.sprite()


SEAT_INKS = (Ink.RED, Ink.BLUE, Ink.YELLOW, Ink.GREEN)
"""With the shapes below, these match `wording.SEAT_SIGNS`."""

_DIGIT_WIDTH = 0.59
_SMALL_CELL = 42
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
    room = 100 if upright else _WIDEST_PLAQUE
    pen = Pen(round(size * min(1, room / width)), extent=(width, height))
    pen.box(Ink.NIGHT, 0, 0, width, height, radius=14)
    pen.box(Ink.BONE, left, top, width - 4, height - 4, radius=10)
    pen.text(Ink.NIGHT, left + 5 + digits_width / 2, top + 25, worth, 54)
    pen.text(Ink.NIGHT, left + digits_width + 21, top + 31, unit, 28)
    # Smaller and tinted, so that the two numbers never read as one.
    pen.text(Ink.LIME, (width if upright else left) / 2 - 1, 24 if upright else 29, count, 40)
    return pen.sprite()
