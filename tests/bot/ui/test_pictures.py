import io

import pytest
from PIL import Image, ImageDraw

from bot.ui.pictures import CHARACTERS, FONT_FILE, drawable, encode, font, margins, shortened, write


def glyph(character):
    image = Image.new("L", (64, 64))
    ImageDraw.Draw(image).text((8, 0), character, 255, font(40))
    return image.tobytes()


def test_the_font_has_every_character_that_it_promises():
    missing = glyph("檸")
    assert missing == glyph("檬")
    assert [c for c in sorted(CHARACTERS) if not c.isspace() and glyph(c) == missing] == []


def test_the_promise_covers_kana_and_the_signs_of_the_games():
    assert set("ぁあゔんヴァンー×−+5→") <= CHARACTERS


def test_the_font_ships_with_its_licence():
    assert "SIL OPEN FONT LICENSE" in FONT_FILE.with_name("OFL.txt").read_text("utf-8").upper()


def test_writing_a_character_that_the_font_lacks_raises_and_draws_nothing():
    image = Image.new("L", (80, 40))
    with pytest.raises(ValueError, match="檸"):
        write(ImageDraw.Draw(image), (40, 20), "ね檸", 20, 255)
    assert image.getbbox() is None
    write(ImageDraw.Draw(image), (40, 20), "ねこ", 20, 255)
    assert image.getbbox() is not None


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P"])
def test_an_encoded_picture_reads_back_the_same(mode):
    image = Image.new("RGB", (31, 17), (255, 0, 0))
    image.paste((0, 0, 255), (3, 2, 20, 9))
    decoded = Image.open(io.BytesIO(encode(image.convert(mode))))
    assert decoded.convert("RGB").tobytes() == image.tobytes()


@pytest.mark.parametrize("size", [(300, 300), (300, 310), (600, 100), (100, 600)])
def test_a_margin_surrounds_the_picture_and_is_never_square(size):
    around = margins(*size, least=10)
    framed = [length + 2 * margin for length, margin in zip(size, around, strict=True)]
    assert min(around) >= 10
    assert max(framed) / min(framed) >= 1.08


@pytest.mark.parametrize(
    ("name", "drawn"), [("佐々木🦊", "佐々木"), ("𝓕ｏｘ", "Fox"), ("José", "José"), ("🦊 여우", "")]
)
def test_a_name_keeps_what_the_font_can_draw(name, drawn):
    assert drawable(name) == drawn


def test_a_long_line_is_cut_to_its_width():
    assert shortened("きつね", 20, 60) == "きつね"
    assert shortened("きつねうどん", 20, 60) == "きつ…"
