"""Time and background work, in objects that a test can replace or wait for."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from typing import Any, Protocol

log = logging.getLogger(__name__)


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


class Tasks:
    """Short-lived background tasks. Nothing idles in one: waiting is done by alarms."""

    def __init__(self) -> None:
        self.running: set[asyncio.Task[Any]] = set()
        self._stopped = False

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        if self._stopped:
            work.close()
            return
        task = asyncio.create_task(work)
        self.running.add(task)
        task.add_done_callback(self._finished)

    def adopt(self) -> bool:
        """Count the calling task as one of these. False if it comes too late."""
        if not self._stopped and (task := asyncio.current_task()):
            self.running.add(task)
            task.add_done_callback(self.running.discard)
        return not self._stopped

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self.running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed", exc_info=error)

    async def stop(self, patience: float) -> None:
        """Start nothing new, give what is running a moment to finish, and cancel the rest."""
        self._stopped = True
        if self.running:
            await asyncio.wait(self.running, timeout=patience)
        for task in self.running:
            task.cancel()
        await asyncio.gather(*self.running, return_exceptions=True)
