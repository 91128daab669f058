"""Everything the referee knows about words: the index, the shipped lists and the tokeniser."""

import re
import threading
from typing import TYPE_CHECKING

from engine.words.index import Index, Sound
from engine.words.listed import EVERYDAY, UNHEARD, Listed
from engine.words.senses import ORDINARY, Grade, Reading, Sense, quick_sound_key, spelling_key
from engine.words.spelling_out import number_in_kanji

if TYPE_CHECKING:
    from engine.words.analysis import Analyser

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
        """Like `sound`, but also knows a familiar word with お or ご, or two nouns joined."""
        if key in self._listed.sounds:
            return self._listed.sound(key)
        if sound := self._index.sound(key):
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
        return _COMPOUND if is_polite and self.sound(key[1:]).hiragana == EVERYDAY else UNHEARD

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
        with self._analysing:
            return self._open_analyser().read(word)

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
        return self._index.readings(key)

    def _look_up_respelt(self, word: str) -> list[Reading]:
        respelt = _NUMBER.sub(lambda digits: number_in_kanji(digits[0]), word)
        found = self._look_up(spelling_key(_REPEATED_KANJI.sub(r"\1\1", respelt)))
        # Nobody writes a real name with digits: 三代 may be みよ, but 3代 is not.
        return [each for each in found if each.sense.word_class in ("noun", "character")]
