"""The CPU players."""

from engine.game import Level
from engine.rng import Rng
from engine.tanen import lexicon
from engine.tanen.actions import Action, Allow, Keep, Next, Pass, Say, Vote
from engine.tanen.view import View


def choose(view: View, level: Level, rng: Rng) -> Action:
    if view.phase == "keep":
        return Keep("".join(rng.sample(view.hand, view.keep_count)))
    if view.phase == "speak":
        words = lexicon.playable(lexicon.starting_with(view.kana), view)
        return Say(rng.choice(words).verdict) if words else Pass()
    if view.phase == "object":
        return Allow()
    return Vote(yes=True) if view.phase == "vote" else Next()
