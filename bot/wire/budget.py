"""Keeps counted requests under Discord's global limit, and spends them on prompts first."""

import asyncio
from collections import OrderedDict
from enum import IntEnum

from bot.clock import Alarm, Clock

# A little over Discord's second, since requests do not arrive as evenly as they leave.
_WINDOW_SECONDS = 1.1
# Requests leave evenly, but may make up for this much lateness. A whole second's worth at once
# would land in the same second as the next, whenever Discord's delay varies.
_CATCH_UP_SECONDS = 0.06

Turn = asyncio.Future[bool]
"""A place in the queue. It becomes True when one request may be sent, or False if withdrawn."""


class Urgency(IntEnum):
    PROMPT = 0
    MOVE = 1
    REFRESH = 2


class Budget:
    def __init__(self, per_second: int, clock: Clock) -> None:
        self._clock = clock
        self._spacing = _WINDOW_SECONDS / per_second
        self._free_at = float("-inf")
        self._queues: list[OrderedDict[Turn, None]] = [OrderedDict() for _ in Urgency]
        self._alarm: Alarm | None = None

    async def take(self, urgency: Urgency = Urgency.MOVE) -> None:
        """Wait for leave to send one request."""
        await self.queue(urgency)

    def queue(self, urgency: Urgency) -> Turn:
        turn: Turn = asyncio.get_running_loop().create_future()
        self._queues[urgency][turn] = None
        if self._alarm is None:
            self._grant()
        return turn

    def move(self, turn: Turn, urgency: Urgency) -> None:
        """Change how urgent a waiting request is."""
        if turn not in self._queues[urgency] and self._remove(turn):
            self._queues[urgency][turn] = None

    def withdraw(self, turn: Turn) -> None:
        if self._remove(turn):
            turn.set_result(False)

    def _remove(self, turn: Turn) -> bool:
        for queue in self._queues:
            queue.pop(turn, None)
        return not turn.done()

    def _grant(self) -> None:
        self._alarm = None
        while queue := next(filter(None, self._queues), None):
            now = self._clock.now()
            # The upper bound only matters if the system's clock is set back.
            self._free_at = min(max(self._free_at, now - _CATCH_UP_SECONDS), now + self._spacing)
            if now < self._free_at:
                self._alarm = self._clock.call_at(self._free_at, self._grant)
                return
            turn, _ = queue.popitem(last=False)
            if not turn.cancelled():
                self._free_at += self._spacing
                turn.set_result(True)


class WithdrawnError(Exception):
    """A request's ticket was withdrawn while it waited, so nothing was sent."""


class Ticket:
    """Lets the sender of a counted request hurry it, or take it back, while it waits."""

    def __init__(self, urgency: Urgency = Urgency.MOVE) -> None:
        self._urgency = urgency
        self._place: tuple[Budget, Turn] | None = None

    async def wait_in(self, budget: Budget) -> None:
        turn = budget.queue(self._urgency)
        self._place = budget, turn
        if not await turn:
            raise WithdrawnError

    def set_urgency(self, urgency: Urgency) -> None:
        if self._place:
            budget, turn = self._place
            budget.move(turn, urgency)

    def withdraw(self) -> None:
        if self._place:
            budget, turn = self._place
            budget.withdraw(turn)
