"""Worker processes for CPU-heavy work. Every worker imports this, so it stays light."""

import multiprocessing
import os
import signal
import sys
import threading

SPAWN = multiprocessing.get_context("spawn")
_NICENESS = 10


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def prepare_worker() -> None:
    """A worker leaves Ctrl-C to its parent, yields the CPU to it, and dies with it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    # This waits on a pipe that the system closes however the parent ends.
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
