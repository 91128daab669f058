import pytest

from engine.kana import sound_key
from engine.words.cleaning import clean
from engine.words.lists import read_list, read_sections
from engine.words.referee import open_referee
from engine.words.senses import is_hiragana

BROAD_LISTS = ["compounds", "nature", "idioms", "slang", "stations"]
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
    "name",
    [
        "characters",
        "people",
        "everyday",
        "places",
        "names",
        "greetings",
        "readings",
        *BROAD_LISTS,
        "adjectives",
        "fragments",
    ],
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
    paused = [(text, verdict) for text, verdict in verdicts(name, game) if not verdict.familiar]
    # In hiragana, a name gives way to a verb that sounds the same.
    assert [text for text, verdict in paused if verdict.word_class != "verb"] == []
    assert len(paused) < 10


@pytest.mark.parametrize("game", ["tanen", "mahjong"])
@pytest.mark.parametrize("name", BROAD_LISTS)
def test_listed_nouns_pass_in_both_games_and_both_scripts(name, game):
    assert [text for text, verdict in verdicts(name, game) if verdict.decision != "accept"] == []


def test_listed_adjectives_pass_only_in_mahjong():
    assert {verdict.decision for _, verdict in verdicts("adjectives", "mahjong")} == {"accept"}
    assert [text for text, verdict in verdicts("adjectives") if verdict.decision != "reject"] == []


@pytest.mark.parametrize("game", ["tanen", "mahjong"])
def test_fragments_go_to_a_vote(game):
    assert {verdict.decision for _, verdict in verdicts("fragments", game)} == {"vote"}


def test_the_parts_of_compounds_are_well_formed():
    for entries in read_sections("joiners").values():
        assert entries
        assert [each for each, readings in entries if not all(map(is_hiragana, readings))] == []


def test_listed_people_are_rejected_unless_they_sound_like_an_ordinary_noun():
    passed = [verdict for _, verdict in verdicts("people") if verdict.reason != "real_person"]
    assert all(verdict.familiar and verdict.word_class in ("noun", "place") for verdict in passed)
    assert len(passed) < 20
