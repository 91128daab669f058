"""Seeded random play of any game, with humans, CPUs, time-outs and hand-overs.

Each game has `tests/engine/<game>/support.py` with `check_pieces(state)` and
`reshuffle_hidden(state, seat, rng)`. It may add `human_action(state, seat, rng)` for the moves
that a CPU never makes. That may return None or an action that is refused.
"""

from importlib import import_module
from typing import Any, NamedTuple

from engine.catalog import NAMES
from engine.game import Refusal
from engine.options import Options
from engine.rng import Rng, derive_seed

MOST_MOVES = 20_000
MODEL_GAME = "race"
GAMES = (*NAMES, MODEL_GAME)
"""The games of the shared suites."""


class Table(NamedTuple):
    """All that a match starts from."""

    game: str
    options: Options
    humans: tuple[bool, ...]
    seed: bytes


class HandOver(NamedTuple):
    human: bool


class Moment(NamedTuple):
    """A state, and the move that led to it. The set-up has no seat and no move."""

    state: Any
    events: tuple
    humans: tuple[bool, ...]
    seat: int | None = None
    move: Any = None


def engine_module(name, module):
    return import_module(
        f"{'tests.model_game' if name == MODEL_GAME else f'engine.{name}'}.{module}"
    )


def load_game(name):
    return engine_module(name, "game").GAME


def support(name):
    if name == MODEL_GAME:
        return engine_module(name, "support")
    return import_module(f"tests.engine.{name}.support")


def random_table(name, seats, preset="quick", seed=0, *, house_rules=False):
    """A table with at least one human, and random house rules if they are wanted."""
    secret = derive_seed(name, seats, preset, seed)
    rng = Rng(derive_seed(secret, "table"))
    humans = rng.shuffled([True, *(rng.below(3) > 0 for _ in range(seats - 1))])
    offered = load_game(name).house_rules if house_rules else ()
    rules = {rule.key: rng.choice(rule.choices) for rule in offered if rng.below(2)}
    return Table(name, Options(preset, rules), tuple(humans), secret)


def make_move(game, state, seat, move):
    if isinstance(move, HandOver):
        return game.hand_over(state, seat, human=move.human)
    return game.apply(state, seat, move)


def random_play(table):
    """Yield every `Moment` of one match, from the set-up to the end."""
    game, rng = load_game(table.game), Rng(derive_seed(table.seed, "play"))
    humans = list(table.humans)
    step = game.setup(table.options, table.humans, table.seed)
    yield Moment(step.state, step.events, table.humans)
    for _ in range(MOST_MOVES):
        state = step.state
        if not game.prompts(state):
            return
        seat, move = _random_move(game, state, humans, rng)
        step = make_move(game, state, seat, move)
        assert not isinstance(step, Refusal), f"seat {seat} was refused {move}: {step}"
        if isinstance(move, HandOver):
            humans[seat] = move.human
        yield Moment(step.state, step.events, tuple(humans), seat, move)
    raise AssertionError(f"{table} did not end in {MOST_MOVES} moves")


def _random_move(game, state, humans, rng):
    if rng.below(25) == 0:
        seat = rng.below(len(humans))
        return seat, HandOver(not humans[seat])
    prompt = rng.choice(game.prompts(state))
    seat = prompt.seat
    if rng.below(10) == 0:
        return seat, prompt.default
    human_action = getattr(support(game.name), "human_action", None)
    if humans[seat] and human_action:
        action = human_action(state, seat, rng)
        if action is not None and not isinstance(game.apply(state, seat, action), Refusal):
            return seat, action
    return seat, game.choose(game.view(state, seat), "random", rng)


def sample_moments(game, moments, each=2):
    """A few moments for each kind of prompt that arose, spread through the match, and the end."""
    by_kind = {}
    for moment in moments:
        kinds = frozenset(prompt.kind for prompt in game.prompts(moment.state))
        by_kind.setdefault(kinds, []).append(moment)
    rng = Rng(derive_seed("sample"))
    return [moment for group in by_kind.values() for moment in rng.sample(group, each)]
