"""`chabudai score`: hands the rest of the line to the module of one game."""

import argparse
import importlib

HAS_SUBCOMMANDS = True

GAMES = {"mahjong": "score a hand of hiragana mahjong", "majoris": "score a Majoris board"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game", choices=GAMES, help="; ".join(f"{name}: {text}" for name, text in GAMES.items())
    )
    # Not argparse's subparsers, which cannot take flags between the words of a hand.
    rest = parser.add_argument("rest", nargs=argparse.REMAINDER, help="see `score GAME --help`")
    rest.required = False


def execute(args: argparse.Namespace) -> None:
    module = importlib.import_module(f"{__name__}_{args.game}")
    parser = argparse.ArgumentParser(f"chabudai score {args.game}", description=GAMES[args.game])
    parser.add_argument("--json", action="store_true", default=args.json, help="print JSON lines")
    module.add_arguments(parser)
    module.execute(parser.parse_intermixed_args(args.rest))
