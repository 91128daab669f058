"""Time, in an object that a test can replace."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

LOOK_SECONDS = 1.0
_LEAST_SKIP_SECONDS = 2.0


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock:
    """Starts at the system's time and runs steadily, so that setting that harms no deadline."""

    _offset = time.time() - time.monotonic()
    ahead = 0.0
    """By how much `now` leads the system's time, once that has been set back."""

    def now(self) -> float:
        """Seconds since the epoch. It never goes back until the next start."""
        return time.monotonic() + self._offset

    def calendar_now(self) -> float:
        """The time that people's own clocks show."""
        return self.now() - self.ahead

    def follow_system(
        self, on_skip: Callable[[float, float], None], on_set: Callable[[], None]
    ) -> None:
        """Catch up whenever the system's time is ahead, as after the machine has slept.

        `on_skip` is told from when to when, and `on_set` of each change of `ahead`.
        """
        behind = time.time() - time.monotonic() - self._offset
        ahead = -behind if behind < -_LEAST_SKIP_SECONDS else 0.0
        if is_set := abs(ahead - self.ahead) > _LEAST_SKIP_SECONDS:
            self.ahead = ahead
        if behind > _LEAST_SKIP_SECONDS:
            before = self.now()
            self._offset += behind
            on_skip(before, self.now())
        if is_set:
            on_set()
        asyncio.get_running_loop().call_later(LOOK_SECONDS, self.follow_system, on_skip, on_set)

    def call_at(self, moment: float, callback: Callable[[], object]) -> Alarm:
        return asyncio.get_running_loop().call_later(max(0.0, moment - self.now()), callback)
