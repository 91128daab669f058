"""Draws a picture to keep: who won, and with what."""

import io
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

from bot.ui.faces import face
from bot.ui.pictures import drawable, encode, font, shortened, write
from bot.ui.screen import Picture
from bot.ui.tiles import FELT, GOLD, WHITE

_WIDTH, _INSET = 760, 36
_ROOM = _WIDTH - 2 * _INSET
_TALLEST_ART = 330
_ABOVE_ART, _CAPTION, _SPEECH = 140, 40, 78
_PALE = (200, 220, 205)


class Speech(NamedTuple):
    regular: str
    line: str


class Poster(NamedTuple):
    game: str
    day: str
    headline: str
    art: Picture | None
    captions: tuple[str, ...]
    speech: Speech | None


def _centred(draw: ImageDraw.ImageDraw, y: int, line: str, size: int, *, is_gold: bool) -> None:
    """A long line is set smaller before it is cut."""
    line = drawable(line)
    fitting = int(size * _ROOM / max(font(size).getlength(line), _ROOM))
    size = max(fitting, size * 2 // 3)
    write(draw, (_WIDTH / 2, y), shortened(line, size, _ROOM), size, GOLD if is_gold else WHITE)


def _art(picture: Picture) -> Image.Image:
    image = Image.open(io.BytesIO(picture.draw(*picture.args))).convert("RGB")
    is_too_large = image.width > _ROOM or image.height > _TALLEST_ART
    return ImageOps.contain(image, (_ROOM, _TALLEST_ART)) if is_too_large else image


def _speak(image: Image.Image, top: int, speech: Speech) -> None:
    size, portrait = 26, face(speech.regular, 64)
    line = shortened(drawable(speech.line), size, _ROOM - 110)
    width = round(font(size).getlength(line)) + 32
    left = (_WIDTH - width - 76) // 2
    image.paste(portrait, (left, top), portrait)
    draw, left = ImageDraw.Draw(image), left + 76
    draw.rounded_rectangle((left, top + 8, left + width, top + 56), 20, WHITE)
    draw.polygon((left - 10, top + 34, left + 4, top + 24, left + 4, top + 42), WHITE)
    write(draw, (left + width / 2, top + 31), line, size, FELT)


def draw_poster(poster: Poster) -> bytes:
    art = _art(poster.art) if poster.art else None
    below_art = _ABOVE_ART + (art.height + 8 if art else 0)
    below_captions = below_art + _CAPTION * len(poster.captions)
    height = below_captions + _SPEECH * bool(poster.speech) + 24
    image = Image.new("RGB", (_WIDTH, height), FELT)
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((8, 8, _WIDTH - 9, height - 9), 18, outline=GOLD, width=4)
    write(draw, (_INSET, 42), drawable(poster.game), 24, _PALE, anchor="lm")
    write(draw, (_WIDTH - _INSET, 42), poster.day, 24, _PALE, anchor="rm")
    _centred(draw, 94, f"★ {poster.headline} ★", 54, is_gold=True)
    if art:
        image.paste(art, ((_WIDTH - art.width) // 2, _ABOVE_ART))
    for number, caption in enumerate(poster.captions):
        _centred(draw, below_art + _CAPTION * number + _CAPTION // 2, caption, 28, is_gold=False)
    if poster.speech:
        _speak(image, below_captions + 8, poster.speech)
    return encode(image)
