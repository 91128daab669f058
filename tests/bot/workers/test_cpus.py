import asyncio
import os
import time

import psutil
import pytest

from bot.workers import cpus as cpus_module
from bot.workers.cpus import CpuError, CpuPool


@pytest.fixture
def cpus():
    pool = CpuPool(1)
    yield pool
    pool.close()


async def test_a_worker_that_overruns_is_killed_and_replaced(cpus, monkeypatch):
    first = await cpus.run(os.getpid)
    assert first != os.getpid()
    worker = psutil.Process(first)
    with monkeypatch.context() as patched, pytest.raises(CpuError):
        patched.setattr(cpus_module, "OVERRUN_SECONDS", 0.01)
        await cpus.run(time.sleep, 600)
    assert await cpus.run(os.getpid) != first
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE


async def test_a_worker_that_dies_is_replaced(cpus):
    with pytest.raises(CpuError):
        await cpus.run(os._exit, 1)
    assert await cpus.run(abs, -3) == 3


async def test_turns_go_before_work_that_no_table_waits_for(cpus):
    done = []

    async def run(how, name):
        done.append(await how(str, name))

    hints = [run(cpus.run_when_free, f"hint {number}") for number in range(3)]
    await asyncio.gather(*hints, run(cpus.run, "turn"))
    assert done == ["hint 0", "turn", "hint 1", "hint 2"]


async def test_a_worker_that_is_killed_while_idle_is_replaced(cpus):
    worker = psutil.Process(await cpus.run(os.getpid))
    worker.kill()
    await asyncio.sleep(0.5)
    assert await cpus.run(abs, -3) == 3
