"""How the hard CPU weighs cards and words. The hints give its reasons.

Play must repeat on any machine, so this keeps to arithmetic that IEEE 754 fixes: no `exp`, and
`fsum` in place of `sum`, whose rounding of floats depends on the Python version.
"""

from collections import Counter
from collections.abc import Sequence
from math import fsum, sqrt

from msgspec import Struct

from engine.kana import next_kana
from engine.rng import Rng
from engine.tanen import cards, lexicon
from engine.tanen.cards import FULL_PILE, PILE_CARD_POINTS, VALUE
from engine.tanen.inference import imagine_deals
from engine.tanen.lexicon import Entry
from engine.tanen.model import ONE_GAME
from engine.tanen.view import View

_DEALS = 64
_SHORTLIST = 12

_WORDS_A_GAME = 4
"""How many words of the others a kept card must outlast."""
_HAND_SURVIVAL = 0.6
"""The share of a hand's points that lasts, in a game that goes on."""
_POINTS_A_GAME = 25
_DOUBT_A_GAME = 12.0
"""By how many points one more game can be expected to change a lead."""


class Prospect(Struct, frozen=True):
    """What a word can be expected to do."""

    word: Entry
    merit: float
    """From -1 for a match surely lost to 1 for one surely won."""
    cards_taken: float
    end_chance: float
    """That it ends the game."""


def survival(card: str) -> float:
    """The chance that nobody else names a card before the game ends."""
    chance = 1.0
    for _ in range(_WORDS_A_GAME):
        chance *= 1 - lexicon.naming_rates()[card]
    return chance


def best_keep(view: View) -> str:
    """A card is worth its number if it lasts, and feeds one opponent's pile if it does not."""
    feeding = PILE_CARD_POINTS / (len(view.humans) - 1)

    def worth(card: str) -> float:
        return survival(card) * VALUE[card] - (1 - survival(card)) * feeding

    return cards.in_order(sorted(view.hand, key=worth, reverse=True)[: view.keep_count])


def best_word(view: View, words: Sequence[Entry], rng: Rng) -> Prospect:
    """Try the most promising of `words` against many deals that fit what has been said."""
    deals = imagine_deals(view, _DEALS, rng)
    held = Counter(card for deal in deals for card in deal)
    promise = {card: held[card] * cards.swing(card) for card in cards.DECK}
    ranked = sorted(words, key=lambda word: -sum(map(promise.__getitem__, word.cards)))
    # The weakest word is there for when ending the game would lose the match.
    shortlist = ranked[:_SHORTLIST] + ranked[_SHORTLIST:][-1:]
    table = _Table(view, deals)
    return max(map(table.prospect, shortlist), key=lambda prospect: prospect.merit)


class _Table:
    """The speaker's position, with the other hands filled in several ways."""

    def __init__(self, view: View, deals: list[dict[str, int]]) -> None:
        self.view, self.deals, self.me = view, deals, view.turn
        seats = len(view.humans)
        self.follower = (self.me + 1) % seats
        completes_lap = self.follower == view.dealer
        self.bonus = [int(completes_lap and seat != view.dealer) for seat in range(seats)]
        self.hand_points = []
        for deal in deals:
            points = [0] * seats
            points[self.me] = cards.points(view.hand)
            for card, seat in deal.items():
                points[seat] += VALUE[card]
            self.hand_points.append(points)

    def prospect(self, word: Entry) -> Prospect:
        view, exposure = self.view, self._exposure(word)
        merits, taken, ends = [], 0, 0
        for deal, hand_points in zip(self.deals, self.hand_points, strict=True):
            sizes, points, piles = list(view.hand_sizes), hand_points.copy(), list(view.piles)
            for card in word.cards:
                if (holder := deal.get(card)) is not None:
                    sizes[holder] -= 1
                    points[holder] -= VALUE[card]
                    piles[self.me] += 1
                    taken += 1
            ended = 0 in sizes or max(piles) >= FULL_PILE
            if not ended:
                piles = [pile + bonus for pile, bonus in zip(piles, self.bonus, strict=True)]
                ended = max(piles) >= FULL_PILE
            ends += ended
            lasting = 1 if ended else _HAND_SURVIVAL
            totals = [
                total + PILE_CARD_POINTS * pile + lasting * hand
                for total, pile, hand in zip(view.totals, piles, points, strict=True)
            ]
            if not ended:
                totals[self.me] -= exposure
            merits.append(self._merit(totals, ended=ended))
        count = len(self.deals)
        return Prospect(word, fsum(merits) / count, taken / count, ends / count)

    def _exposure(self, word: Entry) -> float:
        """How much more than usual the next player can take from us, given our last kana."""
        left = next_kana(word.reading, skip_long=self.view.rules.skip_long)
        after, usual = lexicon.naming_rates(left), lexicon.naming_rates()
        feeding = PILE_CARD_POINTS / (len(self.bonus) - 1)
        return fsum(
            (after[card] - usual[card]) * (_HAND_SURVIVAL * VALUE[card] + feeding)
            for card in self.view.hand
        )

    def _merit(self, totals: list[float], *, ended: bool) -> float:
        """A lead counts for more as the match nears its end."""
        target = self.view.rules.target
        to_go = 0 if target == ONE_GAME else max(0, target - max(totals))
        games_left = (0 if ended else 0.5) + (to_go and 0.5 + to_go / _POINTS_A_GAME)
        mine = totals.pop(self.me)
        rival = max(totals)
        if games_left >= 1:
            rival = (rival + fsum(totals) / len(totals)) / 2
        lead = mine - rival
        return lead / sqrt(lead * lead + 1 + games_left * _DOUBT_A_GAME * _DOUBT_A_GAME)
