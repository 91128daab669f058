"""How often each word is written, and so which spelling is shown for each reading.

wordfreq counts spellings, so Sudachi says whose they are.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

import wordfreq
from sudachipy import Morpheme

from engine.kana import to_hiragana
from engine.words.romaji import read_romaji
from engine.words.senses import Sense, is_hiragana, is_katakana, quick_sound_key
from engine.words.sudachi import FORMS, Sudachi, Tag, is_kana, reading_of
from engine.words.vocabulary import Word

_COMMON_ENGLISH = 3e-6
_is_hiragana = re.compile("[ぁ-ゖー]+").fullmatch


def english_that_is_romaji() -> list[str]:
    """Common English words that can be read as Japanese, such as "same" and "nice"."""
    counts = wordfreq.get_frequency_dict("en", "small")
    return [word for word in counts if counts[word] >= _COMMON_ENGLISH and read_romaji(word)]


class UsageCounter:
    """Uses are per million words."""

    def __init__(self, sudachi: Sudachi) -> None:
        self._sudachi = sudachi
        self.by_sound: defaultdict[str, dict[int, float]] = defaultdict(dict)
        """For a reading's key and a tag, the use of the commonest such word."""
        self.by_spelling: dict[str, tuple[str, int, float]] = {}
        """The reading and tag that a spelling is taken for, and its use."""

    def count(self) -> Iterator[float]:
        """Credit each counted spelling to the word that the tokeniser takes it for.

        Yields the share that is done, now and then.
        """
        counts = wordfreq.get_frequency_dict("ja")
        for number, (spelling, frequency) in enumerate(counts.items()):
            if number % 5000 == 0:
                yield number / len(counts)
            if not spelling.isascii():
                self._credit(spelling, frequency * 1e6)
        wordfreq.get_frequency_dict.cache_clear()
        wordfreq.get_frequency_list.cache_clear()

    def _credit(self, spelling: str, use: float) -> None:
        tokens = self._sudachi.tokenize(spelling)
        entries = self._sudachi.tags_by_reading(spelling)
        if len(tokens) == 1 and not tokens[0].is_oov():
            reading, tag = reading_of(tokens[0]), self._sudachi.tag(tokens[0])
        elif entries:
            # Tags are in order of preference, so take the lowest bit.
            reading, tags = min(entries.items(), key=lambda entry: entry[1] & -entry[1])
            tag = tags & -tags
        else:
            return
        self.by_spelling[spelling] = (reading, tag, use)
        tags = entries.get(reading, 0)
        if _is_hiragana(spelling):
            # Short runs of hiragana are mostly grammar, whatever noun they also spell.
            if tags & Tag.GRAMMAR:
                return
            if tags & (Tag.VERB | Tag.ADJECTIVE):
                tag = Tag.VERB if tags & Tag.VERB else Tag.ADJECTIVE
            elif tag == Tag.NOUN and (len(spelling) < 3 or tags & FORMS):
                return
        elif tag != Tag.NOUN and tags & Tag.NOUN:
            self._add_use(reading, Tag.NOUN, use / 3)
        if tag & FORMS and len(tokens) == 1 and not _is_hiragana(spelling):
            reading = reading_of(tokens[0].dictionary_form_morpheme())
            tag = Tag.ADJECTIVE if tag == Tag.ADJECTIVE_FORM else Tag.VERB
        elif tag == Tag.PERSON and tags & Tag.PLACE and is_katakana(spelling):
            # Few foreigners are as much written about as the place that shares their name.
            self._add_use(reading, Tag.PLACE, use / 2)
        self._add_use(reading, tag, use)

    def _add_use(self, reading: str, tag: int, use: float) -> None:
        usage = self.by_sound[quick_sound_key(reading)]
        usage[tag] = max(usage.get(tag, 0), use)


_GROUPS = {
    **dict.fromkeys((Tag.NOUN, Tag.NUMBER, Tag.PRONOUN), "noun"),
    **dict.fromkeys((Tag.PLACE, Tag.COUNTRY), "place"),
    **dict.fromkeys((Tag.ADJECTIVE, Tag.NA_ADJECTIVE), "adjective"),
    Tag.NAME: "name",
    Tag.VERB: "verb",
}
_KATAKANA = "katakana"
_RARELY = 20


class UsualSpellings:
    def __init__(self, counted: Mapping[str, tuple[str, int, float]]) -> None:
        self._counted = counted
        self._noun_uses: dict[str, float] = {}
        groups = (*_GROUPS.values(), _KATAKANA)
        self._spellings: dict[str, dict[str, str]] = {group: {} for group in groups}
        self._uses: dict[str, dict[str, float]] = {group: {} for group in groups}

    def offer_entry(self, key: str, entry: Morpheme, reading: str, tag: int) -> None:
        if tag not in _GROUPS:
            return
        spelling = entry.surface()
        counted_as, _, use = self._counted.get(spelling, ("", 0, 0.0))
        if counted_as != reading:
            use = min(use / _RARELY, 0.2)
        elif not is_hiragana(spelling):
            if tag == Tag.NOUN:
                self._noun_uses[key] = max(self.noun_use(key), use)
        elif tag == Tag.NOUN and len(spelling) < 3:
            # Short runs of hiragana are mostly grammar.
            use = min(use, 0.1)
        if tag != Tag.PLACE and (standard := entry.normalized_form()) != spelling:
            is_respelt = is_kana(standard) and to_hiragana(standard) != reading
            is_used = self._counted.get(standard, ("", 0, 0.0))[2] * _RARELY >= use
            if is_kana(spelling) and is_used and not is_respelt and not standard.isascii():
                spelling = standard
            elif not use:
                use = -1
        self.offer(key, _GROUPS[tag], spelling, use)
        if is_katakana(entry.surface()) and tag == Tag.NOUN:
            self.offer(key, _KATAKANA, spelling, use)

    def offer(self, key: str, group: str, spelling: str, use: float) -> None:
        if key not in self._spellings[group] or use > self._uses[group].get(key, 0):
            self._spellings[group][key] = spelling
            if use or key in self._uses[group]:
                self._uses[group][key] = use

    def prefer(self, words: Iterable[Word]) -> None:
        """Let everyday words beat the counts of adult writing, so that むし is 虫 and not 無視."""
        for spelling, reading in words:
            for group in ("noun", "place") if not is_hiragana(spelling) else ():
                self.offer(quick_sound_key(reading), group, spelling, math.inf)

    def noun_use(self, key: str) -> float:
        """How often the commonest noun with this reading is written, other than in hiragana."""
        return self._noun_uses.get(key, 0)

    def of(self, key: str, sense: Sense, *, in_katakana: bool = False) -> str:
        if in_katakana and sense.word_class == "noun" and key in self._spellings[_KATAKANA]:
            return self._spellings[_KATAKANA][key]
        # Most people's names in the dictionary that are also places are shown as the place.
        group = "place" if sense.word_class == "person" else sense.word_class
        return self._spellings[group].get(key, "") if group in self._spellings else ""
