"""Hiragana mahjong behind the shared game protocol: who is asked what, and for how long."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from engine.game import Game, Prompt
from engine.mahjong import cpu, hints, match, requests, rules
from engine.mahjong.actions import Action, Discard, Next, Pass
from engine.mahjong.facts import Fact, HandEnded, HandStarted
from engine.mahjong.lesson import LESSON, cpu_move
from engine.mahjong.model import SEATS, START_POINTS, STRIKES, State
from engine.mahjong.view import View, question, view_of
from engine.options import Options

HOLD_SECONDS = 20
TYPING_SECONDS = 60
BALLOT_SECONDS = 30
RESULT_SECONDS = 30
USELESS_DRAW_SECONDS = 5


def _default_discard(state: State, seat: int) -> Discard:
    hand = state.hands[seat]
    is_plain = hand.drawn and not (hand.layout and state.seats[seat].human)
    return Discard(hand.drawn if is_plain else view_of(state, seat).default_discard)


def _turn(state: State, seat: int, number: int) -> Prompt[Action]:
    """Each kind has the same id, so that the tiles' buttons outlast a change of clock."""
    player, kind, seconds = state.seats[seat], "turn", state.rules.turn_seconds
    is_useless = player.human and player.riichi and view_of(state, seat).has_useless_draw
    if state.hands[seat].is_declaring:
        kind, seconds = "declaring", max(TYPING_SECONDS, seconds)
    elif is_useless:
        kind, seconds = "useless_draw", USELESS_DRAW_SECONDS
    return Prompt(
        seat,
        number,
        kind,
        seconds,
        _default_discard(state, seat),
        not is_useless,
        kind == "useless_draw",
    )


def _prompt(state: State, seat: int) -> Prompt[Action] | None:
    kind = question(state, seat)
    if kind is None:
        return None
    # The odd id after each is for whoever reserves, and leaves the others' ids alone.
    number = 2 * state.serial
    rules, hand = state.rules, state.hands[seat]
    if kind == "turn":
        return _turn(state, seat, number)
    default: Action = Pass()
    match kind:
        case "claim":
            seconds = HOLD_SECONDS if hand.standing == "held" else rules.claim_seconds
        case "typing":
            number += 1
            seconds = HOLD_SECONDS if hand.backouts >= STRIKES else TYPING_SECONDS
        case "tenpai":
            seconds = max(TYPING_SECONDS, rules.turn_seconds)
        case "vote" if state.ballot and state.ballot.argument:
            # An argument starts the voters' clocks afresh.
            return Prompt(seat, number, "argued", BALLOT_SECONDS, default, required=False)
        case "vote" | "appeal":
            seconds = BALLOT_SECONDS
        case "next":
            seconds, default = RESULT_SECONDS, Next()
    is_brief = kind == "claim" and hand.standing != "held"
    return Prompt(seat, number, kind, seconds, default, required=False, is_brief=is_brief)


def prompts_of(state: State) -> tuple[Prompt[Action], ...]:
    seats = (state.turn,) if state.phase == "turn" else range(SEATS)
    return tuple([prompt for seat in seats if (prompt := _prompt(state, seat))])


class Mahjong(Game[State, Action, View, Fact]):
    name = "mahjong"
    seat_counts = range(SEATS, SEATS + 1)
    house_rules = match.HOUSE_RULES
    lengths: ClassVar = {
        "short": Options("quick", {"one_short_word": True}),
        "quick": Options("quick"),
        "round": Options("full", {"one_round": True, "one_short_word": True}),
        "full": Options("full"),
    }
    opening_length = "short"
    starting_points = START_POINTS
    paces: ClassVar = {
        "relaxed": {"turn_seconds": 90, "claim_seconds": 8},
        "normal": {"turn_seconds": 45, "claim_seconds": 5},
        "brisk": {"turn_seconds": 30, "claim_seconds": 3},
    }
    lesson = LESSON
    state_type = State
    request_type = requests.Request
    action_type = Action
    fact_type = Fact
    deal_fact = HandStarted
    result_fact = feat_fact = HandEnded
    uses_words = True
    has_themes = True
    version = 2

    setup = staticmethod(match.set_up)
    apply = staticmethod(rules.apply_action)
    hand_over = staticmethod(rules.hand_over)
    prompts = staticmethod(prompts_of)
    view = staticmethod(view_of)
    outcome = staticmethod(match.outcome_of)
    choose = choose_with_taste = staticmethod(cpu.choose)
    action_for = staticmethod(requests.action_for)
    lesson_move = staticmethod(cpu_move)

    def adviser(self, view: View) -> Callable[[View], hints.Hint] | None:
        return None if view.result or view.ballot else hints.suggest

    def feat_worth(self, fact: HandEnded, seat: int) -> int:
        return fact.result.score.points if fact.result.winner == seat else 0

    def may_deal_again(self, state: State) -> bool:
        return match.may_deal_again(state)

    def cpu_pause(self, prompt_kind: str) -> float:
        # Three CPUs follow each other, so a turn is only just long enough to see its discard.
        return 1.2 if prompt_kind in ("turn", "declaring", "tenpai") else 0.2

    def voted_in(self, view: View) -> Sequence[tuple[str, str]]:
        return view.voted_in

    def voted_for_themes(self, view: View) -> Sequence[tuple[str, str, str]]:
        return view.voted_for_themes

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
