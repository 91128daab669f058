"""Which clocks run after a change, and how long a table with none waits for its people."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.tables.model import Table, Timer
from engine.game import Prompt

_LEAST_SECONDS_ON_RESUMING = 3.0


def warning_seconds(timer: Timer) -> float:
    """How long before the end of a turn its player is warned."""
    usual = max(timer.allowed / 6, min(10.0, timer.allowed * 0.4))
    return min(usual, timer.deadline - timer.started)


def stopped_at(timer: Timer, moment: float) -> Timer:
    """`retime` starts it again, with what was left, as soon as its prompt stands."""
    if timer.left is not None:
        return timer
    left = timer.deadline - max(moment, timer.started)
    return replace(timer, left=max(left, _LEAST_SECONDS_ON_RESUMING))


def retime(table: Table, prompts: Sequence[Prompt[Any]], now: float) -> tuple[Timer, ...]:
    earlier = {(t.seat, t.prompt_id, t.kind, t.allowed): t for t in table.timers}
    running = []
    for prompt in prompts:
        allowed, start = float(prompt.seconds), max(now, table.players[prompt.seat].called_until)
        timer = earlier.pop((prompt.seat, prompt.id, prompt.kind, allowed), None)
        if timer is None:
            asked = prompt.seat, prompt.id, prompt.kind, prompt.required
            timer = Timer(*asked, allowed, now, start + allowed, is_brief=prompt.is_brief)
        elif timer.left is not None:
            # What is left can include the wait for someone who was called back, which counts once.
            deadline = max(now + timer.left, start + min(timer.left, allowed))
            timer = replace(timer, started=now, deadline=deadline, left=None)
        running.append(timer)

    # Only a seat's latest turn can come back, so one stopped clock a seat is enough.
    by_age = sorted(earlier.values(), key=lambda timer: timer.started)
    stopped = {timer.seat: stopped_at(timer, now) for timer in by_age if timer.required}
    return (*running, *stopped.values())


DAY = 86400.0
DAYS_ALONE = 30
DAYS_ASLEEP = 7


class Wait(NamedTuple):
    since: float
    due: float
    """Time when the bot is down is added to this."""


def wait_of(table: Table) -> Wait | None:
    """None while something will happen by itself."""
    if table.status == "playing" and table.shut_out_at is not None:
        return Wait(table.shut_out_at, math.inf)
    if table.status != "playing" or (table.is_scheduled and table.sleep is None):
        return None
    if (since := table.asleep_since) is not None:
        is_alone = len(table.people) == 1
        return Wait(since, since + DAY * (DAYS_ALONE if is_alone else DAYS_ASLEEP))
    if all(table.waits_on(timer) for timer in table.timers if timer.left is None):
        return Wait(table.changed_at, table.changed_at + DAY * DAYS_ALONE)
    return None
