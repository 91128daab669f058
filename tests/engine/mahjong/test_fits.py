from importlib.resources import files
from pathlib import Path

import pytest

from engine.mahjong.cards import fitting, is_listed, is_on_any_list
from engine.mahjong.model import Card
from engine.mahjong.themes import themes
from engine.mahjong.tiles import HAND_SIZE, MIN_WORD, is_spellable, word_key
from tests.tools.word_candidates import READING


def lines(name):
    text = files("engine.mahjong").joinpath("data", name).read_text(encoding="utf-8")
    rows = (line.split("|") for line in text.splitlines() if not line.startswith("#"))
    return [(name, entries.split()) for name, entries in rows]


KINDS, CARDS = lines("kinds.txt"), lines("fits.txt")


def test_every_card_has_one_line_and_every_kind_is_used():
    assert [name for name, _ in CARDS] == [theme.name for theme in themes()]
    included = {entry[1:] for _, entries in KINDS + CARDS for entry in entries if entry[0] == "+"}
    assert sorted(included - dict(CARDS).keys()) == [name for name, _ in KINDS]


def test_entries_are_readings_that_tiles_spell_and_none_is_repeated():
    for name, entries in KINDS + CARDS:
        readings = [entry for entry in entries if entry[0] != "+"]
        assert len(set(map(word_key, readings))) == len(readings), name
        for reading in readings:
            assert READING.fullmatch(reading), (name, reading)
            assert is_spellable(reading), (name, reading)
            assert MIN_WORD <= len(reading) <= HAND_SIZE, (name, reading)


def test_a_judging_list_holds_the_cpus_words_and_is_far_longer():
    for theme in themes():
        assert {word_key(word.reading) for word in theme.words} <= fitting(theme.name)
        assert len(fitting(theme.name)) > 2 * len(theme.words), theme.name


@pytest.mark.parametrize(
    ("reading", "card", "fits"),
    [
        ("みせ", "お金と買い物", True),
        ("わな", "あぶない", True),
        ("みせ", "あぶない", False),
        ("しば", "しっぽがあるもの", True),  # by way of three kinds
        ("ごりら", "しっぽがあるもの", False),
        ("もず", "卵から生まれるもの", True),  # by way of another card
        ("びいる", "飲み物", True),
    ],
)
def test_what_counts_for_a_card(reading, card, fits):
    assert is_listed(reading, [Card(card)]) == fits


def test_a_servers_own_card_has_no_list_even_with_the_name_of_a_kind():
    assert not is_listed("いぬ", [Card("dogs"), Card("部室にあるもの")])
    assert is_listed("いぬ", [Card("dogs"), Card("ペット")])


def test_the_judging_lists_are_not_words_that_cpus_say():
    assert is_listed("うんち", [Card("くさい")])
    assert not is_on_any_list("うんち")
    assert is_on_any_list("なっとう")


def test_most_plain_answers_count_and_few_wrong_ones():
    text = Path(__file__).with_name("theme_answers.txt").read_text(encoding="utf-8")
    plain, wrong = [], []
    for line in text.splitlines()[1:]:
        name, fitting_words, others = line.split("|")
        plain += [is_listed(word, [Card(name)]) for word in fitting_words.split()]
        wrong += [is_listed(word, [Card(name)]) for word in others.split()]
    assert sum(plain) >= 0.98 * len(plain) > 1900
    assert sum(wrong) <= 0.01 * len(wrong)
