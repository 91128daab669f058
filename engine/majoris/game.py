"""Majoris behind the protocol that every game follows."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import ClassVar

from engine.game import NO_TASTE, Game, Lesson, Level, Outcome, Prompt, Step, Taste
from engine.majoris import rules
from engine.majoris.cpu import choose_move
from engine.majoris.deal import deal
from engine.majoris.facts import Fact, GameScored, GameStarted, Standing
from engine.majoris.hints import Hint, hints
from engine.majoris.legal import default_move, legal_moves
from engine.majoris.lesson import OPTIONS, SEATS, deal_lesson, prepared_reply
from engine.majoris.model import Action, Ready, Rules, Scrap, State, View, view_of
from engine.majoris.scoring import outcome_of
from engine.options import SLOW_SECONDS, HouseRule, Options, switch
from engine.rng import Rng, derive_seed

FULL_GAMES = 3
READING_SECONDS = 45
SHORT = Options("quick", {"small_games": True, "modifiers": "area"})
"""A match of about fifteen minutes."""


class Majoris(Game[State, Action, View, Fact]):
    name = "majoris"
    seat_counts = range(1, 5)
    house_rules = (
        HouseRule("frame", (False, True), False, quick_default=True),
        HouseRule("modifiers", ("tile", "area"), "tile"),
        switch("small_deck"),
        switch("small_games"),
        HouseRule("turn_seconds", (20, 45, 90, 180, 600, 3600, 28800, 86400, 259200), 45),
    )
    lengths: ClassVar = {"short": SHORT, "quick": Options("quick"), "full": Options("full")}
    opening_length = "short"
    paces: ClassVar = {
        "relaxed": {"turn_seconds": 90},
        "normal": {"turn_seconds": 45},
        "brisk": {"turn_seconds": 20},
        "slow": {"turn_seconds": 86400},
    }
    lesson = Lesson(OPTIONS, ("easy",), bytes(32))
    state_type = State
    request_type = action_type = Action
    fact_type = Fact
    deal_fact = GameStarted
    result_fact = feat_fact = GameScored

    apply = staticmethod(rules.apply)
    hand_over = staticmethod(rules.hand_over)
    view = staticmethod(view_of)
    lesson_move = staticmethod(prepared_reply)

    def setup(self, options: Options, humans: Sequence[bool], seed: bytes) -> Step[State, Fact]:
        seats = len(humans)
        if seats not in self.seat_counts:
            raise ValueError(f"Majoris is for 1 to 4 players, not {seats}")
        chosen = options.resolve(self.house_rules)
        is_small = chosen["small_deck"] or chosen["small_games"]
        if seats == 1 and is_small and chosen["modifiers"] == "area":
            # Solo is short already, and its scores must compare with the published game's.
            chosen = Options().resolve(self.house_rules) | {"turn_seconds": chosen["turn_seconds"]}
        has_exam = seats > 1 and (options.preset == "full" or chosen["small_games"])
        in_force = Rules(
            seats=seats,
            games=FULL_GAMES if has_exam else 1,
            frame=bool(chosen["frame"]),
            modifiers="area" if chosen["modifiers"] == "area" else "tile",
            turn_seconds=int(chosen["turn_seconds"]),
            small_deck=bool(chosen["small_deck"]),
            small_games=bool(chosen["small_games"]),
        )
        if "lesson" in options.extras and seats == SEATS:
            return deal_lesson(in_force, tuple(humans), seed)
        first = Rng(derive_seed(seed, "first")).below(seats)
        return deal(in_force, (Standing(),) * seats, tuple(humans), seed, first=first, prompt_id=1)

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

    def outcome(self, state: State) -> Outcome | None:
        table = state.table
        return outcome_of(table.rules, table.standings) if table.phase == "over" else None

    def choose(self, view: View, level: Level, rng: Rng, taste: Taste = NO_TASTE) -> Action:
        return choose_move(view, level, rng, taste.tile) if view.table.result is None else Ready()

    choose_with_taste = choose

    def feat_worth(self, fact: GameScored, seat: int) -> int:
        return fact.scores[seat].points

    def adviser(self, view: View) -> Callable[[View], Sequence[Hint]] | None:
        return hints if view.on_turn else None

    def may_deal_again(self, state: State) -> bool:
        return state.table.game < state.table.rules.games

    def cpu_pause(self, prompt_kind: str) -> float:
        return 0.8

    def is_forced(self, view: View) -> bool:
        return not view.on_turn or len(list(islice(legal_moves(view), 2))) == 1


GAME = Majoris()
