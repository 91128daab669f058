"""Keeps counted requests under Discord's global limit, and spends them on prompts first."""

import asyncio
from collections import OrderedDict
from enum import IntEnum

from aiohttp import ClientSession, TraceConfig, TraceRequestStartParams
from aiolimiter import AsyncLimiter

from bot.timing.clock import Alarm, Clock

# A little over Discord's second, since requests do not arrive as evenly as they leave.
WINDOW_SECONDS = 1.1
# Requests leave evenly, but may make up for this much lateness. A whole second's worth at once
# would land in the same second as the next, whenever Discord's delay varies.
_CATCH_UP_SECONDS = 0.06


_Queue = OrderedDict[asyncio.Future[bool], None]


class Urgency(IntEnum):
    PROMPT = 0
    MOVE = 1
    REFRESH = 2


class WithdrawnError(Exception):
    """A request's ticket was withdrawn while it waited, so nothing was sent."""


class Ticket:
    """Lets the sender of a counted request hurry it, or take it back, while it waits."""

    def __init__(self, urgency: Urgency = Urgency.MOVE) -> None:
        self._urgency = urgency
        self._queues: list[_Queue] = []
        self._turn: asyncio.Future[bool] | None = None

    async def wait_in(self, budget: "Budget") -> None:
        self._turn, self._queues = asyncio.get_running_loop().create_future(), budget.queues
        self._queues[self._urgency][self._turn] = None
        budget.serve()
        if not await self._turn:
            raise WithdrawnError

    def set_urgency(self, urgency: Urgency) -> None:
        if self._turn and not self._turn.done() and urgency != self._urgency:
            self._queues[urgency][self._turn] = self._queues[self._urgency].pop(self._turn)
            self._urgency = urgency

    def withdraw(self) -> None:
        if self._turn and not self._turn.done():
            del self._queues[self._urgency][self._turn]
            self._turn.set_result(False)


class Budget:
    def __init__(self, per_second: int, clock: Clock) -> None:
        self._clock = clock
        self._spacing = WINDOW_SECONDS / per_second
        self._free_at = float("-inf")
        self.queues = [_Queue() for _ in Urgency]
        self._alarm: Alarm | None = None

    def serve(self) -> None:
        if self._alarm is None:
            self._grant()

    def _grant(self) -> None:
        self._alarm = None
        while queue := next(filter(None, self.queues), None):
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


_UNCOUNTED = ("/interactions/", "/webhooks/")


def pacing(per_second: int) -> TraceConfig:
    """For discord.py's `http_trace`, as the budget cannot see discord.py's own retries.

    Nor can it see the requests that are held back after a 429 and then let go all at once. Either
    would draw further 429s. A burst and a second of the steady rate together fit in the limit.
    """
    burst = max(1.0, per_second * (1 - 1 / WINDOW_SECONDS))
    limiter = AsyncLimiter(burst, burst * WINDOW_SECONDS / per_second)

    async def wait_for_room(_: ClientSession, __: object, request: TraceRequestStartParams) -> None:
        if not any(part in request.url.path for part in _UNCOUNTED):
            await limiter.acquire()

    trace = TraceConfig()
    trace.on_request_start.append(wait_for_room)
    return trace
