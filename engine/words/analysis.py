"""Reads a spelling that the index lacks: a rare name, a compound, an inflection or a phrase."""

import re
from itertools import islice, product
from typing import Protocol

from msgspec import Struct
from sudachipy import Morpheme

from engine.kana import sound_key
from engine.words.cleaning import as_hiragana
from engine.words.index import Joiners, Sound
from engine.words.senses import UNKNOWN, Grade, Reading, Sense
from engine.words.spelling_out import number_in_digits, say_counted, say_letters, say_number
from engine.words.sudachi import Sudachi, Tag, hiragana_or_nothing, is_kana, reading_of
from engine.words.weighing import rank_readings, weigh

_MOST_COMBINATIONS = 64
_VERBS = Tag.VERB | Tag.VERB_FORM | Tag.VERB_STEM
_ADJECTIVES = Tag.ADJECTIVE | Tag.ADJECTIVE_FORM
_ENDINGS = _VERBS | _ADJECTIVES | Tag.GRAMMAR
_PLACES = Tag.PLACE | Tag.COUNTRY
_MODIFIERS = Tag.NOUN | Tag.AFFIX | Tag.NUMBER | Tag.NA_ADJECTIVE | Tag.VERB_STEM | _PLACES
_PLACE_ENDINGS = frozenset((*"市町村県州島海湖山川湾", "半島", "列島", "諸島", "砂漠"))
_SOMEBODY = Sense("person", Grade.DOUBTFUL)
_is_acronym = re.compile("[A-Z]{1,5}|[a-z]").fullmatch
_is_capital = re.compile("[A-Z]").fullmatch
_has_kana = re.compile("[ぁ-ヺ]").search
_is_digits = re.compile("[0-9]+").fullmatch


class KnownWords(Protocol):
    """What the analyser looks up about the parts that it finds."""

    joiners: Joiners

    def sound(self, key: str) -> Sound: ...

    def listed_name(self, kana: str) -> Sense | None: ...


class _Part(Struct, frozen=True, gc=False):
    spelling: str
    kana: str
    """Empty if it cannot be read."""
    tag: int


class Analyser:
    def __init__(self, lexicon: KnownWords) -> None:
        self._sudachi = Sudachi()
        self._lexicon = lexicon

    def read(self, word: str) -> list[Reading]:
        tokens = self._sudachi.tokenize(word)
        # Most kanji that the index lacks are somebody's name, so look for that first.
        if len(tokens) > 1 and self._sudachi.tag(tokens[-1]) == Tag.PERSON:
            kana = hiragana_or_nothing("".join([token.reading_form() for token in tokens]))
            if kana:
                return [Reading(kana, self._lexicon.listed_name(kana) or _SOMEBODY)]
        parts = _join_counters([self._part(token) for token in tokens])
        kana = "".join([part.kana for part in parts])
        is_counted = parts[0].tag == Tag.NUMBER
        if not is_counted and (entries := self._sudachi.tags_by_reading(word)):
            senses = {each: weigh(len(each), tags, {}) for each, tags in entries.items()}
            return rank_readings(senses, entries, kana)
        if not all(part.kana for part in parts):
            return []
        sense = self._sense_of_parts(parts)
        if sense == _SOMEBODY:
            return [Reading(kana, self._lexicon.listed_name(kana) or sense)]
        if sense.word_class in ("verb", "adjective") and sense.grade == Grade.DERIVED:
            return [Reading(kana, sense)]
        if (heard := self._sense_of(kana)).grade >= Grade.KNOWN:
            return [Reading(kana, heard)]
        known = self._known_words(parts) if _has_kana(word) else []
        return [*known, Reading(kana, sense, usual=not known)]

    def conjugated(self, word: str) -> Sense | None:
        first, *endings = map(self._sudachi.tag, self._sudachi.tokenize(word))
        is_stem = not endings and first == Tag.VERB_STEM
        if is_stem or not all(tag & _ENDINGS for tag in endings):
            return None
        grade = Grade.KNOWN if first & (Tag.VERB | Tag.ADJECTIVE) and not endings else Grade.DERIVED
        if first & (_VERBS | _ADJECTIVES):
            return Sense("verb" if first & _VERBS else "adjective", grade)
        return None

    def _sense_of(self, kana: str) -> Sense:
        return self._lexicon.sound(sound_key(kana)).hiragana

    def _part(self, token: Morpheme) -> _Part:
        spelling, tag = token.surface(), self._sudachi.tag(token)
        if tag == Tag.NUMBER:
            digits = spelling if _is_digits(spelling) else number_in_digits(spelling)
            return _Part(spelling, say_number(digits) if digits else reading_of(token), tag)
        # Sudachi takes a lone letter for a unit, and so reads Lサイズ with りっとる.
        is_listed = not token.is_oov() and tag != Tag.SYMBOL and not _is_capital(spelling)
        if is_listed and not is_kana(spelling):
            return _Part(spelling, reading_of(token), tag)
        if _is_acronym(spelling):
            return _Part(spelling, say_letters(spelling), Tag.AFFIX)
        kana = as_hiragana(spelling)
        return _Part(spelling, kana if is_kana(kana) else "", Tag.SYMBOL if token.is_oov() else tag)

    def _sense_of_parts(self, parts: list[_Part]) -> Sense:
        first, last = parts[0], parts[-1]
        if len(parts) == 2 and last.spelling in _PLACE_ENDINGS and self._is_place(first):
            return Sense("place", Grade.DERIVED)
        if Tag.PERSON in (first.tag, last.tag):
            return _SOMEBODY
        if len(parts) == 2 and first.tag == Tag.ADJECTIVE_FORM and last.spelling == "さ":
            return Sense("noun", Grade.DERIVED)
        if first.tag & (_VERBS | _ADJECTIVES) and all(part.tag & _ENDINGS for part in parts):
            grade = Grade.DOUBTFUL if last.tag == Tag.VERB_STEM else Grade.DERIVED
            return Sense("verb" if first.tag & _VERBS else "adjective", grade)
        if first.tag == Tag.NOUN and len(parts) == 2 and last.spelling == "する":
            return Sense("verb", Grade.DERIVED)
        if all(part.tag & _MODIFIERS for part in parts):
            return Sense("noun", Grade.DERIVED if self._is_compound(parts) else Grade.DOUBTFUL)
        return UNKNOWN

    def _is_place(self, part: _Part) -> bool:
        entries = self._sudachi.tags_by_reading(part.spelling)
        return bool(entries.get(part.kana, 0) & _PLACES)

    def _is_compound(self, parts: list[_Part]) -> bool:
        """Whether nouns are joined in one of the ways that make ordinary words."""
        first, last = parts[0], parts[-1]
        if len(parts) == 1:
            return first.tag == Tag.NUMBER
        # Short runs of kana are found inside any nonsense.
        is_filler = any(len(part.kana) < 3 and is_kana(part.spelling) for part in parts[1:])
        if len(parts) > 3 or (is_filler and last.spelling != "たち"):
            return False
        if first.spelling in ("お", "ご", "御"):
            return len(parts) == 2 and last.tag == Tag.NOUN
        if len(first.kana) < 3 and is_kana(first.spelling):
            return False
        # Surnames are places too, and most given names pass for nouns.
        if first.tag == Tag.PLACE and (len(last.spelling) < 2 or len(parts) > 2):
            return False
        modifiers, heads = self._lexicon.joiners
        if last.tag == Tag.AFFIX or sound_key(last.kana) in heads:
            return True
        return first.tag == Tag.AFFIX or sound_key(first.kana) in modifiers

    def _known_words(self, parts: list[_Part]) -> list[Reading]:
        """Nouns that other readings of the parts add up to, as 飴 and だま give あめだま."""
        choices = [[part.kana, *self._other_readings(part)] for part in parts]
        found: list[Reading] = []
        for kana in map("".join, islice(product(*choices), 1, _MOST_COMBINATIONS)):
            sense = self._sense_of(kana)
            if sense.word_class in ("noun", "character") and sense.grade == Grade.FAMILIAR:
                found.append(Reading(kana, sense, usual=not found))
        return found

    def _other_readings(self, part: _Part) -> list[str]:
        if is_kana(part.spelling):
            return []
        entries = self._sudachi.tags_by_reading(part.spelling)
        names = Tag.PERSON | Tag.PLACE | Tag.NAME
        return [kana for kana, tags in entries.items() if kana != part.kana and tags & ~names]


def _join_counters(parts: list[_Part]) -> list[_Part]:
    """Make a leading number and its counter one part, as their sounds change each other."""
    if len(parts) < 2 or parts[0].tag != Tag.NUMBER:
        return parts
    number, counter, *rest = parts
    if not (number.kana and counter.kana) or is_kana(counter.spelling):
        return parts
    if not counter.tag & (Tag.NOUN | Tag.AFFIX) or len(counter.spelling) > 2:
        return parts
    kana = say_counted(number.kana, counter.spelling, counter.kana)
    return [_Part(number.spelling + counter.spelling, kana, Tag.NUMBER), *rest]
