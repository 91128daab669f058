"""Mad Tanen behind the shared game protocol."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from engine.game import Game, Lesson, Step
from engine.options import Options
from engine.rng import derive_seed
from engine.tanen import cards, cpu, hints, match, requests, rules
from engine.tanen.actions import Action
from engine.tanen.facts import Fact, GameScored, GameStarted, WordPlayed
from engine.tanen.lesson import OPTIONS, cpu_move
from engine.tanen.model import HOUSE_RULES, ONE_GAME, Events, Rules, State
from engine.tanen.view import View, view_of


class Tanen(Game[State, Action, View, Fact]):
    name = "tanen"
    seat_counts = range(3, 7)
    house_rules = HOUSE_RULES
    paces: ClassVar = {
        "relaxed": {"turn_seconds": 60},
        "normal": {"turn_seconds": 30},
        "brisk": {"turn_seconds": 10},
        "slow": {"turn_seconds": 86400},
    }
    lesson = Lesson(OPTIONS, ("easy", "easy"), derive_seed("tanen lesson"))
    state_type = State
    request_type = requests.Request
    action_type = Action
    fact_type = Fact
    deal_fact = GameStarted
    result_fact = GameScored
    feat_fact = WordPlayed
    uses_words = True
    version = 2

    apply = staticmethod(rules.apply)
    hand_over = staticmethod(rules.hand_over)
    prompts = staticmethod(rules.prompts)
    view = staticmethod(view_of)
    outcome = staticmethod(match.outcome)
    choose = choose_with_taste = staticmethod(cpu.choose)
    action_for = staticmethod(requests.action_for)
    lesson_move = staticmethod(cpu_move)

    def setup(self, options: Options, humans: Sequence[bool], seed: bytes) -> Step[State, Fact]:
        if len(humans) not in self.seat_counts:
            raise ValueError(f"Mad Tanen takes 3 to 6 players, not {len(humans)}")
        events: Events = []
        first_deck = "".join(options.extras.get("first_deck", ()))
        state = match.start(Rules.from_options(options), tuple(humans), seed, events, first_deck)
        return Step(state, tuple(events))

    def adviser(self, view: View) -> Callable[[View], hints.Hint | None] | None:
        is_choosing = view.seat in view.waiting and view.phase in ("keep", "speak")
        return hints.hint if is_choosing else None

    def feat_worth(self, fact: WordPlayed, seat: int) -> int:
        return cards.swing("".join(fact.taken)) if fact.seat == seat else 0

    def may_deal_again(self, state: State) -> bool:
        return state.rules.target != ONE_GAME

    def cpu_pause(self, prompt_kind: str) -> float:
        return 2.2 if prompt_kind == "speak" else 0.5

    def voted_in(self, view: View) -> Sequence[tuple[str, str]]:
        return view.voted_in

    def with_bans(self, state: State, sound_keys: tuple[str, ...]) -> State:
        return replace(state, rules=replace(state.rules, banned=sound_keys))

    def is_forced(self, view: View) -> bool:
        return view.phase not in ("keep", "speak")

    def upgrade(self, stored: Any, version: int) -> Any:
        """Format 1 did not say who had counted for themselves, so it is taken for everyone."""
        if isinstance(stored, dict) and stored.pop("is_self_counted", False):
            stored["self_counted"] = list(range(len(stored.get("totals", ()))))
        return stored


GAME = Tanen()
