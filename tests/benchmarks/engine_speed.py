"""Moves a second in random play: each game beside python-chess, in CPU time.

    python -m tests.benchmarks.engine_speed

A move is all that the host asks of a game: its prompts, a view, the `random` CPU's choice and
`apply`. For chess it is the test for the end, the legal moves, a random choice and `push`.
Set-up counts too. The contestants take turns, so a busy machine slows them all alike.
"""

import argparse
import random
from functools import partial
from itertools import count
from time import process_time

import chess

from bot.cli.streams import print_json
from engine.catalog import NAMES, load_game
from engine.options import Options
from engine.rng import Rng, derive_seed

SEATS = 4
ROUNDS = 6


def play_chess(number):
    board, choice, moves = chess.Board(), random.Random(number).choice, 0
    while not board.is_game_over():
        board.push(choice(list(board.legal_moves)))
        moves += 1
    return moves


def play_game(game, number):
    seed = derive_seed("speed", number)
    rng, moves = Rng(derive_seed(seed, "cpu")), 0
    state = game.setup(Options(), [False] * SEATS, seed).state
    while prompts := game.prompts(state):
        seat = prompts[0].seat
        state = game.apply(state, seat, game.choose(game.view(state, seat), "random", rng)).state
        moves += 1
    return moves


def measure(names=NAMES, seconds=3.0):
    """Moves a second for chess and each game named, after about `seconds` of each."""
    players = {"chess": play_chess} | {name: partial(play_game, load_game(name)) for name in names}
    for play in players.values():
        play(0)  # Loads word lists and tables.
    moves, spent, numbers = dict.fromkeys(players, 0), dict.fromkeys(players, 0.0), count(1)
    for _ in range(ROUNDS):
        for name, play in players.items():
            started = process_time()
            while process_time() - started < seconds / ROUNDS:
                moves[name] += play(next(numbers))
            spent[name] += process_time() - started
    return {name: moves[name] / spent[name] for name in players}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", action="append", choices=NAMES, help="default: all")
    parser.add_argument("--seconds", type=float, default=3.0, help="for each game; default: 3")
    parser.add_argument("--json", action="store_true", help="print JSON lines")
    args = parser.parse_args()
    if not args.seconds > 0:
        parser.error("--seconds must be more than 0")
    rates = measure(args.game or NAMES, args.seconds)
    for name, rate in rates.items():
        ratio = rate / rates["chess"]
        if args.json:
            print_json({"game": name, "moves_a_second": round(rate), "ratio": round(ratio, 2)})
        else:
            print(f"{name:8} {rate:9,.0f} moves a second  {ratio:5.2f} × python-chess")


if __name__ == "__main__":
    main()
