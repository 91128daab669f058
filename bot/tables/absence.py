"""Time-outs, breaks, leaving and coming back. Each returns a Change, or raises RefusedError."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from bot.tables import lobby
from bot.tables.log import Cause, Note
from bot.tables.match import Change, Match
from bot.tables.model import Player, Sleep, Table, Timer
from bot.tables.play import acting_seat, applied, in_play, insist_on_a_server, seat_of, with_player
from bot.tables.timers import stopped_at
from engine.game import RefusedError, Step

MISSES_BEFORE_A_CPU_STANDS_IN = 2
CALL_BACK_SECONDS = 180.0


def _apply_or_default(match: Match, seat: int, action: object | None, cause: Cause) -> Change:
    if action is not None:
        with suppress(RefusedError):
            return applied(match, seat, action, cause)
    try:
        return applied(match, seat, match.prompts[seat].default, cause)
    except RefusedError as error:
        raise RuntimeError(f"the default action was refused: {error}") from error


def _ends_a_game(match: Match, change: Change) -> bool:
    assert change.step is not None
    has_result = any(type(event.fact) is match.game.result_fact for event in change.step.events)
    # A puzzle has nobody to wait for, and a deadline of its own.
    is_over = has_result or match.game.outcome(change.step.state) is not None
    return is_over and not match.table.is_puzzle


def _fall_asleep(table: Table, timer: Timer, now: float) -> Change:
    """The prompt that would have been answered has its whole time again."""
    others = tuple(each for each in table.timers if each.left is not None)
    again = replace(timer, left=timer.allowed)
    return Change(
        replace(table, sleep=Sleep(now), timers=(*others, again)), notes=(Note("asleep"),)
    )


def cpu_move(match: Match, timer: Timer, action: object | None, now: float) -> Change | None:
    """Play a CPU's answer, or the default if it has no legal one."""
    table = match.table
    if timer not in table.timers or table.players[timer.seat].is_present or table.is_asleep:
        return None
    change = _apply_or_default(match, timer.seat, action, "cpu")
    is_unwatched = table.is_quiet and _ends_a_game(match, change)
    return _fall_asleep(table, timer, now) if is_unwatched else change


def time_out(
    match: Match, timer: Timer, now: float, active: Collection[int], pending: object | None
) -> Change | None:
    """Does nothing unless that very clock is still running, so firing twice is harmless.

    `active` are the users who did something while it ran. A turn of theirs is not a missed one.
    """
    table, seat = match.table, timer.seat
    if timer not in table.timers or table.is_asleep or table.waits_on(timer):
        return None
    player, change = table.players[seat], _apply_or_default(match, seat, pending, "timeout")
    is_missed = timer.required and player.user_id not in active and pending is None
    # Whoever has been called back was called by somebody who is there.
    is_watched = bool(active or player.called_until or pending) and not table.is_quiet
    # Clocks that ran side by side are one missed turn, if somebody did answer meanwhile.
    is_second = is_missed and table.is_quiet and not active and not table.is_scheduled
    is_in_doubt = table.is_quiet or (is_missed and not is_watched)
    if is_second or (is_in_doubt and _ends_a_game(match, change)):
        return _fall_asleep(table, timer, now)
    if not timer.required:
        return change
    player = replace(player, misses=player.misses + 1 if is_missed else 0, called_until=0.0)
    table = replace(with_player(table, seat, player), is_quiet=is_missed)
    change = replace(change, table=table, notes=(Note("timeout", seat),))
    if player.misses < MISSES_BEFORE_A_CPU_STANDS_IN:
        return change
    return _hand_over(match, change, seat, replace(player, absence="silent"))


def _hand_over(match: Match, change: Change, seat: int, player: Player) -> Change:
    """Add to a change that a seat passes between its player and a CPU."""
    step: Step[Any, Any] = change.step or Step(match.state)
    if match.game.outcome(step.state) is not None:
        return change
    handed = match.game.hand_over(step.state, seat, human=player.is_present)
    table = with_player(change.table, seat, replace(player, away_since=match.table.seq + 1))
    # Such a table was not counting time for anyone.
    was_untimed = match.table.is_deserted or match.table.is_unhurried
    return replace(
        change,
        table=replace(table, timers=() if was_untimed else table.timers),
        step=Step(handed.state, step.events + handed.events),
        notes=(*change.notes, Note(player.absence or "returned", seat)),
    )


def _depart(match: Match, seat: int, player: Player) -> Change:
    table = with_player(match.table, seat, replace(player, away_since=match.table.seq + 1))
    if not table.staying:
        return Change(replace(table, status="closed", close_reason="abandoned"))
    if not match.table.players[seat].is_present:
        return Change(table)
    return _hand_over(match, Change(match.table), seat, player)


def leave(match: Match, user_id: int) -> Change:
    if match.table.status == "lobby":
        return lobby.leave(match, user_id)
    seat = seat_of(match, user_id)
    return _depart(match, seat, replace(in_play(match).players[seat], absence="left"))


def leave_nameless(match: Match, user_id: int) -> Change | None:
    """Leave for good, so that the seat no longer says whose it was."""
    table = match.table
    seat = table.seat_of(user_id)
    if seat is None or not table.is_open:
        return None
    if table.status == "lobby":
        return lobby.leave(match, user_id)
    return _depart(match, seat, Player(absence="left", hinted=table.players[seat].hinted))


def come_back(match: Match, user_id: int, now: float) -> Change | None:
    """Take a seat back from a CPU, and wake the table if it sleeps."""
    seat, table = seat_of(match, user_id), in_play(match)
    insist_on_a_server(table)
    since = table.asleep_since
    change = None if since is None else wake(table, seat, since, now)
    if table.players[seat].is_present:
        return change
    change = change or Change(replace(table, is_quiet=False))
    player = replace(change.table.players[seat], absence=None, misses=0)
    return _hand_over(match, change, seat, player)


def wake(table: Table, seat: int | None, since: float, now: float) -> Change:
    """The others' missed turns still count, or a CPU would never stand in for them."""
    until = now + CALL_BACK_SECONDS if {*table.staying} - {seat} else 0.0
    for each in table.staying:
        player = table.players[each]
        misses = 0 if seat in (each, None) else player.misses
        table = with_player(table, each, replace(player, misses=misses, called_until=until))
    timers = tuple(stopped_at(timer, since) for timer in table.timers)
    woken = replace(table, sleep=None, is_quiet=False, timers=timers)
    return Change(woken, notes=(Note("reinvited" if seat is None else "woken", seat),))


def call_break(match: Match, user_id: int, now: float) -> Change | None:
    table = match.table
    if table.is_asleep and table.seat_of(user_id) is not None:
        return None
    seat = acting_seat(match, user_id, 0)
    if table.is_scheduled:
        raise RefusedError("no_break")
    if table.players[seat].rested_in == table.turns and len(table.staying) > 1:
        raise RefusedError("second_break")
    table = with_player(table, seat, replace(table.players[seat], rested_in=table.turns))
    return Change(replace(table, sleep=Sleep(now, seat)), notes=(Note("break", seat),))


def call_a_lone_player(match: Match, change: Change, now: float) -> Change:
    """Add to a change that starts someone's clock, by giving them company, that they are called."""
    old, table = match.table, change.table
    if old.status != "playing" or not old.is_unhurried or len(table.staying) < 2:
        return change
    (seat,) = old.staying
    player = replace(table.players[seat], called_until=now + CALL_BACK_SECONDS)
    return replace(change, table=replace(with_player(table, seat, player), timers=()))
