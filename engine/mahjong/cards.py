"""The theme cards as the rules use them."""

from collections.abc import Collection, Sequence
from functools import cache

from engine.mahjong.fits import fitting
from engine.mahjong.model import Card
from engine.mahjong.themes import themes
from engine.mahjong.tiles import word_key
from engine.rng import Rng, derive_seed
from engine.words.hearing import is_banned
from engine.words.vocabulary import Word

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


def _listed_words(card: Card) -> tuple[Word, ...]:
    return next((known.words for known in themes() if known.name == card.name), ())


def banned_examples(cards: Sequence[Card], banned: Collection[str]) -> tuple[str, ...]:
    """The spellings among the cards' examples that a server's bans cover."""
    words = (word for card in cards for word in _listed_words(card))
    return tuple(word.spelling for word in words if is_banned(word.reading, banned))


def examples(theme: Card, seed: int, but: Collection[str] = (), count: int = 3) -> tuple[str, ...]:
    """Familiar words that fit a card, spelled for display. A server's own card has none."""
    words = [word for word in _listed_words(theme) if word.spelling not in but]
    rng = Rng(derive_seed(str(seed).encode(), "examples", theme.name))
    return tuple(word.spelling for word in rng.sample(words, min(count, len(words))))
