"""The CPU players. Each gets a view and nothing else."""

from engine.game import Level
from engine.majoris.cpu.casual import random_move
from engine.majoris.model import Move, View
from engine.rng import Rng


def choose_move(view: View, level: Level, rng: Rng) -> Move:
    return random_move(view, rng)
