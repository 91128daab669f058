"""Who is asked what, for how long, and what silence means."""

from engine.game import Prompt
from engine.mahjong.actions import Action, Discard, Next, Pass
from engine.mahjong.model import SEATS, STRIKES, State
from engine.mahjong.view import question, view_of

HOLD_SECONDS = 20
TYPING_SECONDS = 60
BALLOT_SECONDS = 30
RESULT_SECONDS = 30
USELESS_DRAW_SECONDS = 5


def _default_discard(state: State, seat: int) -> Discard:
    if drawn := state.hands[seat].drawn:
        return Discard(drawn)
    return Discard(view_of(state, seat).layout.held.replace(state.tile, "")[-1])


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
