"""Runs CPUs and solvers in worker processes, so that no table waits for another's thought."""

import asyncio
import logging
import multiprocessing
import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from bot.workers import process_pool

log = logging.getLogger(__name__)

T = TypeVar("T")

# Far above what any CPU needs, and enough for a new worker to start on a busy machine.
OVERRUN_SECONDS = 15.0


class CpuError(Exception):
    """The work raised, overran or lost its worker. It has been logged."""


def _failure() -> CpuError:
    log.exception("A CPU failed")
    return CpuError()


class _Worker:
    """One process with a pool of its own, so that it can be replaced without harm to others."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._pid = 0

    async def run(self, work: Callable[..., T], *args: object) -> T:
        loop = asyncio.get_running_loop()
        if self._pool is None:
            self._pool = process_pool(1)
            self._pid = await loop.run_in_executor(self._pool, os.getpid)
        return await loop.run_in_executor(self._pool, work, *args)

    def stop(self) -> None:
        for child in multiprocessing.active_children():
            if child.pid == self._pid:
                child.kill()
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool, self._pid = None, 0


class CpuPool:
    def __init__(self, size: int) -> None:
        self._workers = [_Worker() for _ in range(size)]
        # Last in, first out: a second worker starts only when the first is busy.
        self._idle = list(self._workers)
        self._turns: deque[asyncio.Future[_Worker]] = deque()
        self._spare_work: deque[asyncio.Future[_Worker]] = deque()

    async def run(self, work: Callable[..., T], *args: object) -> T:
        """Call a picklable function on picklable arguments. Raises CpuError."""
        return await self._run(self._turns, work, args)

    async def run_when_free(self, work: Callable[..., T], *args: object) -> T:
        """Like `run`, for work that no table is waiting for. It goes behind all that is."""
        return await self._run(self._spare_work, work, args)

    async def _take(self, queue: deque[asyncio.Future[_Worker]]) -> _Worker:
        if self._idle:
            return self._idle.pop()
        turn: asyncio.Future[_Worker] = asyncio.get_running_loop().create_future()
        queue.append(turn)
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._hand_on(turn.result())
            raise

    def _hand_on(self, worker: _Worker) -> None:
        while queue := self._turns or self._spare_work:
            if not (turn := queue.popleft()).cancelled():
                turn.set_result(worker)
                return
        self._idle.append(worker)

    async def _run(
        self,
        queue: deque[asyncio.Future[_Worker]],
        work: Callable[..., T],
        args: tuple[object, ...],
    ) -> T:
        if not self._workers:
            return await self.run_here(work, *args)
        worker = await self._take(queue)
        try:
            async with asyncio.timeout(OVERRUN_SECONDS):
                return await worker.run(work, *args)
        except (TimeoutError, BrokenProcessPool) as error:
            log.warning("A CPU worker overran or died, and was replaced")
            worker.stop()
            raise CpuError from error
        except Exception as error:
            raise _failure() from error
        finally:
            self._hand_on(worker)

    async def run_here(self, work: Callable[..., T], *args: object) -> T:
        """Like `run`, for work that costs less than the trip to a worker."""
        try:
            return work(*args)
        except Exception as error:
            raise _failure() from error

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()
