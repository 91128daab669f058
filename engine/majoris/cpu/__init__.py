"""The CPU players. Each gets a view and nothing else."""

from engine.game import Level
from engine.majoris.cpu import search, solo
from engine.majoris.cpu.casual import easy_move, random_move
from engine.majoris.cpu.judgement import Judge
from engine.majoris.cpu.world import Guesser
from engine.majoris.model import Move, View
from engine.majoris.timeout import default_move
from engine.rng import Rng

HARD_TURNS = 2500
"""The hard CPU's budget for one move, in simulated turns."""


def best_moves(view: View, rng: Rng, turns: int) -> list[Move]:
    """The moves worth making, best first, after simulating about `turns` turns."""
    planner = solo if view.table.rules.solo else search
    guesser = Guesser(view, planner.MARGIN)
    moves = [play.move(guesser.grid) for play in planner.ranked_plays(guesser, rng, turns)]
    return moves or [default_move(view.table, view.hand)]


def normal_move(view: View, rng: Rng) -> Move:
    guesser = Guesser(view, search.MARGIN)
    style = search.style_for(view.table, view.table.turn, search.BUILDER)
    play = Judge(guesser.deal(rng), style).best()
    return play.move(guesser.grid) if play else default_move(view.table, view.hand)


def choose_move(view: View, level: Level, rng: Rng) -> Move:
    if level == "hard":
        return best_moves(view, rng, HARD_TURNS)[0]
    return {"random": random_move, "easy": easy_move, "normal": normal_move}[level](view, rng)
