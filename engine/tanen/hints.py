"""Suggestions for a human, with their reasons, from that player's view alone."""

from typing import Literal

from msgspec import Struct

from engine.kana import next_kana
from engine.rng import Rng, derive_seed
from engine.tanen import cards, inference, lexicon, strategy
from engine.tanen.view import View

WordReason = Literal["last_word", "ends_game", "takes_cards", "keeps_going"]
"""The lap bonus ends the game whatever is said; or the word more likely than not ends it; or it
aims at some cards; or it can take nothing."""


class KeepHint(Struct, frozen=True):
    cards: str
    points: int
    """What they score if nobody takes them."""
    reason: Literal["highest", "safer"]
    """`safer` if it gives up higher cards that words name too often."""
    too_risky: str = ""
    """Those higher cards."""


class WordHint(Struct, frozen=True):
    spelling: str
    reading: str
    reason: WordReason
    targets: str
    """Its kana that another player may still hold."""
    expected_cards: float
    next_kana: str


class PassHint(Struct, frozen=True):
    """The vocabulary has no word left for this kana."""

    kana: str


Hint = KeepHint | WordHint | PassHint


def hint(view: View) -> Hint | None:
    """The same for the same view, and None unless the seat is choosing cards or a word."""
    if view.seat not in view.waiting:
        return None
    if view.phase == "keep":
        return _keep_hint(view)
    return _word_hint(view) if view.phase == "speak" else None


def _keep_hint(view: View) -> KeepHint:
    kept = strategy.best_keep(view)
    least = min(map(cards.VALUE.__getitem__, kept))
    risky = "".join(card for card in cards.without(view.hand, kept) if cards.VALUE[card] > least)
    return KeepHint(kept, cards.points(kept), "safer" if risky else "highest", risky)


def filled_by_the_lap(view: View) -> list[int]:
    """The seats whose piles the next lap bonus will fill."""
    nearly_full = (seat for seat, pile in enumerate(view.piles) if pile == cards.FULL_PILE - 1)
    return [seat for seat in nearly_full if seat != view.dealer]


def _reason(view: View, targets: str, end_chance: float) -> WordReason:
    if (view.turn + 1) % len(view.piles) == view.dealer and filled_by_the_lap(view):
        return "last_word"
    if not targets:
        return "keeps_going"
    return "ends_game" if end_chance > 0.5 else "takes_cards"


def _word_hint(view: View) -> WordHint | PassHint:
    words = [word for word in lexicon.starting_with(view.kana) if lexicon.may_suggest(word, view)]
    if not words:
        return PassHint(view.kana)
    best = strategy.best_word(view, words, Rng(derive_seed("hint")))
    suspected = "".join(inference.suspects(view).values())
    targets = "".join(card for card in best.word.cards if card in suspected)
    return WordHint(
        best.word.spelling,
        best.word.reading,
        _reason(view, targets, best.end_chance),
        targets,
        round(best.cards_taken, 1),
        next_kana(best.word.reading, skip_long=view.rules.skip_long),
    )
