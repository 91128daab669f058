"""How fast mahjong CPUs win, and with which yaku, in the hand that a lobby opens on.

python -m tests.benchmarks.mahjong_pace [--hands N] [--seats LEVEL,...] [--seed S]
"""

import argparse
from collections import Counter
from statistics import median, quantiles
from time import process_time

from bot.workers.simulation import share_interval
from engine.mahjong.actions import Discard, Riichi
from engine.mahjong.game import GAME
from engine.mahjong.yaku import BONUSES
from engine.rng import Rng, derive_seed


def play_hand(levels, seed):
    """The result, the turns that each seat began, and the number of moves."""
    state, rng = GAME.setup(GAME.lengths[GAME.opening_length], [False] * 4, seed).state, Rng(seed)
    discards, moves = Counter(), 0
    while prompts := GAME.prompts(state):
        seat = prompts[0].seat
        action = GAME.choose(GAME.view(state, seat), levels[seat], rng)
        discards[seat] += isinstance(action, Discard | Riichi)
        state, moves = GAME.apply(state, seat, action).state, moves + 1
    return state.result, discards, moves


def share(count, total):
    low, high = share_interval(count, total)
    return f"{count / total:.1%} ({low:.1%} to {high:.1%})"


def measure(entries, hands, seed):
    play_hand(entries, derive_seed("warm-up"))
    turns, points, counts, words = [], [], Counter(), Counter()
    started, moves, first_wins = process_time(), 0, 0
    for number in range(hands):
        levels = [entries[(seat - number) % 4] for seat in range(4)]
        result, discards, played = play_hand(levels, derive_seed("pace", seed, number))
        moves += played
        if result.winner is None:
            continue
        # The turn on which the winner wins is the one after their last discard.
        turns.append(discards[result.winner] + 1)
        points.append(result.score.points)
        first_wins += result.winner == number % 4
        counts.update(key for key, _ in result.score.yaku)
        counts["open hands"] += any(word.open for word in result.claim.words)
        words.update(word.reading for word in result.claim.words)
    seconds = process_time() - started

    print(f"{hands} hands of {','.join(entries)}: {moves / seconds:,.0f} moves a CPU second")
    print(f"draws: {share(hands - len(turns), hands)}")
    if len(turns) > 1:
        low, _, high = quantiles(turns)
        print(f"winner's turn: median {median(turns):g}, quartiles {low:g} and {high:g}")
        print(f"won by the first entry: {share(first_wins, hands)}")
        print(f"mean points: {sum(points) / len(points):.1f}")
        print(f"{len(words)} different words among {words.total()}")
        for key in sorted(counts, key=lambda key: (key in BONUSES, -counts[key])):
            print(f"  {key}: {share(counts[key], len(turns))} of wins")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=500)
    parser.add_argument("--seats", default="normal,normal,normal,normal")
    parser.add_argument("--seed", default="0")
    args = parser.parse_args()
    measure(args.seats.split(","), args.hands, args.seed)
