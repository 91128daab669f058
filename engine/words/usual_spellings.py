"""Picks, while the index is built, the spelling that is shown for each reading."""

import math
from collections.abc import Iterable, Mapping

from sudachipy import Morpheme

from engine.kana import to_hiragana
from engine.words.senses import Sense, is_hiragana, is_katakana, quick_sound_key
from engine.words.sudachi import Tag, is_kana
from engine.words.vocabulary import Word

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
