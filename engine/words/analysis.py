"""Reads a spelling that the index lacks: a rare name, a compound, an inflection or a phrase."""

import re
from collections.abc import Callable
from itertools import islice, product
from math import prod

from sudachipy import Morpheme

from engine.words.cleaning import as_hiragana
from engine.words.senses import UNKNOWN, Grade, Reading, Sense
from engine.words.spelling_out import say_letters, say_number
from engine.words.sudachi import Sudachi, Tag, is_kana, reading_of
from engine.words.weighing import rank_readings, weigh

_MOST_COMBINATIONS = 64
_VERBS = Tag.VERB | Tag.VERB_FORM
_ADJECTIVES = Tag.ADJECTIVE | Tag.ADJECTIVE_FORM
_NOUN_PARTS = Tag.NOUN | Tag.AFFIX | Tag.NUMBER
_is_acronym = re.compile("[A-Z]{1,5}|[a-z]").fullmatch
_is_number = re.compile("[0-9]+").fullmatch


class Analyser:
    def __init__(self, sense_of: Callable[[str], Sense]) -> None:
        """`sense_of` says what a reading would be taken for, were it typed in hiragana."""
        self._sudachi = Sudachi()
        self._sense_of = sense_of

    def read(self, word: str) -> list[Reading]:
        tokens = self._sudachi.tokenize(word)
        parts = [self._say(token) for token in tokens]
        tags = [self._sudachi.tag(token) for token in tokens]
        kana = "".join(parts) if all(parts) else ""
        if entries := self._sudachi.tags_by_reading(word):
            senses = {kana: weigh(len(kana), tag, {}) for kana, tag in entries.items()}
            return rank_readings(senses, entries, kana)
        if not kana:
            return []
        sense = _sense_of_parts(tags)
        if sense.grade == Grade.INFLECTED or sense.word_class == "person":
            return [Reading(kana, sense)]
        heard = self._sense_of(kana)
        if heard.grade >= Grade.KNOWN:
            return [Reading(kana, heard)]
        known = self._known_words(tokens, parts)
        return [*known, Reading(kana, sense, usual=not known)]

    def _say(self, token: Morpheme) -> str:
        """The token's reading, or an empty string if it has none."""
        written = token.surface()
        if is_kana(kana := as_hiragana(written)):
            return kana
        if _is_number(written):
            return say_number(written)
        if token.is_oov() or self._sudachi.tag(token) == Tag.SYMBOL:
            return say_letters(written) if _is_acronym(written) else ""
        return reading_of(token)

    def _known_words(self, tokens: list[Morpheme], parts: list[str]) -> list[Reading]:
        """Nouns that other readings of the parts add up to, as けん + 玉 gives けんだま."""
        choices = [
            [part] if is_kana(token.surface()) else [part, *self._other_readings(token, part)]
            for token, part in zip(tokens, parts, strict=True)
        ]
        if prod(map(len, choices)) == 1:
            return []
        found = []
        for kana in map("".join, islice(product(*choices), 1, _MOST_COMBINATIONS)):
            sense = self._sense_of(kana)
            if sense.word_class in ("noun", "character") and sense.grade >= Grade.KNOWN:
                found.append(Reading(kana, sense, usual=False))
        found.sort(key=lambda reading: -reading.sense.grade)
        return [found[0]._replace(usual=True), *found[1:]] if found else []

    def _other_readings(self, token: Morpheme, first: str) -> list[str]:
        entries = self._sudachi.tags_by_reading(token.surface())
        names = Tag.PERSON | Tag.PLACE | Tag.NAME
        return [kana for kana, tags in entries.items() if kana != first and tags & ~names]


def _sense_of_parts(tags: list[int]) -> Sense:
    if tags[0] == Tag.PERSON or tags[-1] == Tag.PERSON:
        return Sense("person", Grade.DOUBTFUL)
    if all(tag & (_VERBS | _ADJECTIVES | Tag.GRAMMAR) for tag in tags[1:]):
        if tags[0] & _VERBS:
            return Sense("verb", Grade.INFLECTED)
        if tags[0] & _ADJECTIVES:
            return Sense("adjective", Grade.INFLECTED)
    if all(tag & _NOUN_PARTS for tag in tags):
        return Sense("noun", Grade.DOUBTFUL)
    return UNKNOWN
