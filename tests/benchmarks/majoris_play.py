"""Majoris at scale: that random matches all end, what CPUs score solo, and the taps in a turn.

python -m tests.benchmarks.majoris_play random [--matches 10000]
python -m tests.benchmarks.majoris_play solo [--matches 100] [--level hard]
python -m tests.benchmarks.majoris_play taps [--matches 100] [--level normal]
"""

import argparse
import statistics
from itertools import cycle, islice, product
from time import process_time

from msgspec.structs import replace

from cogs.majoris.choices import cell_rows, choices_for, lettered_moves
from cogs.majoris.draft import Draft, draft_of
from engine.game import LEVELS
from engine.majoris.game import GAME, SHORT
from engine.majoris.model import Scrap
from engine.options import Options
from engine.rng import Rng, derive_seed
from tests.cogs.majoris.support import scene_for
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


def taps_for(view, move):
    """The fewest taps that play a move, with confirming on. A menu takes two."""
    if isinstance(move, Scrap):
        return 1
    draft = draft_of(move)
    first = Draft(draft.tile, draft.cell)
    if any(choice.draft == replace(draft, discard=None) for choice in lettered_moves(view)):
        return 2
    taps, scene = 2, scene_for(4, seat=view.seat)
    for asked, leads_to in ((Draft(draft.tile), first), (first, draft.destination and draft)):
        if leads_to:
            rows = cell_rows(view, asked, choices_for(view, asked), scene)
            buttons = {button.id for row in rows if isinstance(row, tuple) for button in row}
            taps += 1 if scene.control("pick", leads_to) in buttons else 2
    return taps


def taps_a_turn(count, level):
    for name, options in (("short", SHORT), ("full", Options("full"))):
        taps = []
        for seed in range(count):
            state, rng = GAME.setup(options, [False] * 4, derive_seed(seed)).state, Rng(bytes(32))
            while prompts := GAME.prompts(state):
                view = GAME.view(state, prompts[0].seat)
                move = GAME.choose(view, level, rng)
                taps.append(taps_for(view, move))
                state = GAME.apply(state, view.seat, move).state
        print(f"{name}: {statistics.mean(taps):.2f} taps a turn over {len(taps)} turns")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("what", choices=("random", "solo", "taps"))
    parser.add_argument("--matches", type=int)
    parser.add_argument("--level", choices=LEVELS, default="hard")
    args = parser.parse_args()
    if args.what == "random":
        random_matches(args.matches or 10_000)
    elif args.what == "taps":
        taps_a_turn(args.matches or 100, args.level)
    else:
        solo_games(args.matches or 100, args.level)
