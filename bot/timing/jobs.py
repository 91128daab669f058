"""Background work: tasks that a stop waits for, and the one way to run, retry and run again."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from math import inf
from typing import Any, Literal

from bot.store.database import StorageError
from bot.timing.clock import Alarm, Clock

log = logging.getLogger(__name__)

RETRY_SECONDS = 2.0


class Tasks:
    """Short-lived background tasks. Nothing idles in one: waiting is done by alarms."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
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


class Job:
    """Work that is done when it is woken, one run at a time.

    Any number of wakings during a run cause one more. Each run starts with no alarm set, and may
    return when the next is due. One that the database fails is repeated.
    """

    def __init__(
        self,
        tasks: Tasks,
        work: Callable[[], Awaitable[float | None]],
        retry_seconds: float = RETRY_SECONDS,
    ) -> None:
        self._tasks, self._work, self._retry_seconds = tasks, work, retry_seconds
        self.phase: Literal["idle", "running", "stopped"] = "idle"
        self.is_due = False
        """Whether it has been woken since the last run began."""
        self._alarm: Alarm | None = None
        self._alarm_at, self._not_before = inf, 0.0

    @property
    def is_resting(self) -> bool:
        return self.phase != "running" and self._alarm is None

    def wake(self) -> None:
        self.is_due = True
        if self._not_before and self._tasks.clock.now() < self._not_before:
            self.wake_by(self._not_before)
        elif self.phase == "idle":
            self.wake_at(inf)
            self.phase = "running"
            self._tasks.spawn(self._run())

    def wake_at(self, moment: float) -> None:
        """In place of any alarm that is set. Infinity sets none."""
        if self._alarm is not None:
            self._alarm.cancel()
        self._alarm, self._alarm_at = None, max(moment, self._not_before)
        if moment < inf and self.phase != "stopped":
            self._alarm = self._tasks.clock.call_at(self._alarm_at, self._ring)

    def wake_by(self, moment: float) -> None:
        if max(moment, self._not_before) < self._alarm_at:
            self.wake_at(moment)

    def wake_within(self, seconds: float) -> None:
        self.wake_by(self._tasks.clock.now() + seconds)

    def back_off(self, until: float) -> None:
        """Run again then, and no sooner."""
        self._not_before = until
        self.wake_at(until)

    def retry_now(self) -> None:
        """Cut short any wait after a failure, as its cause may have gone."""
        self._not_before = 0.0
        self.wake()

    def stop(self) -> None:
        self.phase = "stopped"
        self.wake_at(inf)

    def _ring(self) -> None:
        self.wake_at(inf)
        self.wake()

    async def _take_turn(self) -> None:
        """A subclass may wait here. Wakings meanwhile cause no further run."""

    def _has_run(self) -> None:
        """For a subclass."""

    async def _run(self) -> None:
        try:
            await self._take_turn()
            has_failed, self.is_due, self._not_before = bool(self._not_before), False, 0.0
            if self.phase == "running" and (moment := await self._work()) is not None:
                self.wake_by(moment)
        except StorageError as error:
            log.log(logging.DEBUG if has_failed else logging.WARNING, "Waiting: %s", error)
            self.back_off(self._tasks.clock.now() + self._retry_seconds)
        finally:
            self.phase = "stopped" if self.phase == "stopped" else "idle"
        if self.is_due:
            self.wake()
        self._has_run()
