"""Commits that are made at the same moment may share a disk write, but nothing else."""

import asyncio


def adding(*user_ids):
    query = "INSERT INTO people (user_id) VALUES ($1)"
    return [(query, (user_id,)) for user_id in user_ids]


async def test_each_commit_stands_or_falls_alone(database):
    unmatched = ("UPDATE people SET dm_channel_id = 1 WHERE user_id = $1", (99,))
    jobs = [adding(1, 2), [unmatched, *adding(3)], adding(4, 4), adding(5)]

    results = await asyncio.gather(*map(database.commit, jobs), return_exceptions=True)

    assert [results[0], results[1], results[3]] == [True, False, True]
    assert isinstance(results[2], Exception)
    assert sorted(row[0] for row in await database.fetch("SELECT user_id FROM people")) == [1, 2, 5]


async def test_a_caller_that_gives_up_harms_no_other(database):
    impatient, patient = (asyncio.create_task(database.commit(adding(n))) for n in (1, 2))
    await asyncio.sleep(0)
    impatient.cancel()
    assert await patient
    await asyncio.wait([impatient])
    assert await database.commit(adding(3))
