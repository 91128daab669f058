"""Changes to a table in play. Each returns a Change, or raises RefusedError."""

from typing import Any

from msgspec.structs import replace

from bot.refusals import RefusedError
from bot.tables import lobby
from bot.tables.match import Change, Match
from bot.tables.model import Cause, CloseReason, Note, Player, Table, Timer
from engine.game import Refusal, Step, with_entry

MISSES_BEFORE_A_CPU_STANDS_IN = 2


def _with_player(table: Table, seat: int, player: Player) -> Table:
    return replace(table, players=with_entry(table.players, seat, player))


def _in_play(match: Match) -> Table:
    if match.table.status != "playing":
        raise RefusedError("not_started" if match.table.is_open else "table_over")
    return match.table


def seat_of(match: Match, user_id: int) -> int:
    seat = match.table.seat_of(user_id)
    if seat is None:
        raise RefusedError("not_seated")
    return seat


def acting_seat(match: Match, user_id: int, prompt_id: int) -> int:
    """The user's seat, if they may act now. A `prompt_id` of 0 is tied to no prompt."""
    seat = seat_of(match, user_id)
    if not _in_play(match).players[seat].is_present:
        raise RefusedError("away")
    if prompt_id and prompt_id != match.prompt_id(seat):
        is_anothers = any(p.id == prompt_id and p.required for p in match.prompts.values())
        raise RefusedError("not_your_turn" if is_anothers else "stale")
    return seat


def _apply(match: Match, seat: int, action: object, cause: Cause) -> Change:
    step = match.game.apply(match.state, seat, action)
    if isinstance(step, Refusal):
        raise RefusedError(step.code, **step.details)
    return Change(match.table, step, cause, seat, action)


def move(match: Match, user_id: int, prompt_id: int, action: object) -> Change:
    seat = acting_seat(match, user_id, prompt_id)
    player = replace(match.table.players[seat], misses=0)
    change = _apply(match, seat, action, "player")
    return replace(change, table=_with_player(match.table, seat, player))


def _apply_default(match: Match, seat: int, cause: Cause) -> Change:
    try:
        return _apply(match, seat, match.prompts[seat].default, cause)
    except RefusedError as error:
        raise RuntimeError(f"the default action was refused: {error}") from error


def cpu_move(match: Match, timer: Timer, action: object | None) -> Change | None:
    """Play a CPU's answer, or the default if it has no legal one."""
    table = match.table
    if timer not in table.timers or table.players[timer.seat].is_present or table.is_deserted:
        return None
    if action is not None:
        try:
            return _apply(match, timer.seat, action, "cpu")
        except RefusedError:
            pass
    return _apply_default(match, timer.seat, "cpu")


def time_out(match: Match, timer: Timer) -> Change | None:
    """Does nothing unless that very clock is still running, so firing twice is harmless."""
    if timer not in match.table.timers:
        return None
    change = _apply_default(match, timer.seat, "timeout")
    if not timer.required:
        return change
    player = match.table.players[timer.seat]
    player = replace(player, misses=player.misses + 1)
    table = _with_player(match.table, timer.seat, player)
    change = replace(change, table=table, notes=(Note("timeout", timer.seat),))
    if player.misses < MISSES_BEFORE_A_CPU_STANDS_IN:
        return change
    return _hand_over(match, change, timer.seat, replace(player, absence="silent"))


def _hand_over(match: Match, change: Change, seat: int, player: Player) -> Change:
    """Add to a change that a seat passes between its player and a CPU."""
    step: Step[Any, Any] = change.step or Step(match.state)
    if match.game.outcome(step.state) is not None:
        return change
    handed = match.game.hand_over(step.state, seat, human=player.is_present)
    table = _with_player(change.table, seat, player)
    # A table that everybody had left was not counting time for anyone.
    timers = () if match.table.is_deserted else tuple(t for t in table.timers if t.seat != seat)
    return replace(
        change,
        table=replace(table, timers=timers),
        step=Step(handed.state, step.events + handed.events),
        notes=(*change.notes, Note(player.absence or "returned", seat)),
    )


def _depart(match: Match, seat: int, player: Player) -> Change:
    table = _with_player(match.table, seat, player)
    if all(other.absence == "left" for other in table.people):
        return Change(replace(table, status="closed", close_reason="abandoned"))
    if not match.table.players[seat].is_present:
        return Change(table)
    return _hand_over(match, Change(match.table), seat, player)


def leave(match: Match, user_id: int) -> Change:
    if match.table.status == "lobby":
        return lobby.leave(match, user_id)
    seat = seat_of(match, user_id)
    return _depart(match, seat, replace(_in_play(match).players[seat], absence="left"))


def leave_nameless(match: Match, user_id: int) -> Change | None:
    """Leave for good, so that the seat no longer says whose it was."""
    table = match.table
    seat = table.seat_of(user_id)
    if seat is None or not table.is_open:
        return None
    if table.status == "lobby":
        return lobby.leave(match, user_id)
    return _depart(match, seat, Player(absence="left"))


def come_back(match: Match, user_id: int) -> Change | None:
    seat = seat_of(match, user_id)
    player = _in_play(match).players[seat]
    if player.is_present:
        return None
    return _hand_over(match, Change(match.table), seat, replace(player, absence=None, misses=0))


def use_hint(match: Match, user_id: int, prompt_id: int) -> Change | None:
    seat = acting_seat(match, user_id, prompt_id)
    if not match.table.hints_allowed:
        raise RefusedError("hints_off")
    if match.table.hinted:
        return None
    return Change(replace(match.table, hinted=True), notes=(Note("hint", seat),))


def prefer(match: Match, user_id: int, flag: str, *, on: bool) -> Change:
    seat = acting_seat(match, user_id, 0)
    player = match.table.players[seat]
    flags = {*player.preferences, flag} if on else {*player.preferences} - {flag}
    return Change(
        _with_player(match.table, seat, replace(player, preferences=tuple(sorted(flags))))
    )


def restart_clocks(match: Match) -> Change | None:
    """Start every running clock afresh, so that downtime costs nobody a turn."""
    table = match.table
    stopped = tuple(timer for timer in table.timers if timer.left is not None)
    return Change(replace(table, timers=stopped)) if table.is_open else None


def close(match: Match, reason: CloseReason) -> Change | None:
    if not match.table.is_open:
        return None
    return Change(replace(match.table, status="closed", close_reason=reason))


def close_if_unchanged(match: Match, seq: int, reason: CloseReason) -> Change | None:
    return close(match, reason) if match.table.seq == seq else None
