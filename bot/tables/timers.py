"""Which clocks run after a change, and which are stopped with time left on them."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from bot.tables.model import Table, Timer
from engine.game import Prompt

_LEAST_SECONDS_ON_RESUMING = 3.0
# A learner reads the explanation of each turn before taking it.
_GUIDED_SLOWDOWN = 10


def retime(table: Table, prompts: Sequence[Prompt[Any]], now: float) -> tuple[Timer, ...]:
    earlier = {(t.seat, t.prompt_id, t.kind, t.allowed): t for t in table.timers}
    running = []
    for prompt in prompts:
        allowed = prompt.seconds * (_GUIDED_SLOWDOWN if table.guided and prompt.required else 1)
        timer = earlier.pop((prompt.seat, prompt.id, prompt.kind, allowed), None)
        if timer is None:
            timer = Timer(
                prompt.seat, prompt.id, prompt.kind, prompt.required, allowed, now, now + allowed
            )
        elif timer.left is not None:
            timer = replace(timer, started=now, deadline=now + timer.left, left=None)
        running.append(timer)

    # Only a seat's latest turn can come back, so one stopped clock a seat is enough.
    stopped: dict[int, Timer] = {}
    for timer in sorted(earlier.values(), key=lambda timer: timer.started):
        if timer.required:
            left = max(timer.deadline - now, _LEAST_SECONDS_ON_RESUMING)
            stopped[timer.seat] = timer if timer.left is not None else replace(timer, left=left)
    return (*running, *stopped.values())
