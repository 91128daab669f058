"""The regulars' faces: nine things from round a tea table, come to life."""

import io
from collections.abc import Callable
from functools import lru_cache
from typing import Literal

from PIL import Image, ImageDraw, ImageOps

from bot.ui.pictures import encode, write
from bot.ui.screen import Picture
from bot.ui.text import Text
from bot.ui.tiles import FELT, WHITE

_SCALE = 4
_INK, _RICE, _SKIN, _RED = "#2b2420", "#fffdf5", "#ffe3c2", "#d8402f"
_BLUSH, _GOLD, _BROWN, _GREEN = "#f59b8f", "#f2c14e", "#a9622f", "#7da85b"


class _Brush:
    """It draws in hundredths of a face."""

    def __init__(self) -> None:
        self.image = Image.new("RGBA", (100 * _SCALE, 100 * _SCALE))
        self._draw = ImageDraw.Draw(self.image)

    def oval(self, colour: str, x: float, y: float, across: float, down: float = 0) -> None:
        down = down or across
        self._draw.ellipse(_scaled(x - across, y - down, x + across, y + down), colour)

    def box(self, colour: str, *corners: float, radius: float = 0) -> None:
        self._draw.rounded_rectangle(_scaled(*corners), radius * _SCALE, colour)

    def shape(self, colour: str, *points: float, rounding: float = 0) -> None:
        self._draw.polygon(_scaled(*points), colour)
        if rounding:
            self.line(colour, 2 * rounding, *points, *points[:4])

    def line(self, colour: str, width: float, *points: float) -> None:
        self._draw.line(_scaled(*points), colour, round(width * _SCALE), "curve")
        for x, y in (points[:2], points[-2:]):
            self.oval(colour, x, y, width / 2)

    def smile(self, x: float, y: float, size: float) -> None:
        box = _scaled(x - size, y - size, x + size, y + size)
        self._draw.arc(box, 20, 160, _INK, round(2.5 * _SCALE))

    def features(self, x: float, y: float, eyes: Literal["open", "shut"] = "open") -> None:
        for side in (-1, 1):
            if eyes == "open":
                self.oval(_INK, x + 11 * side, y, 3.2, 4)
            else:
                self.smile(x + 11 * side, y - 3, 5.5)
            self.oval(_BLUSH, x + 19 * side, y + 8, 4.5, 3)
        self.smile(x, y + 6, 5)

    def staring_eye(self, x: float, y: float, size: float) -> None:
        self.oval(_RICE, x, y, size)
        self.oval(_INK, x, y, size / 2)


def _scaled(*numbers: float) -> list[float]:
    return [number * _SCALE for number in numbers]


def _omusubi(b: _Brush) -> None:
    b.shape(_RICE, 50, 22, 82, 76, 18, 76, rounding=14)
    b.box("#27382c", 35, 70, 65, 90, radius=3)
    b.features(50, 50)


def _taiyaki(b: _Brush) -> None:
    b.shape("#d98f3f", 68, 52, 93, 30, 88, 52, 93, 74, rounding=3)
    b.shape("#d98f3f", 30, 30, 48, 14, 66, 34, rounding=3)
    b.oval("#eeae5c", 42, 54, 38, 30)
    for x, y in ((66, 44), (70, 56), (64, 67)):
        b.line(_BROWN, 2.5, x - 2, y - 4, x + 1, y, x - 2, y + 4)
    b.features(35, 50)


def _yunomi(b: _Brush) -> None:
    for x in (38, 50, 62):
        b.line(_RICE, 3, x, 20, x + 3, 14, x - 1, 9, x + 2, 4)
    b.box("#9fc4d6", 20, 30, 80, 94, radius=16)
    b.box("#9fc4d6", 20, 32, 80, 50)
    b.oval(_RICE, 50, 32, 30, 8)
    b.oval(_GREEN, 50, 33, 25, 5)
    b.features(50, 62, "shut")


def _kyusu(b: _Brush) -> None:
    b.line("#c4764a", 10, 24, 62, 8, 42)
    b.line(_BROWN, 9, 76, 56, 94, 46)
    b.oval("#d98a5b", 50, 60, 34, 30)
    b.oval(_BROWN, 50, 33, 20, 7)
    b.oval(_BROWN, 50, 22, 6)
    b.features(50, 58)


def _chochin(b: _Brush) -> None:
    b.box(_INK, 34, 4, 66, 96, radius=4)
    b.oval("#ffd27a", 50, 50, 36, 39)
    for y, half in ((22, 22), (78, 22)):
        b.line("#e5a23c", 2, 50 - half, y, 50 + half, y)
    b.staring_eye(37, 40, 9)
    b.smile(63, 36, 7)
    b.oval(_INK, 50, 61, 20, 6)
    b.box(_RED, 42, 60, 58, 86, radius=8)


def _kokeshi(b: _Brush) -> None:
    b.box(_RED, 32, 66, 68, 98, radius=8)
    b.line(_GOLD, 4, 36, 88, 64, 88)
    b.oval(_INK, 50, 40, 36, 35)
    b.box(_SKIN, 24, 30, 76, 74, radius=20)
    b.box(_INK, 24, 20, 76, 35)
    b.oval(_BLUSH, 72, 18, 7)
    b.features(50, 49, "shut")


def _daruma(b: _Brush) -> None:
    b.oval(_RED, 50, 52, 42, 44)
    b.box(_SKIN, 22, 22, 78, 64, radius=18)
    for side in (-1, 1):
        b.staring_eye(50 + 13 * side, 42, 8)
        b.line(_INK, 4.5, 50 + 6 * side, 32, 50 + 21 * side, 28)
        b.line(_GOLD, 4, 50 + 18 * side, 72, 50 + 15 * side, 85)
    b.line(_INK, 3, 42, 58, 50, 54, 58, 58)
    b.line(_GOLD, 4, 50, 73, 50, 89)


def _karakasa(b: _Brush) -> None:
    b.line(_SKIN, 7, 50, 74, 50, 92)
    b.box(_BROWN, 38, 91, 62, 98, radius=2)
    b.shape("#9a6fd0", 50, 8, 88, 74, 12, 74, rounding=3)
    for x in (26, 74):
        b.line("#6f48a6", 2, 50, 10, x, 75)
    b.box(_INK, 44, 2, 56, 13, radius=3)
    b.staring_eye(50, 42, 12)
    b.smile(50, 52, 13)
    b.box(_RED, 50, 63, 61, 81, radius=5)


def _tengu(b: _Brush) -> None:
    b.oval(_RICE, 46, 56, 42, 40)
    b.oval(_RED, 46, 52, 32, 35)
    b.box(_INK, 36, 5, 56, 23, radius=5)
    for side in (-1, 1):
        b.staring_eye(46 + 14 * side, 45, 7)
        b.line(_RICE, 5, 46 + 6 * side, 37, 46 + 23 * side, 30)
    b.line(_INK, 3, 35, 74, 46, 71, 57, 74)
    b.line("#f2705c", 13, 47, 58, 91, 55)


_PAINTERS: dict[str, Callable[[_Brush], None]] = {
    "omusubi": _omusubi,
    "taiyaki": _taiyaki,
    "yunomi": _yunomi,
    "kyusu": _kyusu,
    "chochin": _chochin,
    "kokeshi": _kokeshi,
    "daruma": _daruma,
    "karakasa": _karakasa,
    "tengu": _tengu,
}


@lru_cache(maxsize=32)
def face(name: str, size: int) -> Image.Image:
    """On a clear ground."""
    _PAINTERS[name](brush := _Brush())
    return brush.image.resize((size, size), Image.Resampling.LANCZOS)


def draw_face(name: str) -> bytes:
    face(name, 64).save(png := io.BytesIO(), "PNG")
    return png.getvalue()


_CELL, _ACROSS = 124, 5


def _draw_faces(faces: tuple[tuple[str, str, bool], ...]) -> bytes:
    lines = [faces[start : start + _ACROSS] for start in range(0, len(faces), _ACROSS)]
    image = Image.new("RGB", (_CELL * _ACROSS, _CELL * len(lines) + 8), FELT)
    for row, line in enumerate(lines):
        for column, (name, label, is_grey) in enumerate(line):
            x, y = _CELL * column + _CELL * (_ACROSS - len(line) + 1) // 2, _CELL * row + 10
            portrait = face(name, 84)
            image.paste(
                ImageOps.grayscale(portrait) if is_grey else portrait, (x - 42, y), portrait
            )
            write(ImageDraw.Draw(image), (x, y + 100), label, 22, WHITE)
    return encode(image)


def faces_picture(names: tuple[str, ...], text: Text, grey: tuple[str, ...] = ()) -> Picture:
    faces = tuple((name, text(f"regular.{name}.name"), name in grey) for name in names)
    return Picture(text("comma").join(label for _, label, _ in faces), _draw_faces, (faces,))
