"""Reads a spelling that the index lacks: a rare name, a compound, an inflection or a phrase."""

import re
from collections.abc import Iterator
from itertools import islice, product
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace
from sudachipy import Morpheme

from engine.kana import sound_key
from engine.words.cleaning import as_hiragana
from engine.words.compounds import Compounds
from engine.words.index import Heard, Joiners, Sound
from engine.words.senses import ORDINARY, UNKNOWN, Grade, Reading, Sense
from engine.words.spelling_out import number_in_digits, say_counted, say_letters, say_number
from engine.words.sudachi import Sudachi, Tag, hiragana_or_nothing, is_kana, reading_of
from engine.words.weighing import rank_readings, weigh

_MOST_COMBINATIONS = 64
_VERBS = Tag.VERB | Tag.VERB_FORM | Tag.VERB_STEM
_ADJECTIVES = Tag.ADJECTIVE | Tag.ADJECTIVE_FORM
_ENDINGS = _VERBS | _ADJECTIVES | Tag.GRAMMAR
_PLACES = Tag.PLACE | Tag.COUNTRY
_MODIFIERS = Tag.NOUN | Tag.AFFIX | Tag.NUMBER | Tag.NA_ADJECTIVE | Tag.VERB_STEM | _PLACES
_PARTS = Tag.NOUN | Tag.AFFIX | Tag.SYMBOL | Tag.NUMBER | Tag.VERB_STEM
_PLACE_ENDINGS = frozenset("市町村県州")
_REGULAR = Sense("noun", Grade.DERIVED)
_INFLECTED = (Sense("verb", Grade.DERIVED), Sense("adjective", Grade.DERIVED))
_GUESSED = Sense("noun", Grade.DOUBTFUL)
_SOMEBODY = Sense("person", Grade.DOUBTFUL)
_is_acronym = re.compile("[A-Z]{1,5}").fullmatch
_has_lower_case = re.compile("[a-z]").search
_is_kanji = re.compile("[一-鿿]+").fullmatch
_is_numeral = re.compile("[0-9〇一二三四五六七八九十百千万億]+").fullmatch
_is_capital = re.compile("[A-Z]").fullmatch
_has_kana = re.compile("[ぁ-ヺ]").search


class KnownWords(Protocol):
    """What the analyser looks up about the parts that it finds."""

    joiners: Joiners

    def sound(self, key: str) -> Sound: ...

    def hear(self, key: str) -> Heard: ...

    @property
    def compounds(self) -> Compounds: ...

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
        if _is_numeral(word) and (digits := number_in_digits(word)):
            return [Reading(say_number(digits), _REGULAR)]
        tokens = self._sudachi.tokenize(word)
        if "々" in word and any(token.surface() == "々" for token in tokens):
            tokens = self._sudachi.tokenize(re.sub("(.)々", r"\1\1", word))
        # Most kanji that the index lacks are somebody's name, so look for that first.
        if len(tokens) > 1 and self._sudachi.tag(tokens[-1]) == Tag.PERSON:
            kana = hiragana_or_nothing("".join([token.reading_form() for token in tokens]))
            if kana:
                return _unless_confirmed(word, [self._name(word, kana)])
        parts = _join_counters([self._part(token) for token in tokens])
        kana = "".join([part.kana for part in parts])
        is_counted = parts[0].tag == Tag.NUMBER
        if not is_counted and (entries := self._sudachi.tags_by_reading(word)):
            senses = {each: weigh(len(each), tags, {}) for each, tags in entries.items()}
            return [self._or_noun(word, each) for each in rank_readings(senses, entries, kana)]
        # Sudachi takes a stray letter for a unit, and so reads たぬきm with めーとる.
        has_stray_letter = _has_lower_case(word) and not is_counted
        if has_stray_letter or not all(part.kana for part in parts):
            return []
        return _unless_confirmed(word, self._read_parts(word, parts))

    def _read_parts(self, word: str, parts: list[_Part]) -> list[Reading]:
        sense, kana = self._sense_of_parts(parts), "".join([part.kana for part in parts])
        if sense == _SOMEBODY:
            return [self._name(word, kana)]
        if sense in _INFLECTED:
            return [self._or_noun(word, Reading(kana, sense, written=""))]
        if (heard := self._heard(kana)).sense.grade >= Grade.KNOWN:
            return [heard]
        joined = self._heard(self._joined(parts))
        if joined.sense.grade >= Grade.KNOWN and joined.sense.word_class != "person":
            return [joined]
        known = self._known_words(parts) if _has_kana(word) else []
        # Kanji follow the same rules as kana, but cannot be mistaken for somebody's name.
        is_compound = word in self._lexicon.compounds.spellings(sound_key(joined.kana))
        if (is_compound or joined.sense == _REGULAR) and sense.word_class in ("noun", "place"):
            sense = _REGULAR
        written = word if sense.grade else ""
        return [*known, Reading(joined.kana, sense, usual=not known, written=written)]

    def other_guesses(self, word: str) -> list[Reading]:
        """What a word's parts can be read as, also with its first kanji as a prefix."""
        readings: dict[str, None] = {}
        for pieces in ([word], [word[0], word[1:]]):
            tokens = [token for piece in pieces for token in self._sudachi.tokenize(piece)]
            parts = _join_counters([self._part(token) for token in tokens])
            if all(part.kana for part in parts):
                readings |= dict.fromkeys(self._combinations(parts))
        return [
            heard if heard.sense.grade >= Grade.KNOWN else Reading(heard.kana, _GUESSED, written="")
            for heard in map(self._heard, readings)
        ]

    def _combinations(self, parts: list[_Part]) -> Iterator[str]:
        """The tokeniser's own comes first."""
        choices = [[part.kana, *self._other_readings(part)] for part in parts]
        # The first part varies fastest, as it is the one that must follow the last word.
        backwards = islice(product(*reversed(choices)), _MOST_COMBINATIONS)
        return ("".join(reversed(each)) for each in backwards)

    def _or_noun(self, word: str, read: Reading) -> Reading:
        """目ざまし is an old adjective to Sudachi, and 目覚まし to everyone else."""
        if read.sense not in _INFLECTED:
            return read
        heard = self._heard(read.kana)
        is_noun = heard.sense in ORDINARY and (heard.written or "").startswith(word[0])
        return replace(heard, usual=read.usual) if is_noun else read

    def _name(self, word: str, kana: str) -> Reading:
        """Kanji that look like somebody's name, unless a list or a rule says otherwise."""
        if listed := self._lexicon.listed_name(kana):
            return Reading(kana, listed, written=self._heard(kana).written)
        endings = self._lexicon.compounds.endings
        is_place = self._lexicon.sound(sound_key(kana)).hiragana.word_class == "place"
        if is_place or word[-1:] in endings or word[-2:] in endings:
            heard = self._heard(kana)
            if heard.written == word and heard.sense.grade:
                return heard
        return Reading(kana, _SOMEBODY, written="")

    def _heard(self, kana: str) -> Reading:
        sound, written = self._lexicon.hear(sound_key(kana))
        return Reading(kana, sound.hiragana, written=written[0])

    def _joined(self, parts: list[_Part]) -> str:
        """The parts' reading, with the last as it is said in compounds."""
        *others, last = parts
        is_joined = others and not others[-1].tag & _ENDINGS & ~Tag.VERB_STEM
        ending = self._lexicon.compounds.endings.get(last.spelling) if is_joined else None
        return "".join([part.kana for part in others]) + (ending or last.kana)

    def conjugated(self, word: str) -> Sense | None:
        first, *endings = map(self._sudachi.tag, self._sudachi.tokenize(word))
        is_stem = not endings and first == Tag.VERB_STEM
        if is_stem or not all(tag & _ENDINGS for tag in endings):
            return None
        grade = Grade.KNOWN if first & (Tag.VERB | Tag.ADJECTIVE) and not endings else Grade.DERIVED
        if first & (_VERBS | _ADJECTIVES):
            return Sense("verb" if first & _VERBS else "adjective", grade)
        return None

    def _part(self, token: Morpheme) -> _Part:
        spelling, tag = token.surface(), self._sudachi.tag(token)
        if tag == Tag.NUMBER:
            digits = number_in_digits(spelling)
            return _Part(spelling, say_number(digits) if digits else reading_of(token), tag)
        # Sudachi takes a lone letter for a unit, and so reads Lサイズ with りっとる.
        is_listed = not token.is_oov() and tag != Tag.SYMBOL and not _is_capital(spelling)
        if is_listed and not is_kana(spelling) and (kana := reading_of(token)):
            return _Part(spelling, kana, tag)
        if _is_acronym(spelling):
            return _Part(spelling, say_letters(spelling), Tag.AFFIX)
        kana = self._guess(spelling) if _is_kanji(spelling) else as_hiragana(spelling)
        return _Part(spelling, kana if is_kana(kana) else "", Tag.SYMBOL if token.is_oov() else tag)

    def _guess(self, kanji: str) -> str:
        """Read an unknown word a character at a time, so that it can at least go to a vote."""
        guesses = []
        for character in kanji:
            entries = self._sudachi.tags_by_reading(character)
            # A kanji's entry as a letter or an affix has the reading that compounds use.
            ranked = sorted(entries, key=lambda kana: not entries[kana] & (Tag.SYMBOL | Tag.AFFIX))
            guesses.append(next((kana for kana in ranked if kana != "きごう"), ""))
        return "".join(guesses) if all(guesses) else ""

    def _sense_of_parts(self, parts: list[_Part]) -> Sense:
        first, last = parts[0], parts[-1]
        if len(parts) == 2 and last.spelling in _PLACE_ENDINGS and self._is_place(first):
            return Sense("place", Grade.DERIVED)
        if Tag.PERSON in (first.tag, last.tag):
            return _SOMEBODY
        if len(parts) == 2 and first.tag == Tag.ADJECTIVE_FORM and last.spelling == "さ":
            return _REGULAR
        if first.tag & (_VERBS | _ADJECTIVES) and all(part.tag & _ENDINGS for part in parts):
            grade = Grade.DOUBTFUL if last.tag == Tag.VERB_STEM else Grade.DERIVED
            return Sense("verb" if first.tag & _VERBS else "adjective", grade)
        if first.tag == Tag.NOUN and len(parts) == 2 and last.spelling == "する":
            return Sense("verb", Grade.DERIVED)
        if all(part.tag & _MODIFIERS for part in parts):
            return _REGULAR if _is_regular(parts) else Sense("noun", Grade.DOUBTFUL)
        return UNKNOWN

    def _is_place(self, part: _Part) -> bool:
        entries = self._sudachi.tags_by_reading(part.spelling)
        return bool(entries.get(part.kana, 0) & _PLACES)

    def _known_words(self, parts: list[_Part]) -> list[Reading]:
        """Nouns that other readings of the parts add up to, as 飴 and だま give あめだま."""
        found: list[Reading] = []
        for kana in islice(self._combinations(parts), 1, None):
            heard = self._heard(kana)
            word_class, grade = heard.sense
            if word_class in ("noun", "character") and grade == Grade.FAMILIAR:
                found.append(replace(heard, usual=not found))
        return found

    def _other_readings(self, part: _Part) -> list[str]:
        if is_kana(part.spelling):
            return []
        entries = self._sudachi.tags_by_reading(part.spelling)
        return [kana for kana, tags in entries.items() if kana != part.kana and tags & _PARTS]


def _unless_confirmed(word: str, found: list[Reading]) -> list[Reading]:
    first = found[0]
    is_listed = first.sense.grade >= Grade.KNOWN and (
        first.written == word or first.sense.word_class in ("person", "character")
    )
    if is_listed or first.sense in _INFLECTED:
        return found
    return [Reading(each.kana, each.sense, each.usual, each.written, True) for each in found]


def _is_regular(parts: list[_Part]) -> bool:
    """Whether nouns make a word by grammar alone: a quantity, or a noun with お or ご."""
    if len(parts) == 1:
        return parts[0].tag == Tag.NUMBER
    return len(parts) == 2 and parts[0].spelling in ("お", "ご", "御") and parts[1].tag == Tag.NOUN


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
