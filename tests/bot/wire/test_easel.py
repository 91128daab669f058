import asyncio
import itertools
import os

import psutil

from bot.ui.screen import Picture
from bot.wire.easel import Easel
from tests.bot.wire.drawing import own_pid

_numbers = itertools.count()


async def drawers(easel, count):
    """The processes that drew a burst of new pictures. Each "picture" is its drawer's id."""
    pictures = [Picture("", own_pid, (next(_numbers),)) for _ in range(count)]
    return set(map(int, await asyncio.gather(*map(easel.png, pictures))))


async def test_a_process_takes_over_when_pictures_queue_and_its_death_loses_none():
    easel, here = Easel(may_use_process=True), {os.getpid()}
    assert await drawers(easel, 2) == here
    assert easel._process is None
    async with asyncio.timeout(60):
        while (elsewhere := await drawers(easel, 8)) == here:
            await asyncio.sleep(0.05)
    psutil.Process(elsewhere.pop()).kill()
    assert await drawers(easel, 2) == here
    easel.close()
