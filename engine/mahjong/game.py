"""Hiragana mahjong behind the shared game protocol."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from engine.game import Game, Level, Outcome, Prompt, Refusal, Step
from engine.mahjong import cpu, match, rules
from engine.mahjong.actions import Action
from engine.mahjong.facts import Fact, HandStarted
from engine.mahjong.model import SEATS, State
from engine.mahjong.prompts import prompts_of
from engine.mahjong.view import View, view_of
from engine.options import Options
from engine.rng import Rng


class Mahjong(Game[State, Action, View, Fact]):
    name = "mahjong"
    seat_counts = range(SEATS, SEATS + 1)
    house_rules = match.HOUSE_RULES
    state_type = State
    action_type = Action
    fact_type = Fact
    deal_fact = HandStarted
    avoids_banned_words = True
    version = 2

    def setup(self, options: Options, humans: Sequence[bool], seed: bytes) -> Step[State, Fact]:
        return match.set_up(options, humans, seed)

    def apply(self, state: State, seat: int, action: Action) -> Step[State, Fact] | Refusal:
        return rules.apply_action(state, seat, action)

    def hand_over(self, state: State, seat: int, *, human: bool) -> Step[State, Fact]:
        return rules.hand_over(state, seat, human=human)

    def prompts(self, state: State) -> tuple[Prompt[Action], ...]:
        return prompts_of(state)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def outcome(self, state: State) -> Outcome | None:
        return match.outcome_of(state)

    def choose(self, view: View, level: Level, rng: Rng) -> Action:
        return cpu.choose(view, level, rng)

    def with_bans(self, state: State, sound_keys: tuple[str, ...]) -> State:
        return replace(state, rules=replace(state.rules, banned=sound_keys))

    def is_forced(self, view: View) -> bool:
        return view.asked in ("vote", "next")

    def upgrade(self, stored: Any, version: int) -> Any:
        """Format 1 did not say who had counted for themselves, so it is taken for everyone."""
        if isinstance(stored, dict) and stored.pop("is_self_counted", False):
            stored["self_counted"] = list(range(len(stored.get("seats", ()))))
        return stored


GAME = Mahjong()
