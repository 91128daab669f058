"""The theme cards as the rules use them."""

from collections.abc import Collection, Sequence
from functools import cache
from importlib.resources import files

from msgspec.structs import replace

from engine.mahjong.model import Card
from engine.mahjong.themes import themes
from engine.mahjong.tiles import word_key
from engine.rng import Rng, derive_seed
from engine.words.hearing import is_banned, with_spoken_vowels
from engine.words.vocabulary import Word

_INCLUDE = "+"


def fitting(card_name: str) -> frozenset[str]:
    """The `word_key` of every word that fits a card. A server's own card has none."""
    return _keys(card_name) if card_name in _cpu_readings() else frozenset()


@cache
def _cpu_readings() -> dict[str, list[str]]:
    return {theme.name: [word.reading for word in theme.words] for theme in themes()}


@cache
def _lines() -> dict[str, str]:
    """The entries of each card and each kind, unsplit, because a hand needs only two cards."""
    data = files("engine.mahjong").joinpath("data")
    texts = (data.joinpath(name).read_text(encoding="utf-8") for name in ("kinds.txt", "fits.txt"))
    lines = (line for text in texts for line in text.splitlines() if not line.startswith("#"))
    return dict(line.split("|") for line in lines)


@cache
def _keys(name: str) -> frozenset[str]:
    keys = set(map(word_key, _cpu_readings().get(name, ())))
    for entry in _lines()[name].split():
        if entry.startswith(_INCLUDE):
            keys |= _keys(entry.removeprefix(_INCLUDE))
        else:
            keys.add(word_key(entry))
    return frozenset(keys)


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


def with_words(cards: Sequence[Card], remembered: Sequence[str]) -> tuple[Card, ...]:
    pairs = [entry.split("/", 1) for entry in remembered]
    return tuple(
        replace(card, also=tuple(word_key(word) for word, theme in pairs if theme == card.name))
        for card in cards
    )


def is_listed(reading: str, cards: Sequence[Card]) -> bool:
    """Whether a word is on the judging list of one of the cards."""
    keys = {word_key(reading), word_key(with_spoken_vowels(reading))}
    return any(key in fitting(card.name) or key in card.also for card in cards for key in keys)


def is_on_any_list(reading: str) -> bool:
    """Whether CPUs know a word for some card. The judging lists are not theirs."""
    return word_key(reading) in _cpu_words()


def _listed_words(card: Card) -> tuple[Word, ...]:
    return next((known.words for known in themes() if known.name == card.name), ())


def banned_examples(cards: Sequence[Card], banned: Collection[str]) -> tuple[str, ...]:
    """The spellings among the cards' examples that a server's bans cover."""
    words = (word for card in cards for word in _listed_words(card))
    return tuple(word.spelling for word in words if is_banned(word.reading, banned))


def examples(theme: Card, seed: int, but: Collection[str] = ()) -> tuple[str, ...]:
    """Familiar words that fit a card, spelled for display. A server's own card has none."""
    words = [word for word in _listed_words(theme) if word.spelling not in but]
    rng = Rng(derive_seed(str(seed).encode(), "examples", theme.name))
    return tuple(word.spelling for word in rng.sample(words, min(3, len(words))))
