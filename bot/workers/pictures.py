"""Draws pictures in a thread, off the event loop, and keeps the latest ones."""

import asyncio
from collections import OrderedDict
from collections.abc import Hashable
from concurrent.futures import ThreadPoolExecutor

from bot.recent import keep_newest
from bot.ui.screen import Picture

_KEPT_PICTURES = 256
_KEPT_HASHES = 2048


class PictureRenderer:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="pictures")
        self._drawn: OrderedDict[Hashable, asyncio.Future[bytes]] = OrderedDict()
        self._hashes: OrderedDict[Hashable, int] = OrderedDict()
        self._latest: asyncio.Future[bytes] | None = None

    async def png(self, picture: Picture) -> bytes:
        key = (picture.draw, picture.args)
        drawing = self._drawn.get(key)
        if drawing is None or (drawing.done() and drawing.exception()):
            loop = asyncio.get_running_loop()
            drawing = loop.run_in_executor(self._thread, picture.draw, *picture.args)
            self._latest = drawing
        keep_newest(self._drawn, key, drawing, _KEPT_PICTURES)
        return await asyncio.shield(drawing)

    async def hash_of(self, picture: Picture) -> int:
        """Of its bytes. It outlives them, so that a picture that has not changed is not redrawn."""
        key = (picture.draw, picture.args)
        found = self._hashes[key] if key in self._hashes else hash(await self.png(picture))
        keep_newest(self._hashes, key, found, _KEPT_HASHES)
        return found

    async def catch_up(self) -> None:
        """Wait for the pictures that have been asked for so far."""
        if self._latest and not self._latest.done():
            await asyncio.wait([self._latest])

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
