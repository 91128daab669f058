"""The rules of Race: take turns to add one or two, and reach the goal without meeting a trap."""

from msgspec.structs import replace

from engine.game import (
    Game,
    Outcome,
    Prompt,
    Record,
    Refusal,
    Step,
    Tagged,
    private,
    public,
    rank_by,
)
from engine.options import HouseRule
from engine.rng import Rng

TRAPS = range(5, 10)


class State(Record, frozen=True):
    goal: int
    traps: tuple[int, ...]
    """Each seat's secret. Whoever lands on the other's loses."""
    total: int = 0
    turn: int = 0
    winner: int | None = None


class View(Record, frozen=True):
    goal: int
    total: int
    is_my_turn: bool
    trap: int | None


class Add(Tagged, frozen=True):
    amount: int


class TrapSet(Tagged, frozen=True):
    seat: int
    trap: int


class Counted(Tagged, frozen=True):
    seat: int
    total: int


def best_amount(view):
    """Leave a multiple of three, where that can be done."""
    return (view.goal - view.total) % 3 or 1


class Race(Game):
    name = "race"
    seat_counts = range(2, 3)
    house_rules = (HouseRule("goal", (10, 20), 20, quick_default=10),)
    state_type, action_type, fact_type = State, Add, TrapSet | Counted
    request_type = action_type

    def setup(self, options, humans, seed):
        rng = Rng(seed)
        traps = tuple(rng.choice(TRAPS) for _ in humans)
        events = tuple(private(seat, TrapSet(seat, trap)) for seat, trap in enumerate(traps))
        return Step(State(options.resolve(self.house_rules)["goal"], traps), events)

    def apply(self, state, seat, action):
        if seat != state.turn or state.winner is not None:
            return Refusal("not_your_turn")
        if action.amount not in (1, 2):
            return Refusal("one_or_two")
        total, other = state.total + action.amount, 1 - seat
        winner = other if total == state.traps[other] else seat if total >= state.goal else None
        state = replace(state, total=total, turn=other, winner=winner)
        return Step(state, (public(Counted(seat, total)),))

    def hand_over(self, state, seat, *, human):
        return Step(state)

    def prompts(self, state):
        if state.winner is not None:
            return ()
        return (Prompt(state.turn, state.total + 1, "count", 30, Add(1)),)

    def view(self, state, seat):
        is_my_turn = seat == state.turn and state.winner is None
        return View(
            state.goal, state.total, is_my_turn, None if seat is None else state.traps[seat]
        )

    def outcome(self, state):
        scores = (int(state.winner == 0), int(state.winner == 1))
        return None if state.winner is None else Outcome(rank_by(scores), scores, "won")

    def adviser(self, view):
        return best_amount if view.is_my_turn else None

    def choose(self, view, level, rng):
        return Add(1 + rng.below(2) if level in ("random", "easy") else best_amount(view))


GAME = Race()
