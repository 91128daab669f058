"""Which kana of a word names a card, where that is not plain to see."""

from typing import Literal, NamedTuple

from engine.kana import LONG, enlarge, letters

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
