"""What the shared suites need to know of Race."""

from msgspec.structs import replace

from tests.model_game.game import TRAPS


def check_pieces(state):
    assert len(state.traps) == 2
    assert all(trap in TRAPS for trap in state.traps)


def reshuffle_hidden(state, seat, rng):
    traps = (trap if owner == seat else rng.choice(TRAPS) for owner, trap in enumerate(state.traps))
    return replace(state, traps=tuple(traps))
