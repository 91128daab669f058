"""The theme cards as the rules use them."""

from collections.abc import Sequence
from functools import cache

from engine.mahjong.fits import fitting
from engine.mahjong.model import Card
from engine.mahjong.themes import themes
from engine.mahjong.tiles import word_key
from engine.rng import Rng, derive_seed

CARDS_A_HAND = 2


@cache
def _deck() -> dict[str, Card]:
    return {theme.name: Card(theme.name, theme.english) for theme in themes()}


@cache
def _cpu_words() -> frozenset[str]:
    return frozenset(word_key(word.reading) for theme in themes() for word in theme.words)


def turn_up(seed: bytes, hand_number: int, own_themes: Sequence[str]) -> tuple[Card, ...]:
    """The cards of one hand. The deck is shuffled once a match, so none comes twice."""
    deck = {name: Card(name) for name in own_themes} | _deck()
    drawn = Rng(derive_seed(seed, "themes")).sample(deck.values(), CARDS_A_HAND * hand_number)
    return tuple(drawn[-CARDS_A_HAND:])


def is_listed(reading: str, cards: Sequence[Card]) -> bool:
    """Whether a word is on the judging list of one of the cards."""
    key = word_key(reading)
    return any(key in fitting(card.name) for card in cards)


def is_on_any_list(reading: str) -> bool:
    """Whether CPUs know a word for some card. The judging lists are not theirs."""
    return word_key(reading) in _cpu_words()


def examples(theme: Card, seed: int, count: int = 3) -> tuple[str, ...]:
    """Familiar words that fit a card, spelled for display. A server's own card has none."""
    words = next((known.words for known in themes() if known.name == theme.name), ())
    rng = Rng(derive_seed(str(seed).encode(), "examples", theme.name))
    return tuple(word.spelling for word in rng.sample(words, min(count, len(words))))
