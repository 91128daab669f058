"""Everything the referee knows about words: the index, the shipped lists and the tokeniser."""

import re
import threading
from functools import cached_property
from typing import TYPE_CHECKING

from engine.kana import enlarge
from engine.words.index import Index, Sound
from engine.words.lists import read_list
from engine.words.senses import (
    ORDINARY,
    UNKNOWN,
    Grade,
    Reading,
    Sense,
    is_hiragana,
    quick_sound_key,
    ruling,
    spelling_key,
)
from engine.words.spelling_out import number_in_kanji

if TYPE_CHECKING:
    from engine.words.analysis import Analyser

_UNHEARD = Sound(UNKNOWN, UNKNOWN, UNKNOWN)
_EVERYDAY = Sense("noun", Grade.FAMILIAR)
_NOUN = Sense("noun", Grade.KNOWN)
_GREETING = Sense("greeting", Grade.FAMILIAR)
_CHARACTER = Sense("character", Grade.FAMILIAR)
_REAL_PERSON = Sense("person", Grade.FAMILIAR)
_SOMEBODY = Sound(*[Sense("person", Grade.DOUBTFUL)] * 3)
_COMPOUND = Sound(*[Sense("noun", Grade.DERIVED)] * 3)
# Two kana are found inside any nonsense.
_SHORTEST_PART = 3
_NUMBER = re.compile("[0-9]+")
_REPEATED_KANJI = re.compile("(.)々")
_can_be_respelt = re.compile("[0-9々]").search


class Lexicon:
    def __init__(self, index: Index) -> None:
        self._index = index
        self.joiners = index.joiners()
        self._sounds: dict[str, Sound] = {}
        self._spellings: dict[str, list[Reading]] = {}
        self._analyser: Analyser | None = None
        # Sudachi's tokeniser refuses to be shared between threads.
        self._analysing = threading.Lock()
        self._add_list("everyday", _EVERYDAY)
        self._add_list("greetings", _GREETING)
        self._add_list("characters", _CHARACTER)
        self._add_list("people", _REAL_PERSON)
        for spelling, readings in read_list("readings"):
            self._add_usual_readings(spelling, readings)

    def _add_usual_readings(self, spelling: str, readings: list[str]) -> None:
        # The counts may have credited the spelling's fame to a wrong reading.
        is_familiar = any(each.sense in ORDINARY for each in self._look_up(spelling))
        found: list[Reading] = []
        for kana in readings:
            key, sense = quick_sound_key(kana), _EVERYDAY if is_familiar and not found else _NOUN
            found.append(
                Reading(kana, sense if self.listed_name(kana) else self._add_sound(key, sense))
            )
        self._add_spelling(spelling, found)

    def _add_list(self, name: str, listed: Sense) -> None:
        for spelling, readings in read_list(name):
            senses = [self._add_sound(quick_sound_key(kana), listed) for kana in readings]
            self._add_spelling(spelling, list(map(Reading, readings, senses)))

    def _add_sound(self, key: str, listed: Sense) -> Sense:
        """Give a reading the listed sense, unless it is also an ordinary noun."""
        hiragana, _, mahjong = self.sound(key)
        if hiragana in ORDINARY:
            return hiragana
        if listed == _GREETING and ruling(hiragana, "tanen")[0] == "accept":
            self._sounds[key] = Sound(hiragana, hiragana, listed)
        elif listed == _CHARACTER and ruling(mahjong, "mahjong")[0] == "accept":
            self._sounds[key] = Sound(listed, listed, mahjong)
        else:
            self._sounds[key] = Sound(listed, listed, listed)
        return listed

    def _add_spelling(self, spelling: str, usual: list[Reading]) -> None:
        if is_hiragana(key := spelling_key(spelling)):
            return
        listed = {reading.kana for reading in usual}
        others = [each for each in self._look_up(spelling) if each.kana not in listed]
        self._spellings[key] = usual + [Reading(each.kana, each.sense, False) for each in others]

    def sound(self, key: str) -> Sound:
        """The senses of a reading, given as its `sound_key`."""
        return self._sounds.get(key) or self._index.sound(key) or _UNHEARD

    def sound_or_compound(self, key: str) -> Sound:
        """Like `sound`, but also knows a familiar word with お or ご, or two nouns joined."""
        if sound := self._sounds.get(key) or self._index.sound(key):
            return sound
        modifiers, heads = self.joiners
        for cut in range(2, len(key) - 1) if len(key) > _SHORTEST_PART + 1 else ():
            if key[cut:] in heads:
                # Two short parts are too easily found.
                other = key[:cut] if cut >= _SHORTEST_PART or key[cut + _SHORTEST_PART :] else ""
            elif key[:cut] in modifiers:
                other = key[cut:] if len(key) - cut >= _SHORTEST_PART else ""
            else:
                continue
            if other and self.sound(other).hiragana in ORDINARY:
                # さとうこうじ is more likely somebody than sugar malt.
                return _SOMEBODY if self._index.is_full_name(key) else _COMPOUND
        is_polite = key[0] in "おご" and len(key) > _SHORTEST_PART
        return _COMPOUND if is_polite and self.sound(key[1:]).hiragana == _EVERYDAY else _UNHEARD

    def with_small_kana(self, tiles: str) -> str:
        """The key of the word that these large kana stand for, or an empty string."""
        return self._listed_by_tiles.get(tiles) or self._index.with_small_kana(tiles)

    @cached_property
    def _listed_by_tiles(self) -> dict[str, str]:
        sounds = self._sounds.items()
        return {enlarge(key): key for key, sound in sounds if sound.mahjong != _REAL_PERSON}

    def readings(self, word: str, key: str) -> list[Reading]:
        """The readings, best first, of a clean word, not all kana. `key` is its `spelling_key`."""
        if found := self._spellings.get(key) or self._index.readings(key):
            return found
        if _can_be_respelt(word) and (found := self._look_up_respelt(word)):
            return found
        with self._analysing:
            if self._analyser is None:
                # Most words never need Sudachi itself, which is slow to open.
                from engine.words.analysis import Analyser

                self._analyser = Analyser(self)
            return self._analyser.read(word)

    def listed_name(self, kana: str) -> Sense | None:
        """The character or real person that the lists know by this reading."""
        sound = self._sounds.get(quick_sound_key(kana))
        return sound.hiragana if sound and sound.hiragana in (_CHARACTER, _REAL_PERSON) else None

    def _look_up(self, word: str) -> list[Reading]:
        key = spelling_key(word)
        return self._spellings.get(key) or self._index.readings(key)

    def _look_up_respelt(self, word: str) -> list[Reading]:
        respelt = _NUMBER.sub(lambda digits: number_in_kanji(digits[0]), word)
        found = self._look_up(_REPEATED_KANJI.sub(r"\1\1", respelt))
        # Nobody writes a name with digits: 三代 may be みよ, but 3代 is not.
        return [each for each in found if each.sense.word_class == "noun"]
