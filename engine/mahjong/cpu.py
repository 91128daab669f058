"""The CPU players."""

from engine.game import Level
from engine.mahjong.actions import Action, Discard, Next, Pass, Vote
from engine.mahjong.view import View
from engine.rng import Rng


def choose(view: View, level: Level, rng: Rng) -> Action:
    match view.asked:
        case "turn":
            return Discard(rng.choice(view.legal_discards))
        case "vote":
            return Vote()
        case "next":
            return Next()
    return Pass()
