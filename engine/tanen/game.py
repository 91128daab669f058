"""Mad Tanen behind the shared game protocol."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from engine.game import Game, Level, Outcome, Prompt, Refusal, Step
from engine.options import Options
from engine.rng import Rng
from engine.tanen import cpu, match, rules
from engine.tanen.actions import Action
from engine.tanen.facts import Fact, GameStarted
from engine.tanen.model import HOUSE_RULES, Events, Rules, State
from engine.tanen.view import View, view_of


class Tanen(Game[State, Action, View, Fact]):
    name = "tanen"
    seat_counts = range(3, 7)
    house_rules = HOUSE_RULES
    state_type = State
    action_type = Action
    fact_type = Fact
    deal_fact = GameStarted
    avoids_banned_words = True
    version = 2

    def setup(self, options: Options, humans: Sequence[bool], seed: bytes) -> Step[State, Fact]:
        if len(humans) not in self.seat_counts:
            raise ValueError(f"Mad Tanen takes 3 to 6 players, not {len(humans)}")
        events: Events = []
        first_deck = "".join(options.extras.get("first_deck", ()))
        state = match.start(Rules.from_options(options), tuple(humans), seed, events, first_deck)
        return Step(state, tuple(events))

    def apply(self, state: State, seat: int, action: Action) -> Step[State, Fact] | Refusal:
        return rules.apply(state, seat, action)

    def hand_over(self, state: State, seat: int, *, human: bool) -> Step[State, Fact]:
        return rules.hand_over(state, seat, human=human)

    def prompts(self, state: State) -> tuple[Prompt[Action], ...]:
        return rules.prompts(state)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def outcome(self, state: State) -> Outcome | None:
        return match.outcome(state)

    def choose(self, view: View, level: Level, rng: Rng) -> Action:
        return cpu.choose(view, level, rng)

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
