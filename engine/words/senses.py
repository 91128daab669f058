"""What a word can be, and what each game makes of that."""

import re
import unicodedata
from collections.abc import Iterable
from enum import IntEnum
from typing import Literal, NamedTuple, get_args

from msgspec import Struct

from engine.kana import sound_key, to_hiragana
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
is_hiragana = re.compile("[ぁ-ゖ][ぁ-ゖー]*").fullmatch
is_katakana = re.compile("[ァ-ヴー]+").fullmatch
_has_other_spelling = re.compile("[ーぢづゔを]").search
_OKURIGANA = re.compile("(?<=[一-鿿])[いきぎしちびみりえけげせてべめれ](?=[一-鿿ァ-ヶ])")
_SOUNDS_THE_SAME = {"ず": "つ", "じ": "ち"}


class Grade(IntEnum):
    DOUBTFUL = 0
    """The class is a guess, or a word of another class is far likelier to be meant."""
    DERIVED = 1
    """No entry itself, but a regular compound or inflection of entries."""
    KNOWN = 2
    FAMILIAR = 3


class Sense(NamedTuple):
    word_class: WordClass
    grade: Grade


class Reading(Struct, frozen=True, gc=False):
    """One way to read a spelling."""

    kana: str
    sense: Sense
    usual: bool = True
    written: str | None = None
    """The word that was matched, if that is not the spelling itself. Empty if none was."""
    is_guess: bool = False
    """Pieced together from the word's parts, with no dictionary to confirm it."""


UNKNOWN = Sense("", Grade.DOUBTFUL)
ORDINARY = (Sense("noun", Grade.FAMILIAR), Sense("place", Grade.FAMILIAR))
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
    if game == "tanen":
        is_noun = word_class in ("noun", "place", "name", "character", "server")
        return ("accept", None) if is_noun else ("reject", "not_a_noun")
    # Long words score in mahjong, so a made-up compound must not pass by itself.
    if grade == Grade.DERIVED or word_class in ("name", "character", "other"):
        return "vote", "doubtful"
    return "accept", None


def quick_sound_key(reading: str) -> str:
    """`sound_key`, but quicker for the many readings that are their own key."""
    return sound_key(reading) if _has_other_spelling(reading) else reading


def spelling_key(spelling: str) -> str:
    """What spellings share that differ only in case or kana script, as 消しゴム and 消しごむ."""
    return to_hiragana(spelling.lower()).replace("ゖ", "け")


def without_okurigana(spelling: str) -> str:
    """A compound as signs and labels write it: 消ゴム for 消しゴム."""
    return _OKURIGANA.sub("", spelling)


def is_bound_form(reading: str, others: Iterable[str]) -> bool:
    """Whether a reading is heard only inside compounds, as づくえ is for 机."""
    if reading.endswith("っ"):
        return True
    first = unicodedata.normalize("NFD", reading[0])[0]
    unvoiced = {kana + reading[1:] for kana in (first, _SOUNDS_THE_SAME.get(reading[0], first))}
    return any(
        other != reading and (other in unvoiced or other + "の" == reading) for other in others
    )
