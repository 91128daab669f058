"""`chabudai simulate`: play matches among CPUs and say who won."""

import argparse
from concurrent.futures.process import BrokenProcessPool
from fractions import Fraction

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from bot.cli.streams import print_json
from bot.terminal.errors import BadInputError, ExplainedError
from bot.workers import usable_cores
from bot.workers.simulation import Plan, Tally, play_all, share_interval
from engine.catalog import NAMES, load_game
from engine.game import LEVELS, Level

_MOST_JOBS = 256


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", choices=NAMES)
    parser.add_argument(
        "--seats",
        required=True,
        metavar="LEVEL,…",
        help=f"one level for each player, from {', '.join(LEVELS)}; they rotate through the seats",
    )
    parser.add_argument("--matches", type=int, default=100, metavar="N", help="default: 100")
    parser.add_argument("--seed", default="0", metavar="S", help="any number or text; default: 0")
    parser.add_argument(
        "--preset",
        choices=("full", "quick", "short"),
        default="full",
        help="short is the match that a lobby opens on; default: full",
    )
    parser.add_argument(
        "--jobs", type=int, metavar="N", help="processes to play in; default: one for each core"
    )


def execute(args: argparse.Namespace) -> None:
    if args.matches < 1:
        raise BadInputError(f"--matches must be at least 1, not {args.matches}")
    if args.jobs is not None and not 1 <= args.jobs <= _MOST_JOBS:
        raise BadInputError(f"--jobs must be from 1 to {_MOST_JOBS}, not {args.jobs}")
    plan = Plan(args.game, _entries(args.game, args.seats), args.matches, args.seed, args.preset)
    tally = _play(plan, args.jobs or usable_cores())
    if args.json:
        print_json(_fields(tally))
    else:
        _print_report(plan, tally)


def _entries(game: str, seats: str) -> tuple[Level, ...]:
    known: dict[str, Level] = {level: level for level in LEVELS}
    names = [name.strip().lower() for name in seats.split(",")]
    for name in names:
        if name not in known:
            raise BadInputError(f"--seats: {name!r} is not a level; use {', '.join(LEVELS)}")
    counts = load_game(game).seat_counts
    if len(names) not in counts:
        allowed = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
        raise BadInputError(f"{game} takes {allowed} players, but --seats lists {len(names)}")
    return tuple(known[name] for name in names)


def _play(plan: Plan, jobs: int) -> Tally:
    tally = Tally(len(plan.entries))
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=4) as progress:
        task = progress.add_task(plan.game, total=plan.matches)
        try:
            for played in play_all(plan, jobs):
                tally.add(played)
                progress.advance(task)
        except BrokenProcessPool as error:
            raise ExplainedError("a worker process died; try fewer --jobs") from error
    return tally


def _number(wins: Fraction) -> float:
    return int(wins) if wins.denominator == 1 else float(wins)


def _fields(tally: Tally) -> dict[str, object]:
    return {
        "matches": tally.matches,
        "games": tally.games,
        "moves": tally.moves,
        "wins": [_number(wins) for wins in tally.wins],
        "intervals": [
            [round(bound, 4) for bound in share_interval(float(wins), tally.matches)]
            for wins in tally.wins
        ],
        "mean_scores": [round(score / tally.matches, 2) for score in tally.scores],
        "seconds": round(tally.seconds, 4),
        "think_ms_p99": round(tally.think_ms_p99, 3),
        "scoreless": round(tally.scoreless, 4),
        "digest": tally.digest,
    }


def _print_report(plan: Plan, tally: Tally) -> None:
    table = Table("Level", box=None, pad_edge=False)
    for heading in ("Seats", "Wins", "Share", "95% interval", "Fair share", "Mean score"):
        table.add_column(heading, justify="right")
    for level in dict.fromkeys(plan.entries):
        entries = [entry for entry, other in enumerate(plan.entries) if other == level]
        wins = float(sum(tally.wins[entry] for entry in entries))
        low, high = share_interval(wins, tally.matches)
        score = sum(tally.scores[entry] for entry in entries) / (len(entries) * tally.matches)
        table.add_row(
            level,
            str(len(entries)),
            f"{wins:.1f}",
            f"{wins / tally.matches:.1%}",
            f"{low:.1%} to {high:.1%}",
            f"{len(entries) / len(plan.entries):.1%}",
            f"{score:.1f}",
        )
    Console().print(table)
    print(f"\nMatches   {tally.matches:,} ({plan.preset} preset)")
    print(f"Games     {tally.games:,} ({tally.games / tally.matches:.2f} a match)")
    print(f"Moves     {tally.moves:,} in {tally.seconds:.2f} s of CPU time")
    print(f"Scoreless {tally.scoreless:.1%} of seats ended a match on 0 points or fewer")
    print(f"Thinking  {tally.think_ms_p99:.1f} ms at p99, for the first entry ({plan.entries[0]})")
    print(f"Digest    {tally.digest}")
