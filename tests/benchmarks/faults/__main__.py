"""Kills the bot again and again while simulated people play, and counts what went wrong."""

import argparse
import asyncio
import shutil
import sys
import tempfile
from pathlib import Path

from bot.cli.streams import print_json
from tests.benchmarks.faults.judges import FAULTS
from tests.benchmarks.faults.storm import Plan, run

_EXAMPLES = 5


def main(argv=None):
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.faults", description=__doc__)
    for name in ("tables", "kills", "seed"):
        default = getattr(Plan, name)
        parser.add_argument(f"--{name}", type=int, default=default, help=f"default: {default}")
    parser.add_argument("--plant", choices=FAULTS, help="plant a fault, which must then be found")
    parser.add_argument("--keep", type=Path, help="a new folder to work in, which is always kept")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    args = parser.parse_args(argv)
    if args.tables < 1 or args.kills < 0:
        parser.error("--tables must be at least 1, and --kills at least 0")
    if args.keep and args.keep.exists():
        parser.error(f"{args.keep} already exists")
    plan = Plan(args.tables, args.kills, args.seed, plant=args.plant)
    folder = (args.keep or Path(tempfile.mkdtemp(prefix=f"chabudai-faults-{plan.seed}-"))).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    # Said first, as a run that raises or is interrupted leaves its folder too.
    print(f"Seed {plan.seed}, in {folder}", file=sys.stderr)
    report = asyncio.run(run(plan, folder, lambda line: print(line, file=sys.stderr)))
    if report.faults:
        print(f"The evidence is kept in {folder}", file=sys.stderr)
    elif not args.keep:
        shutil.rmtree(folder)
    for kind in FAULTS:
        for detail in [detail for found, detail in report.faults if found == kind][:_EXAMPLES]:
            print(f"{kind}: {detail}", file=sys.stderr)
    totals = {FAULTS[kind]: count for kind, count in report.totals.items()}
    figures = {"seed": plan.seed} | report.counts | totals
    if args.json:
        print_json(figures)
    else:
        print("\n".join(f"{count:8,}  {name}" for name, count in figures.items()))
    return int(bool(report.faults))


if __name__ == "__main__":
    sys.exit(main())
