"""Changes that nobody at the table asks for: to its clocks, and to end it."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.tables.absence import wake
from bot.tables.match import Change, Match
from bot.tables.model import CloseReason, Timer
from bot.tables.timers import stopped_at
from bot.timing.downtime import SKEW_SECONDS


def give_back(match: Match, now: float, lost: Callable[[Timer], float]) -> Change | None:
    """Move each deadline on by the time in which its player could not play."""
    table = match.table
    timers = tuple(stopped_at(timer, now - lost(timer)) for timer in table.timers)
    return Change(replace(table, timers=timers)) if table.is_open and not table.is_asleep else None


def redate(match: Match, now: float) -> Change | None:
    """For a table that was last changed in the future, as the system's clock was set back since."""
    table = match.table
    if not table.is_open or table.changed_at <= now + SKEW_SECONDS:
        return None
    timers = tuple(stopped_at(timer, table.changed_at) for timer in table.timers)
    players = tuple(replace(player, called_until=0.0) for player in table.players)
    sleep = table.sleep and replace(table.sleep, since=now)
    return Change(replace(table, timers=timers, players=players, sleep=sleep))


def close(match: Match, reason: CloseReason) -> Change | None:
    if not match.table.is_open:
        return None
    return Change(replace(match.table, status="closed", close_reason=reason))


def shut_out(match: Match, now: float) -> Change | None:
    """The bot has left the table's server. A match waits for its return, or for the purge."""
    table = match.table
    if table.status == "lobby":
        return close(match, "lost")
    if table.status != "playing" or table.shut_out_at is not None:
        return None
    return Change(replace(table, shut_out_at=now))


def let_back_in(match: Match, now: float) -> Change | None:
    """A match that was asleep before stays so, and has its whole wait again."""
    if match.table.shut_out_at is None or (since := match.table.asleep_since) is None:
        return None
    table = replace(match.table, shut_out_at=None)
    if not table.is_asleep:
        return wake(table, None, since, now)
    timers = tuple(stopped_at(timer, since) for timer in table.timers)
    sleep = table.sleep and replace(table.sleep, since=now)
    return Change(replace(table, timers=timers, sleep=sleep))
