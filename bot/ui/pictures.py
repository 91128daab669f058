"""What every picture shares: the bundled font, a margin and PNG encoding."""

import io
import math
import unicodedata
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

Colour = int | str | tuple[int, ...]

FONT_FILE = Path(__file__).with_name("fonts") / "chabudai-sans-bold.otf"


def _common_kanji() -> list[str]:
    """The 2,965 of JIS level 1."""
    codes = (bytes((row, cell)) for row in range(0xB0, 0xD0) for cell in range(0xA1, 0xFF))
    return [code.decode("euc_jp") for code in codes if code <= b"\xcf\xd3"]


CHARACTERS = frozenset(
    [
        chr(code)
        for first, last in (" ~", "Àÿ", "ぁゖ", "ァヾ")
        for code in range(ord(first), ord(last) + 1)
    ]
    + list("゛゜ゝゞ　、。「」『』（）！？：／＋〜～…‥·–—‘’“”×−±÷←↑→↓●○◎■□▲△▼▽◆◇★☆✓々")
    + _common_kanji()
)
"""All that the font can draw. It is enough for most names, but not for every word."""

_LEAST_ASPECT = 1.08


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so pictures are the same on every machine.
    return ImageFont.truetype(FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)


def drawable(text: str) -> str:
    """What the font has of someone's text, with fancy letters made plain."""
    return "".join(filter(CHARACTERS.__contains__, unicodedata.normalize("NFKC", text))).strip()


def shortened(text: str, size: int, width: float) -> str:
    """Cut a line so that it is drawn no wider than this."""
    cuts = (text, *(text[:end] + "…" for end in range(len(text) - 1, 0, -1)))
    return next((cut for cut in cuts if font(size).getlength(cut) <= width), text[:1])


def write(
    draw: ImageDraw.ImageDraw,
    at: tuple[float, float],
    text: str,
    size: int,
    colour: Colour,
    *,
    anchor: str = "mm",
) -> None:
    """Draw a line of text, centred by default. Raises ValueError rather than draw an empty box."""
    if missing := set(text) - CHARACTERS:
        raise ValueError(f"the picture font lacks {''.join(sorted(missing))!r}")
    draw.text(at, text, colour, font(size), anchor)


def margins(width: int, height: int, least: int) -> tuple[int, int]:
    """The side and top margins that keep a picture off square, as Android crops square ones."""
    full_width, full_height = width + 2 * least, height + 2 * least
    if full_height > full_width:
        return least, max(least, math.ceil((full_width * _LEAST_ASPECT - height) / 2))
    return max(least, math.ceil((full_height * _LEAST_ASPECT - width) / 2)), least


def encode(image: Image.Image) -> bytes:
    """An opaque PNG of at most 256 colours. An image already on a palette ("P") is quickest."""
    if image.mode != "P":
        image = image.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
    png = io.BytesIO()
    # Level 6 is a fifth smaller, but takes 2.5 times as long, and 150 tables then fall behind.
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()
