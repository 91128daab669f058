"""The deck, and what a word must be like. A group of cards is a string in syllabary order."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from engine.game import Refusal
from engine.kana import LONG, enlarge, first_kana, letters, next_kana
from engine.words.verdict import Verdict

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


KanaRule = Literal["voiced", "small_or_long"]


class StandIn(NamedTuple):
    kana: str
    card: str

    @property
    def rule(self) -> KanaRule:
        return "small_or_long" if self.kana == LONG or enlarge(self.kana) != self.kana else "voiced"


def stand_ins(reading: str, cards: str) -> list[StandIn]:
    """For those of the cards that the word names only by another kana, as ず names す."""
    found: dict[str, StandIn] = {}
    for kana, card in zip(reading, letters(reading), strict=True):
        if card in cards and card not in reading:
            found.setdefault(card, StandIn(kana, card))
    return list(found.values())


SHORTEST, LONGEST = 2, 7

_READING = re.compile("[ぁ-ゖ][ぁ-ゖー]*")


def fault_in(reading: str, start: str) -> str | None:
    """Why a reading cannot follow `start`, in the referee's terms."""
    if not _READING.fullmatch(reading):
        return "unreadable"
    if len(reading) < SHORTEST:
        return "too_short"
    if len(reading) > LONGEST:
        return "too_long"
    if next_kana(reading, skip_long=True) == "ん":
        return "ends_in_n"
    if first_kana(reading) != start:
        return "wrong_start"
    return None


def refuse_word(code: str, verdict: Verdict, start: str) -> Refusal:
    """Every refusal of a word has the same details, so that any text can use any of them."""
    return Refusal(
        code,
        {
            "word": verdict.spelling or verdict.reading,
            "reading": verdict.reading,
            "length": len(verdict.reading),
            "kana": start,
        },
    )


def check(verdict: Verdict, start: str) -> Refusal | None:
    """Refuse what the referee rejected, and what does not fit whatever the referee said."""
    if verdict.decision == "reject":
        return refuse_word(verdict.reason or "unreadable", verdict, start)
    fault = fault_in(verdict.reading, start)
    return None if fault is None else refuse_word(fault, verdict, start)
