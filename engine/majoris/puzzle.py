"""The daily puzzle: one solo deal for everyone, and the best line that a solver finds for it."""

from msgspec import Struct

from engine.game import Refusal, Step
from engine.majoris.cpu import solo
from engine.majoris.cpu.world import Guesser, Play, World
from engine.majoris.facts import Fact, GameScored
from engine.majoris.game import GAME
from engine.majoris.model import SOLO_TURNS, Move, State
from engine.options import Options
from engine.rng import Rng, derive_seed

OPTIONS = Options()
TOP_SCORE = 336
"""All seven of each material in one area, beside both the +5 and the ×2, and beside no cat."""

TRIES_A_LAYOUT = 20
LAYOUTS_REFINED = 6
REFINEMENTS = 500

Line = tuple[int, list[Play], solo.Layout]


class Solution(Struct, frozen=True):
    """The solver knows the order of the deck, which players do not."""

    moves: tuple[Move, ...]
    score: int
    result: GameScored


def deal_for(seed: bytes) -> Step[State, Fact]:
    return GAME.setup(OPTIONS, [True], seed)


def _complete(start: World, opening: list[Play], layout: solo.Layout, rng: Rng) -> Line:
    world = start.copy()
    for play in opening:
        world.advance(play)
    plays = opening + solo.finish(world, layout, SOLO_TURNS - len(opening), rng, whims=True)
    return world.forest.solo_points(), plays, layout


def _best_line(start: World, layouts: list[solo.Layout], rng: Rng) -> Line:
    def score(line: Line) -> int:
        return line[0]

    lines = []
    for layout in layouts:
        lines.append(
            max((_complete(start, [], layout, rng) for _ in range(TRIES_A_LAYOUT)), key=score)
        )
        if score(lines[-1]) == TOP_SCORE:
            return lines[-1]
    lines = sorted(lines, key=score, reverse=True)[:LAYOUTS_REFINED]
    for _ in range(REFINEMENTS):
        for index, (points, plays, layout) in enumerate(lines):
            line = _complete(start, plays[: rng.below(SOLO_TURNS)], layout, rng)
            if score(line) == TOP_SCORE:
                return line
            if score(line) >= points:
                lines[index] = line
    return max(lines, key=score)


def solve(seed: bytes) -> Solution:
    """Search a deal for up to a few seconds. One seed always gives one solution."""
    state = deal_for(seed).state
    rng = Rng(derive_seed("solver"))
    guesser = Guesser(GAME.view(state, 0), solo.MARGIN)
    start = guesser.deal(rng)
    start.deck = state.deck
    _, plays, _ = _best_line(start, list(solo.layouts(guesser.grid)), rng)
    moves = tuple(play.move(guesser.grid) for play in plays)
    for move in moves:
        step = GAME.apply(state, 0, move)
        if isinstance(step, Refusal):
            raise AssertionError(f"the solver broke a rule: {step.code}")
        state = step.state
    assert state.table.result is not None
    return Solution(moves, state.table.standings[0].points, state.table.result)
