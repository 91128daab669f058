"""Majoris behind the protocol that every game follows."""

from collections.abc import Sequence
from itertools import islice

from engine.game import Game, Level, Outcome, Prompt, Refusal, Step
from engine.majoris import lesson, rules
from engine.majoris.cpu import choose_move
from engine.majoris.deal import deal
from engine.majoris.facts import Fact, GameStarted, Standing
from engine.majoris.legal import legal_moves
from engine.majoris.model import Action, Ready, Rules, Scrap, State, View, view_of
from engine.majoris.scoring import outcome_of
from engine.majoris.timeout import default_move
from engine.options import SLOW_SECONDS, HouseRule, Options, switch
from engine.rng import Rng, derive_seed

FULL_GAMES = 3
READING_SECONDS = 45
SHORT = Options("quick", {"small_deck": True, "modifiers": "area"})
"""A match of about ten minutes."""


class Majoris(Game[State, Action, View, Fact]):
    name = "majoris"
    seat_counts = range(1, 5)
    house_rules = (
        HouseRule("frame", (False, True), False, quick_default=True),
        HouseRule("modifiers", ("tile", "area"), "tile"),
        switch("small_deck"),
        HouseRule("turn_seconds", (20, 45, 90, 180, 600, 3600, 28800, 86400, 259200), 45),
    )
    state_type = State
    action_type = Action
    fact_type = Fact
    deal_fact = GameStarted

    def setup(self, options: Options, humans: Sequence[bool], seed: bytes) -> Step[State, Fact]:
        seats = len(humans)
        if seats not in self.seat_counts:
            raise ValueError(f"Majoris is for 1 to 4 players, not {seats}")
        chosen = options.resolve(self.house_rules)
        if seats == 1 and SHORT.rules.items() <= chosen.items():
            # Solo is short already, and its scores must compare with the published game's.
            chosen = Options().resolve(self.house_rules) | {"turn_seconds": chosen["turn_seconds"]}
        in_force = Rules(
            seats=seats,
            games=FULL_GAMES if options.preset == "full" and seats > 1 else 1,
            frame=bool(chosen["frame"]),
            modifiers="area" if chosen["modifiers"] == "area" else "tile",
            turn_seconds=int(chosen["turn_seconds"]),
            small_deck=bool(chosen["small_deck"]),
        )
        if "lesson" in options.extras and seats == lesson.SEATS:
            return lesson.deal_lesson(in_force, tuple(humans), seed)
        first = Rng(derive_seed(seed, "first")).below(seats)
        return deal(in_force, (Standing(),) * seats, tuple(humans), seed, first=first, prompt_id=1)

    def apply(self, state: State, seat: int, action: Action) -> Step[State, Fact] | Refusal:
        return rules.apply(state, seat, action)

    def hand_over(self, state: State, seat: int, *, human: bool) -> Step[State, Fact]:
        return rules.hand_over(state, seat, human=human)

    def prompts(self, state: State) -> tuple[Prompt[Action], ...]:
        table = state.table
        if table.result is not None:
            turn = table.rules.turn_seconds
            seconds = turn if turn >= SLOW_SECONDS else READING_SECONDS
            return tuple(
                Prompt(seat, state.prompt_id, "next", seconds, Ready(), required=False)
                for seat in table.reading
            )
        default = default_move(table, state.hands[table.turn])
        kind = "scrap" if isinstance(default, Scrap) else "turn"
        return (Prompt(table.turn, state.prompt_id, kind, table.rules.turn_seconds, default),)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def outcome(self, state: State) -> Outcome | None:
        table = state.table
        return outcome_of(table.rules, table.standings) if table.phase == "over" else None

    def choose(self, view: View, level: Level, rng: Rng) -> Action:
        return choose_move(view, level, rng) if view.table.result is None else Ready()

    def is_forced(self, view: View) -> bool:
        return not view.on_turn or len(list(islice(legal_moves(view), 2))) == 1


GAME = Majoris()
