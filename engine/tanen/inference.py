"""What one seat can work out about the other hands from the words spoken so far."""

from engine.kana import letters
from engine.rng import Rng
from engine.tanen import cards
from engine.tanen.facts import WordPlayed
from engine.tanen.view import View


def unseen(view: View) -> str:
    """The cards that this seat has never seen."""
    return cards.without(
        cards.DECK, view.hand + view.discarded + view.face_up + "".join(view.taken)
    )


def suspects(view: View) -> dict[int, str]:
    """For each other seat, the cards that it may hold.

    A word clears its kana out of every hand but the speaker's.
    """
    others = (seat for seat in range(len(view.humans)) if seat != view.seat)
    possible = dict.fromkeys(others, unseen(view))
    for move in view.history:
        if isinstance(move, WordPlayed):
            named = letters(move.reading)
            for seat in possible:
                if seat != move.seat:
                    possible[seat] = cards.without(possible[seat], named)
    return possible


def targets(view: View) -> tuple[str, str]:
    """The cards that a word might take: those not yet named, and those named by one other seat."""
    possible = cards.in_order(set("".join(suspects(view).values())))
    words = (move.reading for move in view.history if isinstance(move, WordPlayed))
    unsaid = cards.without(possible, "".join(map(letters, words)))
    return unsaid, cards.without(possible, unsaid)


def imagine_deals(view: View, count: int, rng: Rng) -> list[dict[str, int]]:
    """Ways in which the other hands could be, each giving the holder of every card in them."""
    possible = suspects(view)
    # Players keep high cards more often than low ones.
    lots = {
        seat: "".join(card * (2 + cards.VALUE[card]) for card in held)
        for seat, held in possible.items()
    }
    deals = []
    for _ in range(count):
        holders: dict[str, int] = {}
        for seat in rng.shuffled(lots):
            lot = cards.without(lots[seat], "".join(holders))
            for _ in range(view.hand_sizes[seat]):
                # Earlier draws can use up a seat's suspects. Its hand is then left short.
                if lot:
                    card = rng.choice(lot)
                    holders[card] = seat
                    lot = lot.replace(card, "")
        deals.append(holders)
    return deals
