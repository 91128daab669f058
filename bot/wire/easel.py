"""Draws pictures off the event loop, and keeps the latest ones.

A thread does for a quiet bot. But Pillow gives up the interpreter lock at every paste, and a busy
event loop is slow to give it back, so once pictures queue up a process takes over.
"""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Hashable
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from bot.ui.screen import Picture
from bot.workers import process_pool

log = logging.getLogger(__name__)

_KEPT_PICTURES = 256
_QUEUE_THAT_NEEDS_A_PROCESS = 4


class Easel:
    def __init__(self, *, may_use_process: bool = False) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="easel")
        self._queued = 0
        self._may_use_process = may_use_process
        self._process: ProcessPoolExecutor | None = None
        self._first_try: Future[bytes] | None = None
        self._drawn: OrderedDict[Hashable, asyncio.Task[bytes]] = OrderedDict()

    async def png(self, picture: Picture) -> bytes:
        key = (picture.draw, picture.args)
        drawing = self._drawn.pop(key, None) or asyncio.create_task(self._draw(picture))
        self._drawn[key] = drawing
        if len(self._drawn) > _KEPT_PICTURES:
            self._drawn.popitem(last=False)
        return await asyncio.shield(drawing)

    async def _draw(self, picture: Picture) -> bytes:
        loop = asyncio.get_running_loop()
        if (process := self._process_for(picture)) is not None:
            try:
                return await loop.run_in_executor(process, picture.draw, *picture.args)
            except BrokenProcessPool:
                if process is self._process:
                    log.warning("The process that draws pictures died")
                    self._stop_process()
        self._queued += 1
        try:
            return await loop.run_in_executor(self._thread, picture.draw, *picture.args)
        finally:
            self._queued -= 1

    def _process_for(self, picture: Picture) -> ProcessPoolExecutor | None:
        """None until the process has drawn one picture, so that nobody waits for it to start."""
        if self._first_try is not None:
            return self._process if self._first_try.done() else None
        if self._may_use_process and self._queued >= _QUEUE_THAT_NEEDS_A_PROCESS:
            self._process = process_pool(1, niceness=0)
            self._first_try = self._process.submit(picture.draw, *picture.args)
        return None

    def _stop_process(self) -> None:
        if self._process is not None:
            self._process.shutdown(wait=False, cancel_futures=True)
        self._process = self._first_try = None

    def close(self) -> None:
        self._may_use_process = False
        self._stop_process()
        self._thread.shutdown(wait=False, cancel_futures=True)
