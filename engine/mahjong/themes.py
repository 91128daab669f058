"""The theme cards, each with a few dozen familiar words that fit it."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

from engine.kana import to_hiragana
from engine.words.vocabulary import Word


class Theme(NamedTuple):
    name: str
    english: str
    words: tuple[Word, ...]
    """What CPUs aim for, and what is shown as examples. `fits` has all that counts."""


@cache
def themes() -> tuple[Theme, ...]:
    """Every card of the deck, in a fixed order."""
    text = files("engine.mahjong").joinpath("data", "themes.txt").read_text(encoding="utf-8")
    return tuple(_parse_theme(line) for line in text.splitlines() if not line.startswith("#"))


def _parse_theme(line: str) -> Theme:
    name, english, words = line.split("|")
    return Theme(name, english, tuple(_parse_word(entry) for entry in words.split()))


def _parse_word(entry: str) -> Word:
    spelling, _, reading = entry.partition("/")
    return Word(spelling, reading or to_hiragana(spelling))
