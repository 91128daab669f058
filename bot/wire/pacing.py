"""Holds the requests that really leave to Discord's global limit, whoever sends them.

The budget cannot see discord.py's own retries, nor the requests that discord.py holds back after a
429 and then lets go all at once. Either would draw further 429s, and 10,000 bring a ban.
"""

from asyncio import Lock, get_running_loop, sleep
from collections import deque

from aiohttp import ClientSession, TraceConfig, TraceRequestStartParams

# A little over Discord's second, since requests do not arrive as evenly as they leave.
_WINDOW_SECONDS = 1.1
_UNCOUNTED = ("/interactions/", "/webhooks/")


def pacing(per_second: int) -> TraceConfig:
    """For discord.py's `http_trace`."""
    sent: deque[float] = deque()
    queue = Lock()

    async def wait_for_room(_: ClientSession, __: object, request: TraceRequestStartParams) -> None:
        if any(part in request.url.path for part in _UNCOUNTED):
            return
        now = get_running_loop().time
        async with queue:
            while sent and (len(sent) >= per_second or sent[0] < now() - _WINDOW_SECONDS):
                if (wait := sent.popleft() + _WINDOW_SECONDS - now()) > 0:
                    await sleep(wait)
            sent.append(now())

    trace = TraceConfig()
    trace.on_request_start.append(wait_for_room)
    return trace
