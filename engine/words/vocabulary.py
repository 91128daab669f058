"""The words that CPUs say: a fixed list, so that play is the same on every machine."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

from engine.kana import sound_key


class Word(NamedTuple):
    spelling: str
    reading: str
    """In hiragana, with small kana and ー kept."""


@cache
def vocabulary() -> tuple[Word, ...]:
    """Common nouns and well-known places, fit for children, the most familiar first."""
    text = files("engine.words").joinpath("data", "cpu_words.txt").read_text(encoding="utf-8")
    return tuple(Word._make(line.split()) for line in text.splitlines() if line[0] != "#")


def knows(reading: str) -> bool:
    """Whether a word of the vocabulary sounds like this hiragana reading."""
    return sound_key(reading) in _sounds()


@cache
def _sounds() -> frozenset[str]:
    return frozenset(sound_key(word.reading) for word in vocabulary())
