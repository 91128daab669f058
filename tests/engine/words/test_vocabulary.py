from collections import Counter

import pytest

from engine.kana import first_kana, sound_key, to_hiragana
from engine.words.referee import open_referee
from engine.words.vocabulary import Word, knows, vocabulary
from tests.tools.word_candidates import JAPANESE, READING, common_nouns, is_blocked

STARTING_KANA = (
    "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわ"
    "がぎぐげござじずぜぞだでどばびぶべぼぱぴぷぺぽ"
)


def for_tanen(words):
    return [word for word in words if len(word.reading) <= 7 and not word.reading.endswith("ん")]


def test_it_is_large_enough_for_the_hard_level():
    assert len(vocabulary()) >= 9500


def test_entries_are_well_formed():
    assert [word for word in vocabulary() if not JAPANESE.fullmatch(word.spelling)] == []
    assert [word for word in vocabulary() if not READING.fullmatch(word.reading)] == []


def test_a_word_spelt_in_kana_is_read_as_it_is_spelt():
    in_kana = [word for word in vocabulary() if READING.fullmatch(to_hiragana(word.spelling))]
    assert in_kana
    assert [word for word in in_kana if to_hiragana(word.spelling) != word.reading] == []


def test_no_two_words_sound_alike():
    sounds = Counter(sound_key(word.reading) for word in vocabulary())
    assert [sound for sound, count in sounds.items() if count > 1] == []


def test_no_word_has_a_blocked_reading():
    assert [word for word in vocabulary() if is_blocked(word.reading)] == []


@pytest.mark.parametrize("reading", ["さつじん", "せんそう", "ばか", "えつち", "ぬうど"])
def test_blocking_goes_by_the_sound_of_the_tiles(reading):
    assert is_blocked(reading)


@pytest.mark.parametrize("stem", ["かかえ", "つぶれ", "おこし", "めざし"])
def test_stems_are_left_out(stem):
    assert not knows(stem)


@pytest.mark.parametrize("reading", ["りんご", "かたつむり", "ふぐ", "らんどせる", "ぺんぎん"])
def test_a_childs_words_come_first(reading):
    assert reading in {word.reading for word in vocabulary()[:1500]}


@pytest.mark.parametrize(("depth", "least"), [(300, 1), (1000, 4), (1500, 9), (None, 20)])
def test_every_kana_starts_some_words(depth, least):
    starts = Counter(first_kana(word.reading) for word in for_tanen(vocabulary()[:depth]))
    assert [kana for kana in STARTING_KANA if starts[kana] < least] == []


def test_knows_goes_by_sound():
    assert knows("こーひー")
    assert knows("こおひい")
    assert knows("みかずき")
    assert not knows("ぬへもぴ")
    assert not knows("")


@pytest.mark.parametrize(("game", "playable"), [("mahjong", list), ("tanen", for_tanen)])
def test_the_referee_accepts_every_word(game, playable):
    judge = open_referee().judge
    words = playable(vocabulary())
    assert [word for word in words if judge(word.reading, game=game).decision != "accept"] == []


def test_candidates_are_single_common_nouns_with_one_of_each_sound():
    spellings = ["橋", "箸", "走る", "東京", "赤い花", "ヌヘモピ", "cat", "木", "ケーキ"]
    assert list(common_nouns(spellings)) == [Word("橋", "はし"), Word("ケーキ", "けーき")]
