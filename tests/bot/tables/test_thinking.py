import os
import time

import psutil
import pytest

from bot.tables import thinking
from bot.tables.thinking import Thinkers, ThinkingError


@pytest.fixture
def thinkers():
    pool = Thinkers(1)
    yield pool
    pool.close()


async def test_a_worker_that_overruns_is_killed_and_replaced(thinkers, monkeypatch):
    first = await thinkers.run(os.getpid)
    assert first != os.getpid()
    worker = psutil.Process(first)
    with monkeypatch.context() as patched, pytest.raises(ThinkingError):
        patched.setattr(thinking, "OVERRUN_SECONDS", 0.01)
        await thinkers.run(time.sleep, 600)
    assert await thinkers.run(os.getpid) != first
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE


async def test_a_worker_that_dies_is_replaced(thinkers):
    with pytest.raises(ThinkingError):
        await thinkers.run(os._exit, 1)
    assert await thinkers.run(abs, -3) == 3
