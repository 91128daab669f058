import os
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest

from bot.workers import SPAWN, prepare_worker

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

PARENT = """
import os, time
from concurrent.futures import ProcessPoolExecutor
from bot.workers import SPAWN, prepare_worker
pool = ProcessPoolExecutor(1, SPAWN, prepare_worker)
print(pool.submit(os.getpid).result(), flush=True)
pool.submit(time.sleep, 90).result()
"""


def test_a_worker_yields_the_cpu_and_survives_ctrl_c():
    with ProcessPoolExecutor(1, SPAWN, prepare_worker) as pool:
        worker = pool.submit(os.getpid).result()
        assert pool.submit(os.nice, 0).result() == min(19, os.nice(0) + 10)
        pool.submit(signal.raise_signal, signal.SIGINT).result()
        assert pool.submit(os.getpid).result() == worker


def test_a_busy_worker_exits_when_its_parent_is_killed():
    parent = subprocess.Popen(
        [sys.executable, "-c", PARENT], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    worker = int(parent.stdout.readline())
    parent.kill()
    try:
        # The worker shares the pipe, which therefore ends only when it has exited too.
        assert parent.communicate(timeout=30)[0] == b""
    except subprocess.TimeoutExpired:
        os.kill(worker, signal.SIGKILL)
        raise
