"""Majoris at scale: that random matches all end, and what the CPUs score in solo play.

python -m tests.benchmarks.majoris_play random [--matches 10000]
python -m tests.benchmarks.majoris_play solo [--matches 100] [--level hard]
"""

import argparse
import statistics
from itertools import cycle, islice, product
from time import process_time

from engine.game import LEVELS
from engine.majoris.game import GAME
from engine.options import Options
from tests.engine.majoris.support import check_pieces, play_match

# Three games that use every tile take 210 moves.
MOVE_LIMIT = 250


def random_matches(count):
    tables = cycle(product(GAME.seat_counts, ("full", "quick")))
    lengths = []
    for seed, (seats, preset) in enumerate(islice(tables, count)):
        steps = list(islice(play_match(["random"] * seats, seed, Options(preset)), MOVE_LIMIT))
        assert GAME.outcome(steps[-1].state), f"match {seed} did not end"
        check_pieces(steps[-1].state)
        lengths.append(len(steps) - 1)
    print(f"{count} matches ended, after {min(lengths)} to {max(lengths)} moves")


def solo_games(count, level):
    scores, passes, thoughts = [], 0, []
    for seed in range(count):
        started = process_time()
        for step in play_match([level], f"solo {seed}"):
            thoughts.append(process_time() - started)
            outcome, started = GAME.outcome(step.state), process_time()
        scores.append(outcome.scores[0])
        passes += outcome.reason == "passed"
    margin = 1.96 * statistics.stdev(scores) / count**0.5
    slowest = statistics.quantiles(thoughts, n=100)[-1]
    print(
        f"{level}: {statistics.mean(scores):.0f} ± {margin:.0f} points, "
        f"{passes} of {count} exams passed, {slowest * 1000:.0f} ms a move at p99"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("what", choices=("random", "solo"))
    parser.add_argument("--matches", type=int)
    parser.add_argument("--level", choices=LEVELS, default="hard")
    args = parser.parse_args()
    if args.what == "random":
        random_matches(args.matches or 10_000)
    else:
        solo_games(args.matches or 100, args.level)
