"""Matching a player's words to their tiles."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice, product

from msgspec import Struct

from engine.kana import LONG
from engine.mahjong.model import Hand, Laid, Word
from engine.mahjong.tiles import sort_tiles, tile_choices, word_key

_MAX_COMBINATIONS = 256


class Group(Struct, frozen=True):
    word: Word
    tiles: str
    """One tile for each kana: the one that is used, or the one that is needed."""
    gaps: tuple[int, ...]
    """The positions in `tiles` that the hand cannot fill."""


class Layout(Struct, frozen=True):
    groups: tuple[Group, ...]
    leftover: str
    missing: str

    @property
    def laid(self) -> tuple[Laid, ...]:
        """The words as they are shown once nothing is missing."""
        return tuple(Laid(g.word.spelling, g.word.reading, g.tiles) for g in self.groups)

    @property
    def held(self) -> str:
        """The tiles in hand, in the order in which they are shown."""
        grouped = (
            tile
            for group in self.groups
            for index, tile in enumerate(group.tiles)
            if index not in group.gaps
        )
        return "".join(grouped) + self.leftover


def _assign(choices: Sequence[str], stock: Counter[str]) -> list[str]:
    """Fill as many places as the stock allows, taking from it. An empty place is ""."""
    placed = [""] * len(choices)

    def take(place: int, tile: str) -> bool:
        if placed[place] or not stock[tile]:
            return False
        stock[tile] -= 1
        placed[place] = tile
        return True

    long_vowels = [place for place, tiles in enumerate(choices) if len(tiles) > 1]
    for place, tiles in enumerate(choices):
        if len(tiles) == 1:
            take(place, tiles)
    for preference in (0, 1):
        for place in long_vowels:
            take(place, choices[place][preference])
    # A ー fits any long vowel, so it moves to an empty place if its own vowel is spare.
    for place in long_vowels:
        vowel = choices[place].replace(LONG, "")
        empty = next((other for other in long_vowels if not placed[other]), None)
        if empty is not None and placed[place] == LONG and stock[vowel]:
            stock[vowel] -= 1
            placed[place], placed[empty] = vowel, LONG
    return placed


def lay_out(words: Sequence[Word], tiles: str, *, using: str = "") -> Layout:
    """Spell the words with the tiles, earlier words first, and with `using` if it can serve."""
    choices = [tiles for word in words for tiles in tile_choices(word.reading)]
    stock = Counter(tiles)
    placed = _assign(choices, stock)
    if using and stock[using] and using not in placed:
        place = next((place for place, tiles in enumerate(choices) if using in tiles), None)
        if place is not None:
            stock[using] -= 1
            stock[placed[place]] += 1
            placed[place] = using

    groups = []
    places = zip(placed, choices, strict=True)
    for word in words:
        own = list(islice(places, len(word.reading)))
        spelt = "".join(tile or options[0] for tile, options in own)
        groups.append(Group(word, spelt, tuple(i for i, (tile, _) in enumerate(own) if not tile)))
    missing = "".join(group.tiles[gap] for group in groups for gap in group.gaps)
    return Layout(tuple(groups), sort_tiles("".join(stock.elements())), missing)


def wanted_by(words: Sequence[Word], tiles: str) -> str:
    """Each kind of tile that would fill a gap in the words."""
    choices = [options for word in words for options in tile_choices(word.reading)]
    placed = _assign(choices, Counter(tiles))
    gaps = placed.count("")
    if not gaps:
        return ""
    # Besides a missing tile, only one that serves a long vowel can help, by freeing another.
    places = zip(placed, choices, strict=True)
    kinds = {kind for tile, options in places if not tile or len(options) > 1 for kind in options}
    return "".join(
        kind for kind in sorted(kinds) if _assign(choices, Counter(tiles + kind)).count("") < gaps
    )


def concealed(words: Sequence[Word], open_words: Sequence[Laid]) -> tuple[Word, ...]:
    """The words that are still to be spelt from the hand."""
    laid = {word_key(word.reading) for word in open_words}
    return tuple(word for word in words if word_key(word.reading) not in laid)


def words_to_show(hand: Hand, open_words: Sequence[Laid]) -> tuple[Word, ...]:
    """What others may see of a layout: of what may be chat, only whole dictionary words."""
    notes = {note.reading: note for note in hand.notes if note.may_be_chat}
    if not notes:
        return hand.layout
    return tuple(
        group.word
        for group in lay_out(concealed(hand.layout, open_words), hand.tiles).groups
        if (note := notes.get(group.word.reading)) is None
        or (note.decision == "accept" and not group.gaps)
    )


def pick_readings(candidates: Sequence[Sequence[str]], tiles: str) -> tuple[str, ...]:
    """One reading for each word, so that fewest kana are missing; earlier readings win ties."""

    def misfit(readings: tuple[str, ...]) -> int:
        return len(lay_out([Word("", reading) for reading in readings], tiles).missing)

    # The readings that fit by themselves come first, as not every combination can be tried.
    ranked = [sorted(readings, key=lambda reading: misfit((reading,))) for readings in candidates]
    return min(islice(product(*ranked), _MAX_COMBINATIONS), key=misfit)
