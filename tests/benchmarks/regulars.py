"""Each regular beside three plain CPUs of its level: does its taste show, and what does it cost?

python -m tests.benchmarks.regulars GAME [--matches N] [--only NAME…]
"""

import argparse
from collections import Counter

from bot.workers.simulation import share_interval
from engine.catalog import NAMES, load_game
from engine.game import NO_TASTE
from engine.mahjong.facts import Called, Discarded, HandEnded
from engine.majoris.model import Place, PlaySkull
from engine.regulars import REGULARS, taste_of
from engine.rng import Rng, derive_seed
from engine.tanen.facts import WordPlayed

SEATS = 4


def _signs(taste, seat, view, action, facts):
    """Each seat that had a chance to show the taste in this step, and whether it did."""
    if isinstance(action, Place | PlaySkull) and taste.tile in view.hand:
        yield seat, getattr(action, "tile", "K") == taste.tile
    for fact in facts:
        if isinstance(fact, WordPlayed):
            yield fact.seat, fact.spelling in taste.words
        elif isinstance(fact, Discarded) and taste.habit != "palindromes":
            yield fact.seat, fact.riichi and taste.habit != "calls"
        elif isinstance(fact, Called) and taste.habit == "calls":
            yield fact.seat, True
        elif isinstance(fact, HandEnded) and taste.habit == "palindromes" and fact.result.claim:
            yield fact.result.claim.seat, "palindrome" in dict(fact.result.score.yaku)


def measure(game, name, matches):
    """Its wins, and how often it and the others do what it likes."""
    level, taste = REGULARS[name].level, taste_of(name)
    wins, chances, shown = 0, Counter(), Counter()
    for number in range(matches):
        seed, own = derive_seed("regulars", name, number), number % SEATS
        state = game.setup(game.lengths[game.opening_length], [False] * SEATS, seed).state
        rng = Rng(seed)
        while prompts := game.prompts(state):
            view = game.view(state, seat := prompts[0].seat)
            action = game.choose_with_taste(view, level, rng, taste if seat == own else NO_TASTE)
            step = game.apply(state, seat, action)
            state, facts = step.state, [event.fact for event in step.events]
            for who, has_shown in _signs(taste, seat, view, action, facts):
                chances[who == own] += 1
                shown[who == own] += has_shown
        ranks = game.outcome(state).ranks
        wins += (ranks[own] == 1) / ranks.count(1)
    return wins, *(shown[is_own] / max(chances[is_own], 1) for is_own in (True, False))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=NAMES)
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--only", nargs="+", choices=REGULARS, default=REGULARS)
    args = parser.parse_args()
    for name in args.only:
        wins, own, others = measure(load_game(args.game), name, args.matches)
        low, high = share_interval(wins, args.matches)
        print(
            f"{name:9} wins {wins / args.matches:.0%} ({low:.0%} to {high:.0%}); "
            f"shows its taste {own:.0%} of the time, and the others {others:.0%}",
            flush=True,
        )
