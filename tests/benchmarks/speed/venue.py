"""What the parts of the benchmark share: a running bot, a measured window, and a figure."""

import asyncio
import gc
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from bot.playground import Faults, StandIn
from bot.playground.faults import Traffic
from tests.benchmarks.crowd.party import Crowd
from tests.benchmarks.crowd.process import BotProcess

GAMES = ("tanen", "mahjong", "majoris")
UNLIMITED = {"requests_per_second": 20_000}


class Figure(NamedTuple):
    name: str
    value: float
    unit: str = ""
    most: float | None = None
    least: float | None = None

    @property
    def is_met(self):
        """None where there is no target."""
        if self.most is not None:
            return self.value <= self.most
        return None if self.least is None else self.value >= self.least


class Venue(NamedTuple):
    discord: StandIn
    crowd: Crowd
    bot: BotProcess


@asynccontextmanager
async def venue(*, enforce_limits=False, **settings):
    """A stand-in, an empty crowd, and a bot that is not yet launched and may log no error."""
    faults = Faults(enforce_limits=enforce_limits)
    with tempfile.TemporaryDirectory() as folder:
        async with (
            StandIn(faults=faults, history=20, keep_files=False) as discord,
            Crowd(discord) as crowd,
        ):
            bot = BotProcess(discord, Path(folder).resolve(), **settings)
            try:
                yield Venue(discord, crowd, bot)
            finally:
                await bot.kill()
            if errors := bot.errors():
                raise RuntimeError(f"the bot logged errors: {errors[:5]}")


async def wait_for(condition, seconds=300):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.25)


async def skip_the_free_page(place, party):
    """Start's token edits a match's first page of moves for nothing, which would flatter."""
    await wait_for(lambda: party.is_playing)
    place.discord.age_tokens(only_in=party.channel)


class Window(NamedTuple):
    start: float
    end: float
    traffic: Traffic
    cpu_seconds: float
    worker_cpu_seconds: float

    @property
    def seconds(self):
        return self.end - self.start

    def holds(self, entry):
        return self.start <= entry.at < self.end


async def watch(place, seconds):
    """Measure for a while, with no collection in this process to be mistaken for the bot's."""
    gc.disable()
    try:
        place.discord.reset_traffic()
        bot, start, traffic = place.bot, time.time(), place.discord.traffic
        own, workers = bot.cpu_seconds(), bot.worker_cpu_seconds()
        await asyncio.sleep(seconds)
        place.discord.reset_traffic()
        own, workers = bot.cpu_seconds() - own, bot.worker_cpu_seconds() - workers
        return Window(start, time.time(), traffic, own, workers)
    finally:
        gc.enable()


def percentile(values, share):
    ordered = sorted(values)
    return ordered[min(int(share * len(ordered)), len(ordered) - 1)]


def answer_ms(window, share):
    """A press that was never answered counts as the slowest."""
    traffic = window.traffic
    return 1000 * percentile([*traffic.answer_seconds, *[3.0] * traffic.unanswered], share)
