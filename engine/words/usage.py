"""How often each word is written. wordfreq counts spellings, so Sudachi says whose they are."""

import re
from collections import defaultdict
from collections.abc import Iterator

import wordfreq

from engine.words.romaji import read_romaji
from engine.words.senses import is_katakana, quick_sound_key
from engine.words.sudachi import FORMS, Sudachi, Tag, reading_of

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
