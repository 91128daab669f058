"""Keeps counted requests under Discord's global limit, and spends them on prompts first."""

import asyncio
from collections import deque
from collections.abc import Callable
from enum import IntEnum

from bot.clock import Alarm, Clock

# A little over Discord's second, since requests do not arrive as evenly as they leave.
_WINDOW_SECONDS = 1.1


class Urgency(IntEnum):
    PROMPT = 0
    MOVE = 1
    REFRESH = 2


class Budget:
    def __init__(self, per_second: int, clock: Clock) -> None:
        self._clock = clock
        self._spent: deque[float] = deque([float("-inf")] * per_second, maxlen=per_second)
        self._waiting: dict[asyncio.Future[None], Callable[[], Urgency]] = {}
        self._alarm: Alarm | None = None

    async def take(self, urgency: Callable[[], Urgency] = lambda: Urgency.MOVE) -> None:
        """Wait for leave to send one request. `urgency` may change during the wait."""
        turn = asyncio.get_running_loop().create_future()
        self._waiting[turn] = urgency
        if self._alarm is None:
            self._grant()
        try:
            await turn
        finally:
            self._waiting.pop(turn, None)

    def _grant(self) -> None:
        self._alarm = None
        while self._waiting:
            now = self._clock.now()
            free_at = self._spent[0] + _WINDOW_SECONDS
            if self._spent[0] <= now < free_at:
                self._alarm = self._clock.call_at(free_at, self._grant)
                return
            turn = min(self._waiting, key=lambda waiter: self._waiting[waiter]())
            del self._waiting[turn]
            if not turn.cancelled():
                self._spent.append(now)
                turn.set_result(None)
