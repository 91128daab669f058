"""Worker processes for CPU-heavy work. Every worker imports this, so it stays light."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor

_NICENESS = 10


def process_pool(size: int, *, niceness: int = _NICENESS) -> ProcessPoolExecutor:
    """Workers that leave Ctrl-C to their parent, yield the CPU to it, and die with it."""
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(size, context, _prepare_worker, (niceness,))


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _prepare_worker(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    # This waits on a pipe that the system closes however the parent ends.
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
