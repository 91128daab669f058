"""What a word can be, and what each game makes of that."""

from enum import IntEnum
from typing import Literal, NamedTuple, get_args

from engine.kana import to_hiragana
from engine.words.verdict import Decision

GameName = Literal["tanen", "mahjong"]
WordClass = Literal[
    "noun",
    "place",
    "name",
    "character",
    "person",
    "verb",
    "adjective",
    "greeting",
    "other",
    "server",
    "",
]
WORD_CLASSES: tuple[WordClass, ...] = get_args(WordClass)
"""The values of `Verdict.word_class`. It is empty for an unknown word."""

MOST_KANA: dict[GameName, int] = {"tanen": 7, "mahjong": 14}


class Grade(IntEnum):
    DOUBTFUL = 0
    """The class is a guess, or a word of another class is far likelier to be meant."""
    INFLECTED = 1
    """A verb or adjective that is not in its plain form."""
    KNOWN = 2
    FAMILIAR = 3


class Sense(NamedTuple):
    word_class: WordClass
    grade: Grade


class Reading(NamedTuple):
    """One way to read a spelling."""

    kana: str
    sense: Sense
    usual: bool = True


UNKNOWN = Sense("", Grade.DOUBTFUL)
ALL_SENSES = tuple(Sense(word_class, grade) for word_class in WORD_CLASSES for grade in Grade)


def ruling(sense: Sense, game: GameName) -> tuple[Decision, str | None]:
    """The decision and reason for a word whose length and kana are in order."""
    word_class, grade = sense
    if not word_class:
        return "vote", "unknown"
    if word_class == "person":
        # Only the list of real people makes a person familiar.
        is_real = game == "tanen" and grade == Grade.FAMILIAR
        return ("reject", "real_person") if is_real else ("vote", "person")
    if grade == Grade.DOUBTFUL:
        return "vote", "doubtful"
    if word_class in ("noun", "place", "server"):
        return "accept", None
    if game == "tanen":
        is_name = word_class in ("name", "character")
        return ("accept", None) if is_name else ("reject", "not_a_noun")
    if word_class in ("verb", "adjective", "greeting") and grade != Grade.INFLECTED:
        return "accept", None
    return "vote", "doubtful"


def spelling_key(spelling: str) -> str:
    """What spellings share that differ only in case or kana script, as 消しゴム and 消しごむ."""
    return to_hiragana(spelling.lower()).replace("ゖ", "け")
