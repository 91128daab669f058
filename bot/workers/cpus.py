"""Runs CPUs and solvers in worker processes, so that no table waits for another's thought."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import TypeVar

from pebble import ProcessExpired, ProcessPool

from bot.workers import SPAWN, prepare_worker

log = logging.getLogger(__name__)

T = TypeVar("T")

# Far above what any CPU needs, and enough for a new worker to start on a busy machine.
OVERRUN_SECONDS = 15.0
# A pool that gives up never answers what was put in its queue at that moment.
_LOST_SECONDS = 300.0


class CpuError(Exception):
    """The work raised, overran or lost its worker. It has been logged."""


@contextmanager
def _as_cpu_error() -> Iterator[None]:
    try:
        yield
    except (TimeoutError, ProcessExpired, BrokenProcessPool) as error:
        log.warning("A CPU worker overran or died, and was replaced")
        raise CpuError from error
    except Exception as error:
        log.exception("A CPU failed")
        raise CpuError from error


class CpuPool:
    def __init__(self, size: int) -> None:
        self._size = size
        self._pool: ProcessPool | None = None
        self._spare_work = asyncio.Semaphore(size or 1)

    async def run(self, work: Callable[..., T], *args: object) -> T:
        """Call a picklable function on picklable arguments. Raises CpuError."""
        if not self._size:
            return await self.run_here(work, *args)
        # A pool gives up if a worker is killed while none has work.
        if self._pool is None or not self._pool.active:
            self.close()
            self._pool = ProcessPool(self._size, initializer=prepare_worker, context=SPAWN)
        with _as_cpu_error():
            result = asyncio.wrap_future(self._pool.submit(work, OVERRUN_SECONDS, *args))
            return await asyncio.wait_for(result, _LOST_SECONDS)

    async def run_when_free(self, work: Callable[..., T], *args: object) -> T:
        """Like `run`, for work that no table is waiting for. Turns overtake a queue of it."""
        async with self._spare_work:
            return await self.run(work, *args)

    async def run_here(self, work: Callable[..., T], *args: object) -> T:
        """Like `run`, for work that costs less than the trip to a worker."""
        with _as_cpu_error():
            return work(*args)

    def close(self) -> None:
        if self._pool is not None:
            self._pool.stop()  # type: ignore[no-untyped-call]
            self._pool.join()
