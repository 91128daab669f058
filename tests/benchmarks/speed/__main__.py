"""Measures the bot, as a process of its own, against every speed target."""

import argparse
import asyncio
import sys

from bot.cli.streams import print_json
from tests.benchmarks import engine_speed
from tests.benchmarks.speed import load, page, requests, size
from tests.benchmarks.speed.venue import Figure


async def measure_engine():
    rates = engine_speed.measure(seconds=1.5)
    chess = rates.pop("chess")
    return [
        Figure("python-chess: moves a second", chess),
        *(Figure(f"{game}: moves a second", rate, least=chess) for game, rate in rates.items()),
    ]


PARTS = {
    "requests": requests.measure,
    "load": load.measure,
    "page": page.measure,
    "overload": load.measure_overload,
    "engine": measure_engine,
    "memory": size.measure_memory,
    "scale": size.measure_scale,
}


def _number(value):
    return f"{value:,.0f}" if value >= 100 or value == int(value) else f"{value:.2f}"


def _line(figure):
    line = f"  {figure.name:48}{_number(figure.value):>8} {figure.unit:2}"
    if figure.is_met is None:
        return line.rstrip()
    bound, target = ("at least", figure.least) if figure.most is None else ("at most", figure.most)
    return f"{line}  {'met' if figure.is_met else 'MISSED':6}  {bound} {_number(target)}"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.speed", description=__doc__)
    parser.add_argument("--only", action="append", choices=PARTS, help="default: every part")
    parser.add_argument("--json", action="store_true", help="print JSON lines")
    args = parser.parse_args()
    missed = False
    for part in args.only or PARTS:
        figures = asyncio.run(PARTS[part]())
        missed |= any(figure.is_met is False for figure in figures)
        if args.json:
            for figure in figures:
                print_json({"part": part, **figure._asdict(), "met": figure.is_met})
        else:
            print(part, *map(_line, figures), sep="\n", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
