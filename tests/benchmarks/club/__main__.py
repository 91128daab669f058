"""Six people use everything at once, and after each step the club's rules are checked."""

import argparse
import asyncio
import sys
import tempfile
from contextlib import nullcontext
from pathlib import Path

from bot.cli.streams import print_json
from tests.benchmarks.club.day import BrokenRuleError, Day
from tests.benchmarks.club.plants import PLANTS


async def _run(seed, steps):
    with tempfile.TemporaryDirectory() as folder:
        async with Day(Path(folder), seed) as day:
            try:
                await day.run(steps)
            except BrokenRuleError as error:
                print(f"Seed {seed}: {error}", file=sys.stderr)
                return {"seed": seed, **day.counts, "fault": str(error).partition("\n")[0]}
            return {"seed": seed, **day.counts, "fault": None}


def main(argv=None):
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.club", description=__doc__)
    parser.add_argument("seeds", type=int, nargs="+", help="one run for each")
    parser.add_argument("--steps", type=int, default=3000, help="of each run (default: 3000)")
    parser.add_argument("--plant", choices=PLANTS, help="take out a fix, which must then be missed")
    args, faults = parser.parse_args(argv), 0
    for seed in args.seeds:
        with PLANTS[args.plant]() if args.plant else nullcontext():
            figures = asyncio.run(_run(seed, args.steps))
        print_json(figures)
        faults += bool(figures["fault"])
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
