from collections import Counter

from engine.mahjong.cards import examples
from engine.mahjong.model import Card
from engine.mahjong.themes import themes
from engine.mahjong.tiles import COPIES, tiles_of, word_key
from engine.words.referee import open_referee
from engine.words.vocabulary import Word
from tests.tools.word_candidates import JAPANESE, READING, is_blocked

WORDS = sorted({word for theme in themes() for word in theme.words})


def test_there_are_enough_cards_each_with_its_own_names():
    assert len(themes()) >= 120
    assert len({theme.name for theme in themes()}) == len(themes())
    assert len({theme.english for theme in themes()}) == len(themes())
    assert [
        theme.name for theme in themes() if not (theme.english and theme.english.isascii())
    ] == []


def test_every_card_has_thirty_different_words():
    for theme in themes():
        different = {word_key(word.reading) for word in theme.words}
        assert len(different) == len(theme.words) >= 30, theme.name


def test_most_of_a_cards_words_take_three_to_five_tiles():
    for theme in themes():
        handy = [word for word in theme.words if 3 <= len(word.reading) <= 5]
        assert len(handy) > len(theme.words) / 2, theme.name


def test_a_reading_is_given_or_comes_from_the_kana():
    fast = next(theme for theme in themes() if theme.name == "速い")
    assert {Word("光", "ひかり"), Word("チーター", "ちーたー")} <= set(fast.words)


def test_words_are_well_formed():
    assert [word for word in WORDS if not JAPANESE.fullmatch(word.spelling)] == []
    assert [word for word in WORDS if not READING.fullmatch(word.reading)] == []


def test_the_tiles_can_build_every_word():
    assert [word for word in WORDS if Counter(tiles_of(word.reading)) - Counter(COPIES)] == []


def test_no_word_has_a_blocked_reading():
    assert [word for word in WORDS if is_blocked(word.reading)] == []


def test_the_referee_accepts_every_word():
    judge = open_referee().judge
    assert [w for w in WORDS if judge(w.reading, game="mahjong").decision != "accept"] == []


def test_examples_are_different_words_of_the_card_and_follow_the_seed():
    for theme in themes():
        card = Card(theme.name, theme.english)
        shown = examples(card, 1)
        assert len(set(shown)) == 3
        assert set(shown) <= {word.spelling for word in theme.words}
        assert shown == examples(card, 1) != examples(card, 2)


def test_a_servers_own_card_has_no_examples():
    assert examples(Card("部室にあるもの"), 1) == ()
