"""Everything the referee knows about words: the index, the shipped lists and the tokeniser."""

import re
import threading
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.words.compounds import Compounds, Part, is_term
from engine.words.index import Heard, Index, Sound
from engine.words.listed import EVERYDAY, FRAGMENT, NOT_HEARD, UNHEARD, Listed
from engine.words.senses import (
    Grade,
    Reading,
    Sense,
    is_hiragana,
    is_katakana,
    quick_sound_key,
    spelling_key,
)
from engine.words.spelling_out import number_in_digits, number_in_kanji

if TYPE_CHECKING:
    from engine.words.analysis import Analyser

_SOMEBODY = Sound(*[Sense("person", Grade.DOUBTFUL)] * 3)
_COMPOUND = Sound(*[Sense("noun", Grade.DERIVED)] * 3)
_SHORTEST_POLITE = 4
_NO_PART = Part("", UNHEARD.hiragana, "")
_OBSCURE = frozenset((Sense("place", Grade.DOUBTFUL), Sense("name", Grade.DOUBTFUL)))
_has_katakana = re.compile("[ァ-ヶ]{3}").search
_NUMBER = re.compile("[0-9]+[百千万億]*")
_REPEATED_KANJI = re.compile("(.)々")
_can_be_respelt = re.compile("[0-9々]").search


class Lexicon:
    def __init__(self, index: Index) -> None:
        self._index = index
        self.joiners = index.joiners()
        self._listed = Listed(index)
        self._analyser: Analyser | None = None
        # Sudachi's tokeniser refuses to be shared between threads.
        self._analysing = threading.Lock()

    def sound(self, key: str) -> Sound:
        """The senses of a reading, given as its `sound_key`."""
        if key in self._listed.sounds:
            return self._listed.sound(key)
        return self._index.sound(key) or UNHEARD

    def sound_or_compound(self, key: str) -> Sound:
        """Like `sound`, but also knows a familiar word with お or ご, and regular compounds."""
        return self.hear(key)[0]

    def hear(self, key: str) -> Heard:
        """`sound_or_compound`, with the usual spelling of each sense."""
        if key in self._listed.sounds:
            return self._listed.heard(key)
        heard = self._index.heard(key)
        # An unheard-of hamlet or name does not hide a compound that sounds the same.
        if heard and heard[0].hiragana not in _OBSCURE:
            return heard
        if written := self.compounds.written(key):
            # さとうこうじ is more likely somebody than sugar malt.
            if not _has_katakana(written) and self._index.is_full_name(key):
                return _SOMEBODY, NOT_HEARD[1]
            return _COMPOUND, (written,) * 3
        if key[0] in "おご" and len(key) >= _SHORTEST_POLITE:
            _, sense, written = self._part(key[1:])
            if sense == EVERYDAY and (
                is_term(written) if key[0] == "ご" else not is_katakana(written)
            ):
                return _COMPOUND, (key[0] + written,) * 3
        return heard or NOT_HEARD

    @cached_property
    def compounds(self) -> Compounds:
        return Compounds(self.joiners, self._part)

    def _part(self, key: str) -> Part:
        heard = self._listed.heard(key) if key in self._listed.sounds else self._index.heard(key)
        return Part(key, heard[0].hiragana, heard[1][0]) if heard else _NO_PART

    def is_fragment(self, key: str) -> bool:
        """Whether the lists say that these kana are no word alone."""
        return FRAGMENT in self._listed.sounds.get(key, ())

    def has_wo(self, reading: str) -> bool:
        """Whether a word has を in this reading. Sound keys cannot tell it from お."""
        return reading in self._listed.with_wo or self._index.has_wo(reading)

    def is_english(self, word: str) -> bool:
        return self._index.is_english(word.lower())

    def with_small_kana(self, tiles: str) -> str:
        """The key of the word that these large kana stand for, or an empty string."""
        return self._listed.by_tiles.get(tiles) or self._index.with_small_kana(tiles)

    def readings(self, word: str, key: str) -> list[Reading]:
        """The readings, best first, of a clean word, not all kana. `key` is its `spelling_key`."""
        if key in self._listed.spellings:
            return self._listed.readings(key)
        if found := self._index.readings(key):
            return found
        if _can_be_respelt(word) and (found := self._look_up_respelt(word)):
            return found
        if usual := self._listed.shortened.get(key):
            found = self._listed.readings(spelling_key(usual))
            return [replace(each, written=usual) for each in found]
        with self._analysing:
            return self._open_analyser().read(word)

    def other_guesses(self, word: str) -> list[Reading]:
        """More ways to read a word whose reading is a guess."""
        with self._analysing:
            return self._open_analyser().other_guesses(word)

    def with_true_kana(self, kana: str) -> str:
        """With ぢ and づ where the word has them, which sound like じ and ず."""
        key = quick_sound_key(kana)
        if not (written := self.hear(key)[1][0]):
            return kana
        spelt = spelling_key(written)
        found = [spelt] if is_hiragana(spelt) else [r.kana for r in self.readings(written, spelt)]
        true = next((each for each in found if quick_sound_key(each) == key), kana)
        return "".join(its if its in "ぢづ" else own for own, its in zip(kana, true, strict=True))

    def has_spelling(self, word: str) -> bool:
        return bool(self._look_up(spelling_key(word)))

    def conjugated(self, word: str) -> Sense | None:
        """The verb or adjective that the tokeniser takes the whole of a word for."""
        with self._analysing:
            return self._open_analyser().conjugated(word)

    def _open_analyser(self) -> "Analyser":
        if self._analyser is None:
            # Most words never need Sudachi itself, which is slow to open.
            from engine.words.analysis import Analyser

            self._analyser = Analyser(self)
        return self._analyser

    def listed_name(self, kana: str) -> Sense | None:
        """The character or real person that the lists know by this reading."""
        return self._listed.name(quick_sound_key(kana))

    def _look_up(self, key: str) -> list[Reading]:
        if key in self._listed.spellings:
            return self._listed.readings(key)
        # Kana are the keys of readings, whose records are of another kind.
        return [] if is_hiragana(key) else self._index.readings(key)

    def _look_up_respelt(self, word: str) -> list[Reading]:
        respelt = _NUMBER.sub(lambda digits: number_in_kanji(number_in_digits(digits[0])), word)
        found = self._look_up(spelling_key(_REPEATED_KANJI.sub(r"\1\1", respelt)))
        # Nobody writes a real name with digits: 三代 may be みよ, but 3代 is not.
        return [each for each in found if each.sense.word_class in ("noun", "character")]
