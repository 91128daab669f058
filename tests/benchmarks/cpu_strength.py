"""Each CPU level against three of the level below: `python -m tests.benchmarks.cpu_strength`."""

import argparse
import json
import subprocess
import sys

# The game, preset, level, matches and seed, and the least share of wins.
RUNS = (
    ("tanen", "full", "normal", 1000, "2718", 0.55),
    ("tanen", "full", "hard", 1000, "2718", 0.60),
    ("mahjong", "quick", "normal", 1000, "1225", 0.55),
    ("mahjong", "quick", "hard", 1000, "1225", 0.60),
    ("mahjong", "short", "normal", 400, "0", 0.55),
    ("mahjong", "short", "hard", 120, "0", 0.55),
    ("majoris", "quick", "normal", 1000, "report", 0.55),
    ("majoris", "quick", "hard", 150, "report", 0.45),
)
BELOW = {"normal": "easy", "hard": "normal"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=sorted({run[0] for run in RUNS}), help="default: all")
    parser.add_argument("--jobs", help="processes; default: one for each core")
    args, missed = parser.parse_args(), False
    jobs = ["--jobs", args.jobs] if args.jobs else []
    for game, preset, level, matches, seed, least in RUNS:
        if args.game in (None, game):
            seats = ",".join([level, *[BELOW[level]] * 3])
            options = f"--seats {seats} --preset {preset} --matches {matches} --seed {seed} --json"
            command = [sys.executable, "-m", "bot", "simulate", game, *options.split()]
            played = json.loads(subprocess.check_output(command + jobs))
            share = played["wins"][0] / matches
            low, high = played["intervals"][0]
            missed |= share < least
            print(
                f"{game:8}{level:7}{share:6.1%} ({low:.1%} to {high:.1%}) of {matches} matches, "
                f"at least {least:.0%}: {'met' if share >= least else 'MISSED'}; "
                f"{played['think_ms_p99']:.0f} ms at p99",
                flush=True,
            )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
