"""The board's one palette. Sprites already on it paste quickly, and need no quantising after."""

from enum import IntEnum
from typing import NamedTuple

from PIL import Image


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
