"""Changes to a table in play. Each returns a Change, or raises RefusedError."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from bot.tables import lobby
from bot.tables.match import Change, Match
from bot.tables.model import Cause, Note, Onlookers, Player, Sleep, Table, Timer
from bot.tables.timers import stopped_at
from engine.game import Refusal, RefusedError, Step, with_entry
from engine.rng import derive_seed

MISSES_BEFORE_A_CPU_STANDS_IN = 2
CALL_BACK_SECONDS = 180.0


def _with_player(table: Table, seat: int, player: Player) -> Table:
    return replace(table, players=with_entry(table.players, seat, player))


def _in_play(match: Match) -> Table:
    if match.table.status != "playing":
        raise RefusedError("not_started" if match.table.is_open else "table_over")
    return match.table


def _insist_on_a_server(table: Table) -> None:
    if table.shut_out_at is not None:
        raise RefusedError("shut_out")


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
    _insist_on_a_server(match.table)
    if match.table.is_asleep:
        raise RefusedError("asleep")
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
    return replace(_apply(match, seat, action, "player"), table=_seen(match.table, seat))


def onlooker_move(match: Match, user_id: int, prompt_id: int, action: object) -> Change:
    """The rules and the log know an onlooker only by a number past the last seat."""
    table = _in_play(match)
    if table.is_asleep or not table.is_public or table.seat_of(user_id) is not None:
        raise RefusedError("not_seated")
    if all(prompt.id != prompt_id for prompt in match.prompts.values()):
        raise RefusedError("stale")
    mark = derive_seed(table.seed, "onlooker", prompt_id, user_id).hex()[:16]
    marks = tuple(dict.fromkeys((*(table.onlookers.marks if table.onlookers else ()), mark)))
    number = len(table.players) + marks.index(mark)
    step = match.game.apply(match.state, number, action)
    if isinstance(step, Refusal):
        raise RefusedError("not_seated")
    table = replace(table, onlookers=Onlookers(prompt_id, marks))
    return Change(table, step, "player", number, action)


def _seen(table: Table, seat: int) -> Table:
    return _with_player(table, seat, replace(table.players[seat], misses=0, called_until=0.0))


def show_presence(match: Match, user_id: int) -> Change | None:
    """Whatever a player does shows that they are there. None unless that was in doubt."""
    table, seat = match.table, match.table.seat_of(user_id)
    if seat is None or table.status != "playing" or table.is_asleep:
        return None
    player = table.players[seat]
    is_doubted = player.is_present and (player.misses or player.called_until)
    return Change(_seen(table, seat)) if is_doubted else None


def _apply_or_default(match: Match, seat: int, action: object | None, cause: Cause) -> Change:
    if action is not None:
        with suppress(RefusedError):
            return _apply(match, seat, action, cause)
    try:
        return _apply(match, seat, match.prompts[seat].default, cause)
    except RefusedError as error:
        raise RuntimeError(f"the default action was refused: {error}") from error


def cpu_move(match: Match, timer: Timer, action: object | None) -> Change | None:
    """Play a CPU's answer, or the default if it has no legal one."""
    table = match.table
    if timer not in table.timers or table.players[timer.seat].is_present or table.is_asleep:
        return None
    return _apply_or_default(match, timer.seat, action, "cpu")


def time_out(
    match: Match, timer: Timer, *, was_active: bool = False, pending: object | None = None
) -> Change | None:
    """Does nothing unless that very clock is still running, so firing twice is harmless.

    `was_active` says that the player did something during it, so that it is no missed turn.
    """
    table, seat = match.table, timer.seat
    if timer not in table.timers or table.is_asleep or table.waits_on(timer):
        return None
    is_missed = timer.required and not was_active and pending is None
    if (
        is_missed
        and not table.is_scheduled
        and all(p.misses for p in table.players if p.is_present)
    ):
        asleep = replace(table, sleep=Sleep(timer.deadline), timers=())
        return Change(asleep, notes=(Note("asleep"),))
    change = _apply_or_default(match, seat, pending, "timeout")
    if not timer.required:
        return change
    player = replace(table.players[seat], misses=table.players[seat].misses + 1 if is_missed else 0)
    change = replace(
        change, table=_with_player(table, seat, player), notes=(Note("timeout", seat),)
    )
    if player.misses < MISSES_BEFORE_A_CPU_STANDS_IN:
        return change
    return _hand_over(match, change, seat, replace(player, absence="silent"))


def _hand_over(match: Match, change: Change, seat: int, player: Player) -> Change:
    """Add to a change that a seat passes between its player and a CPU."""
    step: Step[Any, Any] = change.step or Step(match.state)
    if match.game.outcome(step.state) is not None:
        return change
    handed = match.game.hand_over(step.state, seat, human=player.is_present)
    table = _with_player(change.table, seat, player)
    # Such a table was not counting time for anyone.
    was_untimed = match.table.is_deserted or match.table.is_unhurried
    timers = () if was_untimed else tuple(t for t in table.timers if t.seat != seat)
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
    return _depart(match, seat, Player(absence="left", hinted=table.players[seat].hinted))


def come_back(match: Match, user_id: int, now: float | None = None) -> Change | None:
    """Take a seat back from a CPU, and wake the table if it sleeps."""
    seat = seat_of(match, user_id)
    table = _in_play(match)
    _insist_on_a_server(table)
    player, since = table.players[seat], table.asleep_since
    change = None if since is None else wake(table, seat, since, since if now is None else now)
    if player.is_present:
        return change
    change = change or Change(table)
    return _hand_over(
        match, change, seat, replace(change.table.players[seat], absence=None, misses=0)
    )


def wake(table: Table, seat: int | None, since: float, now: float) -> Change:
    staying = [each for each, p in enumerate(table.players) if p.user_id and p.absence != "left"]
    until = now + CALL_BACK_SECONDS if {*staying} - {seat} else 0.0
    players = tuple(
        replace(player, misses=0, called_until=until) if each in staying else player
        for each, player in enumerate(table.players)
    )
    timers = tuple(stopped_at(timer, since) for timer in table.timers)
    woken = replace(table, sleep=None, players=players, timers=timers)
    return Change(woken, notes=(Note("reinvited" if seat is None else "woken", seat),))


def call_break(match: Match, user_id: int, now: float) -> Change | None:
    if match.table.is_asleep and match.table.seat_of(user_id) is not None:
        return None
    seat = acting_seat(match, user_id, 0)
    if match.table.is_scheduled:
        raise RefusedError("no_break")
    return Change(replace(match.table, sleep=Sleep(now, seat)), notes=(Note("break", seat),))


def use_hint(match: Match, user_id: int, prompt_id: int) -> Change | None:
    seat = acting_seat(match, user_id, prompt_id)
    if not match.table.hints_allowed:
        raise RefusedError("hints_off")
    player = match.table.players[seat]
    if player.hinted or match.table.is_guided:
        return None
    hinted = _with_player(match.table, seat, replace(player, hinted=True))
    return Change(hinted, notes=(Note("hint", seat),))


def prefer(match: Match, user_id: int, flag: str, *, on: bool) -> Change:
    seat = acting_seat(match, user_id, 0)
    player = match.table.players[seat]
    flags = {*player.preferences, flag} if on else {*player.preferences} - {flag}
    return Change(
        _with_player(match.table, seat, replace(player, preferences=tuple(sorted(flags))))
    )


STAMPS = ("clap", "wow", "laugh")
SECONDS_BETWEEN = 10.0
"""For each seat, and for all onlookers together."""
_MOST_BETWEEN_MOVES = 6


def stamp(match: Match, user_id: int, name: str, now: float) -> Change:
    table, seat = match.table, match.table.seat_of(user_id)
    if name not in STAMPS:
        raise RefusedError("unknown_control")
    if table.status != "playing" or table.is_asleep:
        raise RefusedError("stale")
    stamped = [e for e in match.recent if e.notes and e.notes[0].kind == "stamp"]
    is_too_soon = any(e.notes[0].seat == seat and now - e.at < SECONDS_BETWEEN for e in stamped)
    if is_too_soon or all(
        entry in stamped for entry in match.public_entries[-_MOST_BETWEEN_MOVES:]
    ):
        raise RefusedError("too_many_stamps")
    return Change(table, notes=(Note("stamp", seat, name),))
