"""Which two words make a compound that the dictionary lacks. Kana and kanji share these rules."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from engine.words.index import Joiners
from engine.words.lists import read_list, read_sections
from engine.words.senses import ORDINARY, Grade, Sense, is_katakana, quick_sound_key
from engine.words.vocabulary import vocabulary

_CHILDRENS_WORDS = 1300
# Two kana are found inside any nonsense.
_SHORTEST_PART = 3
_SHORTEST_WHOLE = 4
is_term = re.compile("[一-鿿]{2,}").fullmatch


class Part(NamedTuple):
    key: str
    sense: Sense
    written: str


class Compounds:
    def __init__(self, joiners: Joiners, look_up: Callable[[str], Part]) -> None:
        self._joiners = joiners
        self._look_up = look_up
        self._sections = read_sections("joiners")
        self._heads = self._by_sound("after")
        self._modifiers = self._by_sound("before")

    def _by_sound(self, side: str) -> dict[str, list[tuple[str, str]]]:
        """For each listed part's key, the kinds of word that it joins, each with its spelling."""
        parts: dict[str, list[tuple[str, str]]] = {}
        for section, entries in self._sections.items():
            if section.startswith(side):
                for spelling, readings in entries:
                    for key in map(quick_sound_key, readings):
                        parts.setdefault(key, []).append((section.split()[1], spelling))
        return parts

    @cached_property
    def endings(self) -> dict[str, str]:
        """How a spelling is read at the end of a compound, as 貝 is がい."""
        return {
            spelling: readings[0]
            for section, entries in self._sections.items()
            if section == "voiced" or section.startswith("after")
            for spelling, readings in entries
        }

    def written(self, key: str) -> str:
        """The spelling of the compound that a sound key makes, or an empty string."""
        return next(self.spellings(key), "")

    def spellings(self, key: str) -> Iterator[str]:
        """Each compound that a sound key could be."""
        length = len(key)
        for cut in range(1, length) if length >= _SHORTEST_WHOLE else ():
            first, last = key[:cut], key[cut:]
            if last in self._heads:
                for part, head in self._joined(first, self._heads[last], length):
                    yield part + head
            if first in self._modifiers:
                for part, modifier in self._joined(last, self._modifiers[first], length):
                    yield modifier + part
            if _SHORTEST_PART <= cut <= length - _SHORTEST_PART and (
                written := self._unlisted(first, last)
            ):
                yield written

    def _joined(
        self, key: str, listed: list[tuple[str, str]], whole: int
    ) -> Iterator[tuple[str, str]]:
        """The spellings of a word and of each listed part that may join it."""
        is_chance = len(key) < 2 or whole == _SHORTEST_WHOLE
        part = None
        for kind, spelling in listed:
            if kind in self._members:
                if key in self._members[kind]:
                    yield self._members[kind][key], spelling
            elif not is_chance:
                part = part or self._look_up(key)
                if part.written and self._is_a(kind, part):
                    yield part.written, spelling

    def _is_a(self, kind: str, part: Part) -> bool:
        word_class, grade = part.sense
        if kind == "place":
            return word_class == "place" and grade >= Grade.KNOWN
        if part.sense not in ORDINARY:
            return False
        if kind == "loanword":
            is_alive = part.key in self._members["food"] or part.key in self._members["creature"]
            return bool(is_katakana(part.written)) and not is_alive
        if kind == "term":
            return bool(is_term(part.written)) and part.key not in self.things
        return kind == "noun"

    def _unlisted(self, first: str, last: str) -> str:
        """Loanwords and kanji terms join freely, but a thing that a child can point at does not."""
        if (head := self._look_up(last)).sense not in ORDINARY or last in self.things:
            return ""
        if (modifier := self._look_up(first)).sense not in ORDINARY:
            return ""
        spellings = (modifier.written, head.written)
        if not all(is_katakana(each) or is_term(each) for each in spellings):
            return ""
        modifiers, heads = self._joiners
        if first in self.things:
            joins = first in modifiers and last in heads
        else:
            joins = first in modifiers or last in heads or all(map(is_katakana, spellings))
        return "".join(spellings) if joins else ""

    @cached_property
    def _members(self) -> dict[str, dict[str, str]]:
        """For each kind that is a list of words, their spellings by sound key."""
        return {
            kind: {
                quick_sound_key(kana): word for word, each in self._sections[kind] for kana in each
            }
            for kind in ("food", "creature", "letter")
        }

    @cached_property
    def things(self) -> frozenset[str]:
        """The sound keys of a child's everyday words."""
        childrens = [word.reading for word in vocabulary()[:_CHILDRENS_WORDS]]
        everyday = [readings[0] for _, readings in read_list("everyday")]
        return frozenset(map(quick_sound_key, (*childrens, *everyday, *self._members["food"])))
