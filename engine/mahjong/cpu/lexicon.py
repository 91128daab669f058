"""Every word that a CPU could know. A set of them is an integer with one bit an entry."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from itertools import product
from operator import or_
from typing import NamedTuple
from zlib import crc32

from engine.kana import LONG, first_kana, next_kana, to_hiragana
from engine.mahjong.cards import fitting
from engine.mahjong.model import Card, Word
from engine.mahjong.themes import themes
from engine.mahjong.tiles import (
    COPIES,
    HAND_SIZE,
    KINDS,
    MIN_WORD,
    is_spellable,
    tile_choices,
    tiles_of,
    word_key,
)
from engine.mahjong.yaku import is_palindrome
from engine.words.vocabulary import vocabulary

# Tiles are counted in one integer, four bits a kind, so that one subtraction tests a whole word.
# The top bit of each kind is a guard that a borrow clears. Scarce kinds take the high bits, as
# searches cover the highest kind first and scarce tiles fit fewest words.
_ORDER = sorted(KINDS, key=lambda kind: -COPIES[kind])
UNIT = {kind: 1 << 4 * place for place, kind in enumerate(_ORDER)}
GUARDS = 8 * sum(UNIT.values())
_TWO_OF_EACH = 2 * sum(UNIT.values())


def pack(tiles: str) -> int:
    return sum(map(UNIT.__getitem__, tiles))


def top_kind(packed: int) -> str:
    return _ORDER[(packed.bit_length() - 1) >> 2]


def unpack(packed: int) -> str:
    tiles = ""
    while packed:
        tiles += (kind := top_kind(packed))
        packed -= UNIT[kind]
    return tiles


def pairs(guarded: int) -> int:
    """How many kinds have two or more left, after a subtraction from a guarded stock."""
    return ((guarded - _TWO_OF_EACH) & guarded & GUARDS).bit_count()


def shortfall(stock: int, packed: int) -> int:
    """The tiles of `packed` that the stock lacks."""
    rest, lacking = (stock | GUARDS) - packed, 0
    while borrowed := (~rest & GUARDS) >> 3:
        lacking += borrowed
        rest += borrowed
    return lacking


LOTS = 64
"""Words are dealt into this many lots, and a CPU knows some of the lots."""


class Entry(NamedTuple):
    """One way to spell a word with tiles."""

    word: Word
    tiles: str
    packed: int
    next: str
    """The kana with which the next word of a chain starts."""


def _spellings(reading: str) -> Iterable[str]:
    written = tiles_of(reading)
    if LONG not in written:
        return (written,)
    choices = zip(written, tile_choices(reading), strict=True)
    return map("".join, product(*(both if tile == LONG else tile for tile, both in choices)))


def _as_set(indexes: Iterable[int]) -> int:
    return sum(1 << index for index in set(indexes))


class Lexicon:
    def __init__(self) -> None:
        words: dict[str, Word] = {}
        for known in (*vocabulary(), *(word for theme in themes() for word in theme.words)):
            if MIN_WORD <= len(known.reading) <= HAND_SIZE and is_spellable(known.reading):
                words.setdefault(word_key(known.reading), Word(*known))
        self.entries: list[Entry] = []
        """The most familiar first."""
        places: defaultdict[str, list[int]] = defaultdict(list)
        for key, word in words.items():
            for tiles in _spellings(word.reading):
                if all(tiles.count(kind) <= COPIES[kind] for kind in tiles):
                    places[key].append(len(self.entries))
                    self.entries.append(Entry(word, tiles, pack(tiles), next_kana(word.reading)))
        self._places = dict(places)
        self.everything = (1 << len(self.entries)) - 1
        self._themes = {
            theme.name: _as_set(i for word in theme.words for i in places[word_key(word.reading)])
            for theme in themes()
        }
        self._theme_words = {
            theme.name: {word_key(word.reading): Word(*word) for word in theme.words}
            for theme in themes()
        }

        sets: defaultdict[object, int] = defaultdict(int)
        for key, indexes in places.items():
            for index in indexes:
                entry, bit = self.entries[index], 1 << index
                sets["lot", crc32(key.encode()) % LOTS] |= bit
                sets["start", first_kana(entry.word.reading)] |= bit
                sets["size", len(key)] |= bit
                sets["palindrome", is_palindrome(key)] |= bit
                for place, kind in enumerate(entry.tiles):
                    sets[kind, entry.tiles.count(kind, 0, place)] |= bit
        self.lots = [sets["lot", lot] for lot in range(LOTS)]
        self.starting = {kind: sets["start", kind] for kind in COPIES}
        self.short = sets["size", MIN_WORD]
        self.palindromes = sets["palindrome", True]
        self._needing = {kind: [sets[kind, n] for n in range(COPIES[kind])] for kind in COPIES}

    def listed(self, cards: Sequence[Card]) -> int:
        return reduce(or_, (self._themes.get(card.name, 0) for card in cards), 0)

    def fitting(self, cards: Sequence[Card]) -> int:
        """The words on the cards' judging lists, of which `listed` is a small part."""
        keys = (key for card in cards for key in fitting(card.name))
        return _as_set(index for key in keys for index in self._places.get(key, ()))

    def as_listed(self, word: Word, cards: Sequence[Card]) -> Word:
        """The word in the spelling that fits a theme: 橋 or 箸, as the card may be."""
        key = word_key(word.reading)
        listed = (self._theme_words.get(card.name, {}).get(key) for card in cards)
        if spelt := next(filter(None, listed), None):
            return spelt
        # A judging list holds only readings, so the kanji may be those of another word.
        has_kanji = to_hiragana(word.spelling) != word.reading
        if has_kanji and any(key in fitting(card.name) for card in cards):
            return Word(word.reading, word.reading)
        return word

    def by_gaps(self, tiles: str) -> tuple[int, int, int]:
        """The words that the tiles spell, those that lack one tile, and those that lack two."""
        one = two = three = 0
        for kind, needing in self._needing.items():
            for lacking in needing[tiles.count(kind) :]:
                three |= two & lacking
                two |= one & lacking
                one |= lacking
        return self.everything ^ one, one ^ two, two ^ three

    def members(self, words: int) -> Iterator[Entry]:
        bits = bin(words)[:1:-1]
        index = -1
        while (index := bits.find("1", index + 1)) >= 0:
            yield self.entries[index]


@cache
def lexicon() -> Lexicon:
    return Lexicon()
