"""Pictures of kana tiles, grouped into words.

Every sprite is drawn once on one palette, so a picture is a few pastes and a quick PNG.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from bot.ui.pictures import encode, font, margins, write
from bot.ui.screen import Picture

Rgb = tuple[int, int, int]
Face = Literal["word", "open", "loose", "fresh", "missing"]

WIDTH = 608
"""Layouts are in these units, two to each of a phone's points."""
_PIXELS_A_UNIT = 0.75
LARGE = 60

WHITE: Rgb = (255, 255, 255)
GOLD: Rgb = (255, 214, 92)
FELT: Rgb = (28, 84, 64)
_FACES: dict[Face, Rgb] = {
    "word": (255, 251, 238),
    "open": (190, 224, 250),
    "loose": (196, 204, 190),
    "fresh": GOLD,
    "missing": FELT,
}
_VOICED, _HALF_VOICED = "\u3099", "\u309a"
_INKS: dict[str, Rgb] = {"": (30, 28, 26), _VOICED: (20, 62, 168), _HALF_VOICED: (200, 24, 32)}
_MARGIN = 10
# Enough to look smooth, and each further one makes every upload larger.
_BLENDS = 3
_OVERSAMPLING = 3


class TileGroup(NamedTuple):
    """A word or, with the face `loose`, tiles that are in none."""

    tiles: str
    face: Face = "word"
    gaps: tuple[int, ...] = ()
    """The positions of tiles that are missing."""
    fresh: int | None = None
    """The position of a tile to pick out, such as the one just drawn."""

    def face_at(self, index: int) -> Face:
        return "missing" if index in self.gaps else "fresh" if index == self.fresh else self.face


@cache
def _palette() -> Image.Image:
    """The felt comes first, and then the blends that the edges of shapes need."""
    pairs = [(FELT, colour) for colour in (WHITE, *_FACES.values()) if colour != FELT]
    pairs += [(face, ink) for face in _FACES.values() if face != FELT for ink in _INKS.values()]
    blends = (
        tuple(a + (b - a) * step // _BLENDS for a, b in zip(*pair, strict=True))
        for pair in pairs
        for step in range(_BLENDS + 1)
    )
    palette = Image.new("P", (1, 1))
    palette.putpalette([level for colour in dict.fromkeys(blends) for level in colour])
    return palette


def _on_palette(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)


def _pixels(units: int) -> int:
    return round(units * _PIXELS_A_UNIT)


def _height(size: int) -> int:
    return size * 5 // 4


def _draw_kana(draw: ImageDraw.ImageDraw, kana: str, size: int, ink: Rgb | None) -> None:
    """A font's ゛ and ゜ look alike on a phone, so ours are larger, and each has its colour."""
    decomposed = unicodedata.normalize("NFD", kana)
    base, mark = decomposed[0], decomposed[1:]
    ink, unit = ink or _INKS[mark], size / 100
    if not mark:
        write(draw, (50 * unit, 60 * unit), base, round(76 * unit), ink)
        return
    write(draw, (46 * unit, 72 * unit), base, round(70 * unit), ink)
    stroke = round(7 * unit)
    if mark == _HALF_VOICED:
        draw.ellipse([edge * unit for edge in (58, 8, 92, 42)], outline=ink, width=stroke)
    else:
        for x in (60, 77):
            draw.line([edge * unit for edge in (x, 14, x + 10, 38)], ink, stroke + 2)


@cache
def _tile(kana: str, face: Face, size: int) -> Image.Image:
    width, height = size * _OVERSAMPLING, _height(size) * _OVERSAMPLING
    image = Image.new("RGB", (width, height), FELT)
    draw, inset = ImageDraw.Draw(image), _OVERSAMPLING
    outline = GOLD if face == "missing" else None
    box = (inset, inset, width - inset - 1, height - inset - 1)
    draw.rounded_rectangle(box, width // 8, _FACES[face], outline, width // 24)
    _draw_kana(draw, kana, width, outline)
    return _on_palette(image.reduce(_OVERSAMPLING))


@cache
def _card(kana: str, number: int, size: int) -> Image.Image:
    width, height = size * _OVERSAMPLING, size * 3 // 2 * _OVERSAMPLING
    image = Image.new("RGB", (width, height), FELT)
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, width - 1, height - 1), width // 8, GOLD)
    write(draw, (width / 2, height * 0.33), kana, width * 3 // 4, _INKS[""])
    write(draw, (width / 2, height * 0.77), str(number), width // 2, _INKS[_HALF_VOICED])
    return _on_palette(image.reduce(_OVERSAMPLING))


@lru_cache(maxsize=512)
def _label(text: str, size: int, colour: Rgb) -> Image.Image:
    image = Image.new("RGB", (round(font(size).getlength(text)) + 2, _height(size)), FELT)
    write(ImageDraw.Draw(image), (1, image.height / 2), text, size, colour, anchor="lm")
    return _on_palette(image)


class Felt:
    """A picture being laid out from the top down. It grows to hold what is put on it."""

    def __init__(self) -> None:
        self.bottom = 0
        self._sprites: list[tuple[Image.Image, int, int]] = []

    def _put(self, sprite: Image.Image, x: int, y: int) -> None:
        self._sprites.append((sprite, _pixels(x), _pixels(y)))
        self.bottom = max(self.bottom, y + round(sprite.height / _PIXELS_A_UNIT))

    def label(self, text: str, x: int, y: int, size: int, colour: Rgb = WHITE) -> None:
        self._put(_label(text, _pixels(size), colour), x, y)

    def card(self, kana: str, number: int, x: int, y: int, size: int) -> None:
        """A numbered playing card, half as tall again as it is wide."""
        self._put(_card(kana, number, _pixels(size)), x, y)

    def rule(self, y: int) -> None:
        self._put(Image.new("P", (_pixels(WIDTH), 2), 1), 0, y)

    def lay(self, groups: Iterable[TileGroup], left: int, top: int, size: int) -> None:
        """Set out tiles in lines. A word is broken only if no line could hold it."""
        x, y, line = left, top, _height(size) + size // 8
        for group in groups:
            is_loose = group.face == "loose"
            length = size * len(group.tiles)
            if not is_loose and x + length > WIDTH >= left + length:
                x, y = left, y + line
            for index, kana in enumerate(group.tiles):
                if x + size > WIDTH:
                    x, y = left, y + line
                self._put(_tile(kana, group.face_at(index), _pixels(size)), x, y)
                x += size + is_loose * size // 20
            x += bool(group.tiles) * size * 3 // 8

    def png(self) -> bytes:
        width, height = _pixels(WIDTH), _pixels(self.bottom)
        side, top = margins(width, height, _pixels(_MARGIN))
        image = Image.new("P", (width + 2 * side, height + 2 * top))
        image.putpalette(_palette().getpalette() or ())
        for sprite, x, y in self._sprites:
            image.paste(sprite, (side + x, top + y))
        return encode(image)


def _draw_tiles(groups: tuple[TileGroup, ...]) -> bytes:
    felt = Felt()
    felt.lay(groups, 0, 0, LARGE)
    return felt.png()


def tiles_picture(groups: Sequence[str | TileGroup], alt: str) -> Picture:
    """Large tiles, a group to a word. A plain string is a whole word, one kana a tile."""
    whole = tuple(TileGroup(group) if isinstance(group, str) else group for group in groups)
    return Picture(alt, _draw_tiles, (whole,))


_SHOWCASE_WIDTH = 680


def _draw_showcase(groups: tuple[TileGroup, ...]) -> bytes:
    """In centred lines that keep each word whole, with tiles as large as then fit."""
    across = max(8, *(len(group.tiles) for group in groups)) if len(groups) > 1 else 7
    size = _SHOWCASE_WIDTH // max(across + 1, len(groups[0].tiles))
    gap, pitch = size * 3 // 8, _height(size) + size // 8

    def width_of(line: Sequence[TileGroup]) -> int:
        return sum(size * len(group.tiles) + gap for group in line) - gap

    lines: list[list[TileGroup]] = []
    for group in groups:
        if not lines or width_of([*lines[-1], group]) > _SHOWCASE_WIDTH:
            lines.append([])
        lines[-1].append(group)
    image = Image.new("P", (_SHOWCASE_WIDTH, pitch * len(lines)))
    image.putpalette(_palette().getpalette() or ())
    for row, line in enumerate(lines):
        x = (_SHOWCASE_WIDTH - width_of(line)) // 2
        for group in line:
            for index, kana in enumerate(group.tiles):
                image.paste(_tile(kana, group.face_at(index), size), (x, row * pitch))
                x += size
            x += gap
    return encode(image)


def showcase(groups: Sequence[TileGroup]) -> Picture:
    """Whole words at their largest, to go in another picture."""
    return Picture("", _draw_showcase, (tuple(groups),))
