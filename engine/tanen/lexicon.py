"""The CPU vocabulary, arranged for play: only words that fit, by their first kana."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from engine import kana
from engine.tanen import cards
from engine.tanen.cards import fault_in
from engine.tanen.view import View
from engine.words.hearing import with_spoken_vowels
from engine.words.verdict import Verdict
from engine.words.vocabulary import vocabulary

_FEWEST_CHOICES = 12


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


def entry_for(spelling: str, reading: str, rank: int = 0) -> Entry:
    named = cards.in_order(set(kana.letters(reading)))
    return Entry(spelling, reading, kana.sound_key(reading), named, rank)


@cache
def _by_start() -> dict[str, tuple[Entry, ...]]:
    groups: dict[str, dict[str, Entry]] = {}
    for rank, word in enumerate(vocabulary()):
        start = kana.first_kana(word.reading)
        if fault_in(word.reading, start) is None:
            entry = entry_for(word.spelling, word.reading, rank)
            groups.setdefault(start, {}).setdefault(entry.key, entry)
    return {start: tuple(group.values()) for start, group in groups.items()}


def starting_with(start: str) -> tuple[Entry, ...]:
    """Most familiar first."""
    return _by_start().get(start, ())


@cache
def familiar(start: str, depth: int) -> tuple[Entry, ...]:
    """Those among the first `depth` of the vocabulary, and more where that leaves few."""
    entries = starting_with(start)
    return entries[: max(_FEWEST_CHOICES, sum(entry.rank < depth for entry in entries))]


def is_playable(entry: Entry, view: View) -> bool:
    key = entry.key
    return key not in view.used and key not in view.voted_down and key not in view.rules.banned


def may_suggest(entry: Entry, view: View) -> bool:
    """A person's word goes to the referee, who also applies a ban to it as it is pronounced."""
    return is_playable(entry, view) and with_spoken_vowels(entry.reading) not in view.rules.banned


def playable(entries: Iterable[Entry], view: View) -> list[Entry]:
    return [entry for entry in entries if is_playable(entry, view)]


@cache
def naming_rates(start: str | None = None) -> dict[str, float]:
    """How likely an opponent's word, with this first kana or any, is to name each card."""
    entries = starting_with(start) if start else sum(_by_start().values(), ())
    # Players reach for long words, so those count for more.
    weights = [(entry, len(entry.cards) ** 3) for entry in entries]
    named: Counter[str] = Counter()
    for entry, weight in weights:
        for card in entry.cards:
            named[card] += weight
    total = sum(weight for _, weight in weights) or 1
    return {card: named[card] / total for card in cards.DECK}
