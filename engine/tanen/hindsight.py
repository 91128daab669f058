"""The best word that a seat could have said, found once a game's score has shown every hand."""

from collections.abc import Iterator

from engine.kana import sound_key
from engine.tanen import cards, lexicon
from engine.tanen.facts import BestWord, TurnSkipped, WordPlayed
from engine.tanen.view import View
from engine.words.hearing import with_spoken_vowels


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
