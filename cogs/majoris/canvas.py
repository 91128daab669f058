"""The board's one palette, on which sprites paste quickly, and a pen that draws them smooth."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.ui.pictures import write


class Ink(IntEnum):
    """The flat colours, as 0xRRGGBB."""

    GROUND = 0x0E1C19
    PINE = 0x162B24
    NEAR_PINE = 0x1E3A2F
    MOSS = 0x2F5A3C
    NIGHT = 0x0A0A12
    WHITE = 0xFFFFFF
    BONE = 0xF4ECD4
    DUSK = 0x4B3680
    LILAC = 0xCDB4FA
    WING = 0xF0E4FF
    EARTH = 0x5E2C1C
    CAP = 0xF4683C
    PEACH = 0xFFBE96
    DEEP = 0x0F4660
    CRYSTAL = 0x38B4DC
    ICE = 0xB0F0FA
    SLATE = 0x2A2D38
    MIST = 0x8A92A4
    GOLD = 0xF0BC3C
    LIME = 0xB4DC5A
    RED = 0xF83A4E
    BLUE = 0x4C94FF
    YELLOW = 0xFFDC32
    GREEN = 0x46D264

    @property
    def rgb(self) -> tuple[int, ...]:
        return tuple(self.to_bytes(3))


PALETTE_INDEX = {ink: index for index, ink in enumerate(Ink)}
# At twice a phone's width edges need no shades between the inks, which add a third to an upload.
_PALETTE = b"".join(bytes(ink.rgb) for ink in Ink)


class Sprite(NamedTuple):
    image: Image.Image
    mask: Image.Image | None


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("P", (width, height), PALETTE_INDEX[Ink.GROUND])
        self.image.putpalette(_PALETTE)

    def stamp(self, sprite: Sprite, left: int, top: int) -> None:
        self.image.paste(sprite.image, (left, top), sprite.mask)

    def fill(self, ink: Ink, left: int, top: int, width: int, height: int) -> None:
        self.image.paste(PALETTE_INDEX[ink], (left, top, left + width, top + height))


_PALETTE_HOLDER = Canvas(1, 1).image


def sprite_of(image: Image.Image) -> Sprite:
    """An RGBA image on the palette, with each pixel either solid or clear."""
    colours = image.convert("RGB").quantize(palette=_PALETTE_HOLDER, dither=Image.Dither.NONE)
    mask = image.getchannel("A").convert("1", dither=Image.Dither.NONE)
    return Sprite(colours, mask if mask.histogram()[0] else None)


Point = tuple[float, float]

_OVERSAMPLING = 3


def _rounded(points: Sequence[Point]) -> list[Point]:
    """Cut every corner of a polygon, as in Chaikin's algorithm."""
    return [
        (x + (next_x - x) * share, y + (next_y - y) * share)
        for (x, y), (next_x, next_y) in zip(points, [*points[1:], points[0]], strict=True)
        for share in (0.25, 0.75)
    ]


class Pen:
    """Draws in hundredths of a cell of `size` pixels. With no `ground`, the rest is clear."""

    def __init__(self, size: int, ground: Ink | None = None, extent: Point = (100, 100)) -> None:
        self._scale = size * _OVERSAMPLING / 100
        width, height = (round(side * size / 100) * _OVERSAMPLING for side in extent)
        self._image = Image.new("RGBA", (width, height), ground.rgb if ground else 0)
        self._draw = ImageDraw.Draw(self._image)

    def _scaled(self, *numbers: float) -> list[float]:
        return [number * self._scale for number in numbers]

    def box(self, ink: Ink, *corners: float, radius: float = 0) -> None:
        left, top, right, bottom = map(round, self._scaled(*corners))
        edges = (left, top, right - 1, bottom - 1)
        self._draw.rounded_rectangle(edges, round(radius * self._scale), ink.rgb)

    def ring(self, ink: Ink, inset: float, width: float, radius: float) -> None:
        near, thickness, bend = map(round, self._scaled(inset, width, radius))
        far = self._image.width - 1 - near
        self._draw.rounded_rectangle((near, near, far, far), bend, None, ink.rgb, thickness)

    def oval(self, ink: Ink, x: float, y: float, across: float, down: float = 0) -> None:
        down = down or across
        self._draw.ellipse(self._scaled(x - across, y - down, x + across, y + down), ink.rgb)

    def shape(self, ink: Ink, *points: Point, soft: bool = False, mirror: bool = False) -> None:
        """A polygon, with rounded corners if `soft`, and its reflection too if `mirror`."""
        outline = _rounded(_rounded(_rounded(points))) if soft else points
        self._draw.polygon(self._scaled(*(n for point in outline for n in point)), ink.rgb)
        if mirror:
            self.shape(ink, *((100 - x, y) for x, y in outline))

    def text(self, ink: Ink, x: float, y: float, text: str, height: float) -> None:
        """Digits and capitals come out centred on the point."""
        across, baseline, size = self._scaled(x, y + height * 0.37, height)
        write(self._draw, (across, baseline), text, round(size), ink.rgb, anchor="ms")

    def sprite(self) -> Sprite:
        return sprite_of(self._image.reduce(_OVERSAMPLING))
