"""Everything the referee knows about words: the index, the shipped lists and the tokeniser."""

import re
import threading
from typing import TYPE_CHECKING

from engine.kana import sound_key
from engine.words.index import Index, Sound
from engine.words.lists import read_list
from engine.words.senses import UNKNOWN, Grade, Reading, Sense, spelling_key
from engine.words.spelling_out import number_in_kanji

if TYPE_CHECKING:
    from engine.words.analysis import Analyser

_UNHEARD = Sound(UNKNOWN, UNKNOWN, UNKNOWN)
_EVERYDAY = Sense("noun", Grade.FAMILIAR)
_CHARACTER = Sense("character", Grade.FAMILIAR)
_REAL_PERSON = Sense("person", Grade.FAMILIAR)
_NUMBER = re.compile("[0-9]+")
_REPEATED_KANJI = re.compile("(.)々")
is_hiragana = re.compile("[ぁ-ゖ][ぁ-ゖー]*").fullmatch


class Lexicon:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._sounds: dict[str, Sound] = {}
        self._spellings: dict[str, list[Reading]] = {}
        self._analyser: Analyser | None = None
        # Sudachi's tokeniser refuses to be shared between threads.
        self._analysing = threading.Lock()
        self._add_list("everyday", _EVERYDAY)
        self._add_list("characters", _CHARACTER)
        self._add_list("people", _REAL_PERSON)

    def _add_list(self, name: str, listed: Sense) -> None:
        for spelling, readings in read_list(name):
            found = [Reading(kana, self._add_sound(sound_key(kana), listed)) for kana in readings]
            if not is_hiragana(key := spelling_key(spelling)):
                others = [
                    reading._replace(usual=False)
                    for reading in self._spellings.get(key) or self._index.readings(key)
                    if reading.kana not in readings
                ]
                self._spellings[key] = found + others

    def _add_sound(self, key: str, listed: Sense) -> Sense:
        before = self.sound(key)
        if (
            before.hiragana.word_class in ("noun", "place")
            and before.hiragana.grade == Grade.FAMILIAR
        ):
            return before.hiragana
        passes_in_mahjong = (
            before.mahjong.word_class != "name" and before.mahjong.grade >= Grade.KNOWN
        )
        mahjong = before.mahjong if passes_in_mahjong and listed != _EVERYDAY else listed
        self._sounds[key] = Sound(listed, listed, mahjong)
        return listed

    def sound(self, key: str) -> Sound:
        """The senses of a reading, given as its `sound_key`."""
        return self._sounds.get(key) or self._index.sound(key) or _UNHEARD

    def with_small_kana(self, tiles: str) -> str:
        """The key of the word that these large kana stand for, or an empty string."""
        return self._index.with_small_kana(tiles)

    def readings(self, word: str) -> list[Reading]:
        """The readings, best first, of a clean word that is not all kana."""
        return self._look_up(word) or self._look_up_respelt(word) or self._analyse(word)

    def _look_up(self, word: str) -> list[Reading]:
        key = spelling_key(word)
        return self._spellings.get(key) or self._index.readings(key)

    def _look_up_respelt(self, word: str) -> list[Reading]:
        respelt = _NUMBER.sub(lambda digits: number_in_kanji(digits[0]), word)
        respelt = _REPEATED_KANJI.sub(r"\1\1", respelt)
        return self._look_up(respelt) if respelt != word else []

    def _analyse(self, word: str) -> list[Reading]:
        with self._analysing:
            if self._analyser is None:
                # Most words never need Sudachi itself, which is slow to open.
                from engine.words.analysis import Analyser

                self._analyser = Analyser(lambda kana: self.sound(sound_key(kana)).hiragana)
            return self._analyser.read(word)
