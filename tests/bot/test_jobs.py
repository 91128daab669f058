import asyncio

import pytest

from bot.store.database import StorageError
from bot.timing.jobs import Job, Tasks
from tests.harness.clock import ManualClock


@pytest.fixture
def tasks():
    return Tasks(ManualClock())


async def wait(tasks, seconds):
    async def settle():
        while tasks.running:
            await asyncio.wait(tasks.running)

    await tasks.clock.advance(seconds, settle)


async def test_wakings_during_a_run_cause_one_more(tasks):
    runs = []

    async def work():
        runs.append(len(runs))
        for _ in range(3 * (len(runs) == 1)):
            job.wake()
            await asyncio.sleep(0)

    job = Job(tasks, work)
    job.wake()
    await wait(tasks, 100)
    assert runs == [0, 1] and job.is_resting


async def test_a_job_runs_again_when_it_asks_to_until_it_is_stopped(tasks):
    start, runs = tasks.clock.now(), []

    async def work():
        runs.append(round(tasks.clock.now() - start))
        return tasks.clock.now() + 10

    job = Job(tasks, work)
    for seconds in (7, 5, 9):
        job.wake_within(seconds)
    await wait(tasks, 26)
    job.stop()
    job.wake()
    await wait(tasks, 100)
    assert runs == [5, 15, 25]


async def test_a_failed_run_is_repeated_and_no_waking_hurries_that(tasks, caplog):
    start, runs = tasks.clock.now(), []

    async def work():
        runs.append(round(tasks.clock.now() - start))
        if len(runs) < 4:
            raise StorageError("full")

    job = Job(tasks, work, retry_seconds=10)
    for _ in range(15):
        job.wake()
        await wait(tasks, 1)
    job.retry_now()
    await wait(tasks, 100)
    assert runs == [0, 10, 15, 25]
    assert caplog.text.count("Waiting: full") == 2
