"""The nouns that Mozc and JMdict add to Sudachi's. `data/NOTICES.md` has their licences."""

import lzma
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import jaconv

from engine.words.senses import Grade, Sense

FILE = Path(__file__).with_name("data") / "open_dictionaries.tsv.xz"

SHORTEST_BY_SOUND = 4
"""Shorter ones would pass much nonsense for almost no gain, and so count only in kanji."""

_KINDS = {"e": "edited", "n": "noun", "m": "name", "p": "place"}
_CODES = {kind: code for code, kind in _KINDS.items()}
_NOUN = Sense("noun", Grade.KNOWN)
_SENSES = {"name": Sense("name", Grade.KNOWN), "place": Sense("place", Grade.KNOWN)}


class OpenWord(NamedTuple):
    reading: str
    kind: str
    """`edited` is a noun of JMdict's, which people have checked. Mozc's were partly collected."""
    spelling: str
    is_misread: bool
    """Whether the tokeniser needs to be told how the spelling is read, or what it is."""

    @property
    def sense(self) -> Sense:
        return _SENSES.get(self.kind, _NOUN)

    def outweighs(self, other: Sense) -> bool:
        """Whether it is likelier to be meant than what Sudachi has with the same sound."""
        word_class, grade = other
        if self.kind == "edited":
            return grade < Grade.KNOWN
        # Mozc takes katakana for nouns, whatever they spell.
        is_a_name = word_class in ("", "person", "name", "place")
        is_a_stem = word_class == "verb" and self.kind == "noun"
        return grade == Grade.DOUBTFUL and (is_a_name or is_a_stem)

    def as_line(self) -> str:
        """The kind is a capital for a misread word. A spelling in katakana is left out."""
        code, is_plain = _CODES[self.kind], self.spelling == jaconv.hira2kata(self.reading)
        return f"{self.reading}\t{code.upper() if self.is_misread else code}" + (
            "" if is_plain else self.spelling
        )


def read_open_words() -> Iterator[OpenWord]:
    """By sound, with the most trusted spelling of each first."""
    with lzma.open(FILE, "rt", encoding="utf-8") as lines:
        for line in lines:
            reading, rest = line.rstrip("\n").split("\t")
            spelling = rest[1:] or jaconv.hira2kata(reading)
            yield OpenWord(reading, _KINDS[rest[0].lower()], spelling, rest[0].isupper())
