"""The deck. A card is one kana, and a group of cards is a string in syllabary order."""

from collections.abc import Iterable, Sequence

from engine.kana import letters

CARDS_BY_VALUE = {
    9: "ういしくん",
    8: "つかよとき",
    7: "たこあふり",
    6: "ゆはすちさ",
    5: "せおやてけ",
    4: "ほえらるひ",
    3: "そまみれな",
    2: "ろめにわへ",
    1: "もむのねぬ",
}
VALUE = {card: value for value, cards in CARDS_BY_VALUE.items() for card in cards}
DECK = "".join(sorted(VALUE))

PILE_CARD_POINTS = 5
FULL_PILE = 4
"""A pile of this many cards ends the game."""


def deal_size(seats: int) -> int:
    return 8 if seats == 3 else 6


def keep_size(seats: int, *, dealer: bool) -> int:
    return deal_size(seats) - (3 if dealer else 2)


def in_order(cards: Iterable[str]) -> str:
    return "".join(sorted(cards))


def without(cards: str, removed: str) -> str:
    for card in removed:
        cards = cards.replace(card, "")
    return cards


def points(cards: str) -> int:
    """The sum of the numbers on the cards."""
    return sum(map(VALUE.__getitem__, cards))


def swing(taken: str) -> int:
    """What taking these cards is worth: the speaker's gain plus their owners' loss."""
    return PILE_CARD_POINTS * len(taken) + points(taken)


def lowest(hand: str, count: int) -> str:
    return in_order(sorted(hand, key=VALUE.__getitem__)[:count])


def highest(hand: str, count: int) -> str:
    return in_order(sorted(hand, key=VALUE.__getitem__, reverse=True)[:count])


def hit_by(reading: str, hands: Sequence[str]) -> list[str]:
    """The cards of each hand that a word names."""
    named = set(letters(reading))
    return ["" if named.isdisjoint(hand) else in_order(named.intersection(hand)) for hand in hands]
