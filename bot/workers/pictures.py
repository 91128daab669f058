"""Draws pictures in a thread, off the event loop, and keeps the latest ones."""

import asyncio
from collections import OrderedDict
from collections.abc import Hashable
from concurrent.futures import ThreadPoolExecutor

from bot.ui.screen import Picture

_KEPT_PICTURES = 256


class PictureRenderer:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="pictures")
        self._drawn: OrderedDict[Hashable, asyncio.Future[bytes]] = OrderedDict()

    async def png(self, picture: Picture) -> bytes:
        key = (picture.draw, picture.args)
        drawing = self._drawn.pop(key, None)
        if drawing is None or (drawing.done() and drawing.exception()):
            loop = asyncio.get_running_loop()
            drawing = loop.run_in_executor(self._thread, picture.draw, *picture.args)
        self._drawn[key] = drawing
        if len(self._drawn) > _KEPT_PICTURES:
            self._drawn.popitem(last=False)
        return await asyncio.shield(drawing)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
