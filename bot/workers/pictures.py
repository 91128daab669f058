"""Draws pictures in a thread, off the event loop, and keeps the latest ones."""

import asyncio
from collections.abc import Hashable
from concurrent.futures import ThreadPoolExecutor

from cachetools import LRUCache

from bot.ui.screen import Picture

_KEPT_PICTURES = 256
_KEPT_HASHES = 2048


class PictureRenderer:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="pictures")
        self._drawn: LRUCache[Hashable, asyncio.Future[bytes]] = LRUCache(_KEPT_PICTURES)
        self._hashes: LRUCache[Hashable, int] = LRUCache(_KEPT_HASHES)
        self._latest: asyncio.Future[bytes] | None = None

    async def png(self, picture: Picture) -> bytes:
        key = (picture.draw, picture.args)
        drawing = self._drawn.get(key)
        if drawing is None or (drawing.done() and drawing.exception()):
            loop = asyncio.get_running_loop()
            drawing = loop.run_in_executor(self._thread, picture.draw, *picture.args)
            self._latest = self._drawn[key] = drawing
        return await asyncio.shield(drawing)

    async def hash_of(self, picture: Picture) -> int:
        """Of its bytes. It outlives them, so that a picture that has not changed is not redrawn."""
        key = (picture.draw, picture.args)
        if (found := self._hashes.get(key)) is None:
            found = self._hashes[key] = hash(await self.png(picture))
        return found

    async def catch_up(self) -> None:
        """Wait for the pictures that have been asked for so far."""
        if self._latest and not self._latest.done():
            await asyncio.wait([self._latest])

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
