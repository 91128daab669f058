import io

from PIL import Image

from bot.ui.tiles import TileGroup, tiles_picture
from engine.mahjong.tiles import KINDS


def drawn(*groups):
    picture = tiles_picture(groups, "")
    return Image.open(io.BytesIO(picture.draw(*picture.args))).convert("RGB")


def test_every_kind_of_tile_looks_different():
    assert len({drawn(kind).tobytes() for kind in KINDS}) == len(KINDS)


def test_voiced_kana_are_blue_and_half_voiced_ones_red():
    def leanings(kana):
        return [red - blue for _, (red, _, blue) in drawn(kana).getcolors()]

    assert min(leanings("ば")) < -100 < min(leanings("ぱ"))
    assert max(leanings("ば")) < 100 < max(leanings("ぱ"))


def test_missing_fresh_open_and_loose_tiles_are_told_apart():
    looks = [
        "ねこ",
        TileGroup("ねこ", gaps=(1,)),
        TileGroup("ねこ", fresh=1),
        TileGroup("ねこ", "open"),
        TileGroup("ねこ", "loose"),
    ]
    assert len({drawn(look).tobytes() for look in looks}) == len(looks)


def test_a_word_moves_whole_to_the_next_line_unless_no_line_holds_it():
    one_line = drawn("あ" * 8)
    two_lines = drawn("あ" * 8, "いうえ")
    assert two_lines.crop((0, 0, one_line.width, 66)) == one_line.crop((0, 0, one_line.width, 66))
    assert drawn("あ" * 14).size == two_lines.size != one_line.size
