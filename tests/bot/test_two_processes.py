"""Two `chabudai run` processes on two shards and one PostgreSQL, each of the three killed once."""

import asyncio
import sys
import time
from contextlib import AsyncExitStack, suppress

import pytest
from msgspec.structs import replace

from bot.client import Chabudai
from bot.config import StorageConfig
from bot.playground import StandIn
from bot.store.opening import open_for_reading
from bot.tables import queries
from tests.bot.playground.processes import PATIENCE_SECONDS, chabudai
from tests.cogs.records.support import holders_of
from tests.harness.club import control
from tests.harness.outsiders import STORAGE_REFUSAL, WAIT, Outsiders
from tests.harness.postgres import PASSWORD, eventually
from tests.harness.setup import config_for_tests

PEOPLE = {"tanen": 3, "mahjong": 3, "majoris": 2}
NOTICED_SECONDS = 3
"""A shorter loss is given back without moving the deadline that is shown."""
CONFIG = """
[discord]
api_url = "{discord.api_url}"
gateway_url = "{discord.gateway_url}"
shard_count = 2
shard_ids = [{shard_id}]
[storage]
url = "{url}"
[play]
cpu_pace = 0
cpu_workers = 0
[limits]
clicks_per_second = 1000
"""


class Processes:
    def __init__(self, stack, discord, folder, url):
        self._stack, self._discord, self._folder, self._url = stack, discord, folder, url
        self.running, self.logs = {}, []

    async def start(self, shard_id):
        discord, config = self._discord, self._folder / f"shard{shard_id}.toml"
        config.write_text(CONFIG.format(discord=discord, shard_id=shard_id, url=self._url))
        command = chabudai(
            "run",
            "--config",
            str(config),
            program=(sys.executable, "-m", "tests.harness.unguarded"),
            DISCORD_TOKEN=discord.token,
        )
        self.running[shard_id] = command = await self._stack.enter_async_context(command)
        self._stack.push_async_callback(self._print_log, command)
        await command.first_line()
        await discord.until(lambda: shard_id in discord.gateway.connected_shards, PATIENCE_SECONDS)

    @staticmethod
    async def _print_log(command):
        with suppress(ProcessLookupError):
            command.process.kill()
        print((await command.finish())[1])

    async def kill(self, shard_id):
        command, discord = self.running.pop(shard_id), self._discord
        command.process.kill()
        self.logs.append((await command.finish())[1])
        await discord.until(lambda: shard_id not in discord.gateway.connected_shards, WAIT)

    async def stop(self):
        for status, log in await asyncio.gather(*(bot.stop() for bot in self.running.values())):
            assert status == 0
            self.logs.append(log)


@pytest.fixture
async def world(postgres, tmp_path):
    storage = StorageConfig(url=postgres.new_database())
    async with AsyncExitStack() as stack:
        discord = await stack.enter_async_context(StandIn(answer_seconds=WAIT))
        database = await open_for_reading(storage)
        stack.push_async_callback(database.close)
        reader = Chabudai(replace(config_for_tests(tmp_path), storage=storage), database, None)
        stack.push_async_callback(reader.stop_tables)
        await reader.load_cogs()
        yield discord, reader, Processes(stack, discord, tmp_path, storage.url)


async def in_full_swing(groups):
    """Sets every table playing, and returns once moves are coming in."""
    before = sum(len(group.confirmed) for group in groups)
    playing = asyncio.gather(*(group.play(2) for group in groups))
    await eventually(lambda: playing.done() or sum(len(g.confirmed) for g in groups) > before + 1)
    return playing


async def assert_lost_time_is_given_back(idle, since):
    await idle.until(lambda match: all(timer.started > since for timer in match.table.timers))


async def test_nothing_is_lost_when_each_process_and_the_database_is_killed(world, postgres):
    discord, reader, processes = world
    near, far = discord.add_guild("on shard 0"), discord.add_guild("on shard 1")
    groups = [
        Outsiders(discord, reader, guild, game, count)
        for guild in (near, far)
        for game, count in PEOPLE.items()
    ]
    idle = Outsiders(discord, reader, far, "majoris", 1)
    await asyncio.gather(processes.start(0), processes.start(1))
    await discord.wait_for_bot(PATIENCE_SECONDS)
    await asyncio.gather(*(group.open() for group in (*groups, idle)))

    # Shard 0 goes on taking the moves of shard 1's tables.
    playing = await in_full_swing(groups)
    await processes.kill(1)
    since = time.time()
    await asyncio.sleep(NOTICED_SECONDS)
    await processes.start(1)
    await playing
    await assert_lost_time_is_given_back(idle, since)

    playing = await in_full_swing(groups)
    await processes.kill(0)
    playing.cancel()
    with suppress(asyncio.CancelledError):
        await playing
    since = time.time()
    await asyncio.sleep(NOTICED_SECONDS)
    await processes.start(0)
    await assert_lost_time_is_given_back(idle, since)

    playing = await in_full_swing(groups)
    await asyncio.to_thread(postgres.stop)
    try:
        (loner,) = idle.people
        refused = await loner.slash(loner.dm, "hand")
        assert STORAGE_REFUSAL in (await refused.reply(WAIT)).text
        await asyncio.sleep(NOTICED_SECONDS)
    finally:
        since = time.time()
        await asyncio.to_thread(postgres.start)
    await playing
    await assert_lost_time_is_given_back(idle, since)

    tanen, mahjong, majoris = groups[3:]
    tanen.is_hurried = True
    await asyncio.gather(tanen.play(1000), *(g.play(1) for g in groups if g is not tanen))
    await asyncio.gather(*(group.assert_nothing_is_lost() for group in (*groups, idle)))
    for group in groups:
        # Deals are random, and a CPU can win a one-hand match before that many moves.
        assert len(group.confirmed) >= 5 or (await group.match()).outcome, group.game
    assert tanen.said and (await tanen.match()).table.status == "finished"

    await asyncio.gather(rematch(tanen), hand_and_leave(majoris), forget(mahjong))
    await processes.stop()
    for log in processes.logs:
        assert not any(sign in log for sign in ("Traceback", "ERROR", PASSWORD)), log


async def rematch(group):
    for person in group.people:
        panel = await group.discord.until(lambda p=person: p.find(p.dm, "Rematch"), WAIT)
        await (await person.click(panel, control(panel, "rematch"))).reply(WAIT)
    (listing,) = await queries.tables_of(group.bot.services.database, person.id)
    group.table_id, group.confirmed, group.said = listing.id, [], []
    await group.play(1000)
    assert group.said and (await group.match()).table.status == "finished"
    assert group.confirmed == [entry for entry in await group.log() if entry.cause == "player"]


async def hand_and_leave(group):
    person, other = group.people
    old = group.panel(person)
    new = await (await person.slash(person.dm, "hand")).reply(WAIT)
    await group.discord.until(lambda: old.deleted, WAIT)
    assert group.panel(person) is new
    question = await (await person.slash(person.dm, "leave")).reply(WAIT)
    await person.press(question, control(question, "leave"))
    await group.discord.until(lambda: other.find(group.channel, f"{person.name} left"), WAIT)
    await group.play(2)


async def forget(group):
    person = group.people.pop()
    question = await (await person.slash(person.dm, "forget-me")).reply(WAIT)
    await person.press(question, f"forget:{person.id}")
    await group.discord.until(lambda: "is deleted" in question.text, WAIT)
    await group.discord.until(lambda: "Anonymous" in group.panel(group.people[0]).text, WAIT)
    await group.play(2)
    assert await holders_of(group.bot.services.database, person.id, person.dm.id) == set()
