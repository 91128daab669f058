import pytest

from engine.kana import sound_key
from engine.words.cleaning import clean
from engine.words.lists import read_list
from engine.words.referee import open_referee
from engine.words.senses import is_hiragana

FAULTS_OF_FORM = {"too_short", "too_long", "ends_in_n"}


def verdicts(name, game="tanen"):
    """Every entry under its spelling and under its reading, unless no such word may be played."""
    for spelling, readings in read_list(name):
        for reading in readings:
            for text in (spelling, reading):
                verdict = open_referee().judge(text, game=game, reading=reading)
                if verdict.reason not in FAULTS_OF_FORM:
                    yield text, verdict


@pytest.mark.parametrize(
    "name", ["characters", "people", "everyday", "places", "names", "greetings", "readings"]
)
def test_entries_are_well_formed(name):
    for spelling, readings in read_list(name):
        assert clean(spelling)[0] == spelling
        assert all(map(is_hiragana, readings)), spelling


def test_there_are_enough_names_and_none_is_on_both_lists():
    characters, people = (
        {sound_key(readings[0]) for _, readings in read_list(name)}
        for name in ("characters", "people")
    )
    assert min(len(characters), len(people)) >= 500
    assert not characters & people


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("characters", "tanen"),
        ("everyday", "tanen"),
        ("places", "tanen"),
        ("names", "tanen"),
        ("greetings", "mahjong"),
    ],
)
def test_listed_words_pass_with_no_pause(name, game):
    assert [text for text, verdict in verdicts(name, game) if not verdict.familiar] == []


def test_listed_people_are_rejected_unless_they_sound_like_an_ordinary_noun():
    passed = [verdict for _, verdict in verdicts("people") if verdict.reason != "real_person"]
    assert all(verdict.familiar and verdict.word_class in ("noun", "place") for verdict in passed)
    assert len(passed) < 20
