from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.mahjong.layout import lay_out, pick_readings, wanted_by
from engine.mahjong.model import Word
from engine.mahjong.tiles import sort_tiles, tile_choices, without


def words(text):
    return [Word(reading, reading) for reading in text.split()]


def test_groups_gaps_and_leftovers():
    layout = lay_out(words("りんご たぬき"), "あきごたりんん")
    assert [(group.tiles, group.gaps) for group in layout.groups] == [
        ("りんご", ()),
        ("たぬき", (1,)),
    ]
    assert (layout.missing, layout.leftover, layout.held) == ("ぬ", "あん", "りんごたきあん")


def test_an_earlier_word_gets_a_tile_that_two_need():
    assert [group.gaps for group in lay_out(words("りす くり"), "くすり").groups] == [(), (1,)]


def test_voicing_is_exact():
    layout = lay_out(words("かぎ"), "かき")
    assert (layout.missing, layout.leftover) == ("ぎ", "き")


@pytest.mark.parametrize(
    ("reading", "tiles", "spelt"),
    [
        ("こーひー", "こひおい", "こおひい"),
        ("こーひー", "こひーい", "こーひい"),
        ("こーひー", "こひーお", "こおひー"),
        ("おかあさん", "おかーさん", "おかーさん"),
        ("けーき", "けきえー", "けーき"),
    ],
)
def test_a_long_vowel_takes_either_tile(reading, tiles, spelt):
    layout = lay_out(words(reading), tiles)
    assert (layout.groups[0].tiles, layout.missing) == (spelt, "")


@pytest.mark.parametrize(("reading", "tiles"), [("けーき", "けあき"), ("かい", "かー")])
def test_only_the_matching_vowel_is_long(reading, tiles):
    assert len(lay_out(words(reading), tiles).missing) == 1


def test_a_called_tile_is_used_even_where_the_hand_has_a_better_one():
    layout = lay_out(words("けーき"), "けきーえ", using="え")
    assert (layout.groups[0].tiles, layout.leftover) == ("けえき", "ー")


def test_every_tile_that_fills_a_gap_is_wanted():
    assert wanted_by(words("りんご たぬき"), "ごりたき") == "ぬん"
    assert wanted_by(words("こーひー"), "こひー") == "いおー"
    assert wanted_by(words("りんご"), "りんご") == ""


def test_the_reading_that_the_tiles_fit_is_picked():
    candidates = [("あす", "あした"), ("こうよう", "もみじ")]
    assert pick_readings(candidates, "あしたもみ") == ("あした", "もみじ")
    assert pick_readings(candidates, "あすしたこうようもみじ") == ("あす", "こうよう")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.text("かこあおー", max_size=2).map("か".__add__), max_size=3),
    st.text("かこあおー", max_size=8),
)
def test_no_other_spelling_misses_fewer_tiles(readings, tiles):
    layout = lay_out(words(" ".join(readings)), tiles)
    spellings = product(*(choice for reading in readings for choice in tile_choices(reading)))
    assert len(layout.missing) == min(len(without("".join(each), tiles)) for each in spellings)
    assert sort_tiles(layout.held) == sort_tiles(tiles)
