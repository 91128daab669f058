"""A finished match, step by step, from its facts alone."""

from tests.model_game.game import TrapSet


def frames(facts):
    """The facts of each step: the deal, and then one count at a time."""
    deal = tuple(fact for fact in facts if isinstance(fact, TrapSet))
    return [deal, *((fact,) for fact in facts[len(deal) :])]
