from collections import Counter

import pytest

from engine.mahjong.tiles import COPIES, KINDS, TILES, is_spellable, sort_tiles, tiles_of, word_key


def test_the_mix():
    assert len(TILES) == 136
    assert Counter(COPIES.values()) == {4: 2, 3: 13, 2: 34, 1: 21}
    assert [COPIES[kind] for kind in "いんあぐーぱを"] == [4, 3, 2, 2, 2, 1, 1]
    assert not set("ぢづゔゃっ") & set(KINDS)
    assert sort_tiles(KINDS[::-1]) == KINDS


@pytest.mark.parametrize(
    ("reading", "tiles"),
    [("きゃっと", "きやつと"), ("はなぢ", "はなじ"), ("つづみ", "つずみ"), ("ゔぃら", "ぶいら")],
)
def test_a_tile_serves_for_its_small_form_and_its_twin(reading, tiles):
    assert tiles_of(reading) == tiles


def test_words_are_compared_with_long_vowels_spelt_out_and_voicing_exact():
    assert word_key("しょー") == word_key("しよお")
    assert word_key("かき") != word_key("かぎ")
    assert word_key("をの") != word_key("おの")


@pytest.mark.parametrize("reading", ["", "ーる", "abc", "林檎", "リンゴ"])
def test_what_no_tiles_can_spell(reading):
    assert not is_spellable(reading)
