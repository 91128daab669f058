"""The winning hands that a player could aim at, with the words that they know."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from engine.kana import sound_key
from engine.mahjong.cards import is_listed
from engine.mahjong.cpu.levels import Skill, knowledge
from engine.mahjong.cpu.lexicon import Entry, lexicon, pack, unpack
from engine.mahjong.cpu.search import Pieces, Search
from engine.mahjong.model import Laid, Word
from engine.mahjong.tiles import COPIES, HAND_SIZE, MIN_WORD, without
from engine.mahjong.view import View
from engine.mahjong.yaku import MINIMUM, POINTS, is_palindrome

_MOST_CHAIN_GAPS = 2
_CHAIN_LINKS = 3
"""A chain holds each linking kana twice, so it is sought only in a hand with enough pairs."""


class Sketch(NamedTuple):
    pieces: Pieces
    spare: str
    gaps: int
    points: int
    """From the scoring words and the chain, as if the hand were closed."""
    is_chain: bool = False


def live_tiles(view: View) -> dict[str, int]:
    """How many of each kind this seat could be waiting for."""
    # For a proof of tenpai, a wait counts even if the others hold or have discarded every copy.
    if view.asked == "tenpai":
        gone = "".join(word.tiles for word in view.me.open_words)
    else:
        laid = (word.tiles for seat in view.seats for word in seat.open_words)
        gone = "".join((*laid, *(seat.discards for seat in view.seats)))
    on_offer = view.tile if view.phase == "window" else ""
    seen = Counter(view.hand.tiles + without(gone, on_offer))
    return {kind: copies - seen[kind] for kind, copies in COPIES.items()}


def least_points(view: View, *, is_open: bool) -> int:
    """What a sketch must be worth to win. Opening a hand halves every yaku that a CPU aims at."""
    return (MINIMUM if view.rules.four_point_minimum else 1) * (2 if is_open else 1)


class Sketcher:
    """Sketches hands from a seat's tiles, with one more `offered` or one `discarded`."""

    def __init__(self, view: View, skill: Skill, offered: str = "", discarded: str = "") -> None:
        tiles, live = without(view.hand.tiles, discarded) + offered, live_tiles(view)
        self._tiles, self._stock, self.live = tiles, pack(tiles), live
        self._detours, self._cards = skill.detours, view.deal.themes
        open_words = view.me.open_words
        self._barred = {*view.rules.banned, *(sound_key(word.reading) for word in open_words)}
        self._short_words_left = (1 if view.rules.one_short_word else HAND_SIZE) - sum(
            len(word.tiles) == MIN_WORD for word in open_words
        )
        self._places = HAND_SIZE - sum(len(word.tiles) for word in open_words)

        words, known = lexicon(), knowledge(view, skill)
        whole, one_short, two_short = words.by_gaps(tiles)
        near = whole | one_short
        self.near_words = self._entries(known.words & near)
        self._for_chains = 0 if open_words else known.for_chains & near
        self._followers = cache(self._chain_words)
        self._search = Search(
            self._stock, self.near_words, live, steps=skill.steps, breadth=skill.breadth
        )

        within_reach = known.words & (near | (two_short & ~words.short))
        self._worth = Counter[Entry]()
        for key, scoring in (("theme", known.listed), ("palindrome", words.palindromes)):
            for entry in self._entries(within_reach & scoring):
                self._worth[entry] += POINTS[key][0]
        self._least = least_points(view, is_open=bool(open_words))
        self._open_points = sum(map(self._word_points, open_words))

    def _word_points(self, word: Laid) -> int:
        themed = POINTS["theme"][0] * is_listed(word.reading, self._cards)
        return themed + POINTS["palindrome"][0] * is_palindrome(word.reading)

    def _entries(self, words: int) -> list[Entry]:
        entries = lexicon().members(words)
        if not self._barred:
            return list(entries)
        return [entry for entry in entries if sound_key(entry.word.reading) not in self._barred]

    def _chain_words(self, kana: str) -> list[Entry]:
        return self._entries(self._for_chains & lexicon().starting.get(kana, 0))

    def _sketch(self, pieces: Pieces, gaps: int, points: int, *, is_chain: bool = False) -> Sketch:
        spare = unpack(self._stock - sum([piece.held for piece in pieces]))
        return Sketch(pieces, spare, gaps, points, is_chain)

    def with_gaps(self, gaps: int) -> Iterator[Sketch]:
        size = self._places - gaps
        spare = len(self._tiles) - size
        if spare < 0:
            return
        anchors, least = list(self._worth.items()), self._least - self._open_points
        for pieces, points in self._search.around(anchors, least, self._stock, size, spare, gaps):
            yield self._sketch(pieces, gaps, points + self._open_points)

    def chains(self, gaps: int) -> Iterator[Sketch]:
        pairs = len(self._tiles) - len(set(self._tiles))
        if gaps > _MOST_CHAIN_GAPS or pairs + gaps < _CHAIN_LINKS or pairs < _CHAIN_LINKS - 1:
            return
        first = self._entries(self._for_chains)
        for pieces in self._search.chains(first, self._followers, self._stock, HAND_SIZE, gaps):
            points = POINTS["shiritori"][0] + sum(self._worth[piece.words[0]] for piece in pieces)
            if points >= self._least and len(pieces) > 1:
                yield self._sketch(pieces, gaps, points, is_chain=True)

    def _is_allowed(self, sketch: Sketch) -> bool:
        short_words = sum(len(piece.words[0].tiles) == MIN_WORD for piece in sketch.pieces)
        return short_words <= self._short_words_left and _repeats_no_word(sketch)

    def nearest(self, fewest: int, most: int) -> list[Sketch]:
        """The sketches with the fewest gaps, and those within the skill's detours of them."""
        found: list[Sketch] = []
        for gaps in range(fewest, most + 1):
            if found and gaps > found[0].gaps + self._detours:
                break
            found += filter(self._is_allowed, (*self.with_gaps(gaps), *self.chains(gaps)))
        return found

    def words(self, sketch: Sketch, tile: str = "") -> tuple[Word, ...]:
        """The sketch in words: with `tile` where it fits, elsewhere with the likeliest tile."""
        chosen = []
        for piece in sketch.pieces:
            kinds = piece.needs[0] if len(piece.needs) == 1 else " "
            kind = tile if tile and tile in kinds else max(kinds, key=lambda k: self.live.get(k, 0))
            chosen.append(lexicon().as_listed(piece.words[kinds.index(kind)].word, self._cards))
        return tuple(chosen)


def _repeats_no_word(sketch: Sketch) -> bool:
    settled = [piece.words[0].word for piece in sketch.pieces if len(piece.words) == 1]
    return len(set(settled)) == len(settled)
