"""Lets redrawing onto the event loop one message at a time, so that presses overtake a backlog."""

import asyncio


class Turnstile:
    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def enter(self) -> None:
        async with self._lock:
            await asyncio.sleep(0)
