"""Advice for a turn and, once a game's score has shown every hand, the best word there was."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from engine.kana import next_kana, sound_key
from engine.rng import Rng, derive_seed
from engine.tanen import cards, inference, lexicon, strategy
from engine.tanen.facts import BestWord, TurnSkipped, WordPlayed
from engine.tanen.view import View
from engine.words.hearing import with_spoken_vowels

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


def best_word(view: View) -> BestWord | None:
    """By `cards.swing`. None until the game is scored, or if no word could have taken a card."""
    if view.seat is None or view.result is None:
        return None
    held = "".join(line.hand for seat, line in enumerate(view.result.lines) if seat != view.seat)
    return max(
        _candidates(view, view.seat, held),
        key=lambda word: (cards.swing(word.taken), word.was_said),
        default=None,
    )


def _candidates(view: View, seat: int, held_at_the_end: str) -> Iterator[BestWord]:
    """For each of the seat's turns, the word that it said and the vocabulary's best."""
    words = [move for move in view.history if isinstance(move, WordPlayed)]
    held = {*held_at_the_end}.union(*(_lost_by_others(word, seat) for word in words))
    kana, barred = view.face_up, {*view.voted_down, *view.rules.banned}
    for move in view.history:
        is_own_turn = isinstance(move, WordPlayed | TurnSkipped) and move.seat == seat
        if is_own_turn and (known := _best_known(seat, kana, held, barred)):
            yield known
        if isinstance(move, WordPlayed):
            lost = _lost_by_others(move, seat)
            if is_own_turn and lost:
                yield BestWord(seat, kana, move.spelling, move.reading, lost, was_said=True)
            held.difference_update(lost)
            barred.add(sound_key(move.reading))
            kana = move.next_kana


def _lost_by_others(word: WordPlayed, seat: int) -> str:
    return cards.in_order("".join(word.taken[:seat] + word.taken[seat + 1 :]))


def _best_known(seat: int, kana: str, held: set[str], barred: set[str]) -> BestWord | None:
    """Of equally good words, the most familiar."""
    worth = {card: cards.swing(card) * (card in held) for card in cards.DECK}.__getitem__
    entries = lexicon.starting_with(kana)
    for entry in sorted(entries, key=lambda entry: -sum(map(worth, entry.cards))):
        # The referee also applies a ban to a word as it is pronounced.
        if entry.key not in barred and with_spoken_vowels(entry.reading) not in barred:
            taken = cards.in_order(held.intersection(entry.cards))
            return BestWord(seat, kana, entry.spelling, entry.reading, taken) if taken else None
    return None
