"""How the model answers of the mahjong puzzle vary from day to day.

python -m tests.benchmarks.puzzle_spread [--days N]
"""

import argparse
from collections import Counter
from time import process_time

from engine.mahjong.puzzle import best_answer, make_puzzle
from engine.rng import derive_seed

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=60)
    points, yaku, themes, slowest = Counter(), Counter(), set(), 0.0
    for day in range(parser.parse_args().days):
        started = process_time()
        answer = best_answer(puzzle := make_puzzle(derive_seed("spread", day)))
        slowest = max(slowest, process_time() - started)
        points[answer.score.points] += 1
        yaku.update(key for key, _ in answer.score.yaku)
        themes.update(puzzle.themes)
        print(puzzle.themes[0].name, answer.score.points, *(w.spelling for w in answer.words))
    print("days by points:", dict(sorted(points.items())))
    print("days by yaku:", dict(yaku))
    print(f"{len(themes)} themes; the slowest day took {slowest:.1f} s")
