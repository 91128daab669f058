"""The CPU vocabulary, arranged for play: only words that fit, by their first kana."""

from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from engine import kana
from engine.tanen import cards
from engine.tanen.shiritori import fault_in
from engine.tanen.view import View
from engine.words.verdict import Verdict
from engine.words.vocabulary import vocabulary


class Entry(Struct, frozen=True):
    spelling: str
    reading: str
    key: str
    """The sound key, by which repeats are told."""
    cards: str
    """The cards that the word names, each once."""
    rank: int
    """The place in the whole vocabulary: the lower, the more familiar."""

    @property
    def verdict(self) -> Verdict:
        return Verdict("accept", spelling=self.spelling, reading=self.reading, familiar=True)


@cache
def _by_start() -> dict[str, tuple[Entry, ...]]:
    groups: dict[str, dict[str, Entry]] = {}
    for rank, word in enumerate(vocabulary()):
        start, key = kana.first_kana(word.reading), kana.sound_key(word.reading)
        if fault_in(word.reading, start) is None:
            named = cards.in_order(set(kana.letters(word.reading)))
            entry = Entry(word.spelling, word.reading, key, named, rank)
            groups.setdefault(start, {}).setdefault(key, entry)
    return {start: tuple(group.values()) for start, group in groups.items()}


def starts() -> list[str]:
    """Every kana that starts a word, in syllabary order."""
    return sorted(_by_start())


def starting_with(start: str) -> tuple[Entry, ...]:
    """Most familiar first."""
    return _by_start().get(start, ())


def playable(entries: Iterable[Entry], view: View) -> list[Entry]:
    """Those that have not been said, voted down or banned."""
    barred = {*view.used, *view.voted_down, *view.rules.banned}
    return [entry for entry in entries if entry.key not in barred]
