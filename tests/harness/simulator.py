"""The real bot under simcord. Its API changes often, so no other module touches it."""

import asyncio
from contextlib import asynccontextmanager

import simcord

from bot.client import Chabudai
from bot.store.opening import open_database
from engine.words.referee import open_referee
from tests.harness.clock import ManualClock
from tests.harness.setup import config_for_tests, repeatable, unfinished_work


def text_of(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
        parts += [part for field in embed.fields for part in (field.name, field.value)]
    return "\n".join(filter(None, parts))


def control_of(message, verb):
    ids = [child.custom_id for row in message.components for child in row.children]
    return next((found for found in ids if found.split(":")[3:4] == [verb]), None)


class Simulator:
    def __init__(self, env, config, clock):
        self._env, self._config, self._clock = env, config, clock
        guild = env.create_guild()
        self.channel = guild.create_text_channel("games")
        self.people = [guild.add_member(env.create_user(name)) for name in ("fox", "owl", "cat")]

    @property
    def bot(self):
        return self._env.bot

    async def _quiet(self):
        # simcord does not know the tasks that the manual clock's alarms start.
        while work := unfinished_work(self.bot):
            await asyncio.wait(work)
        await self._env.settle()

    async def wait(self, seconds=0):
        await self._clock.advance(seconds, self._quiet)

    async def _answered(self, action):
        result = await action
        await self.wait()
        assert result.acknowledged
        return result

    async def slash(self, person, name, **options):
        return await self._answered(person.slash(self.channel, name, **options))

    async def press(self, person, message, custom_id):
        actor = person if message.guild else person.user
        return await self._answered(actor.click(message, custom_id=custom_id))

    async def select(self, person, message, custom_id, values):
        actor = person if message.guild else person.user
        return await self._answered(actor.select(message, values, custom_id=custom_id))

    async def submit_in_dm(self, person, shown, values):
        return await self._answered(person.user.submit_modal(shown, values))

    async def type_in_dm(self, person, text):
        await person.send_dm(text)
        await self.wait()

    def posts(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    def panel(self, person):
        return [message for message in person.user.dm_channel.history() if message.embeds][-1]

    async def stop(self):
        await self.bot.stop_tables()
        await self.bot.services.database.close()
        self._clock.clear()

    async def restart(self, downtime):
        await self.stop()
        self._clock.time += downtime
        await self._env.restart_bot(await _new_bot(self._config, self._clock))
        await self.wait()


async def _new_bot(config, clock):
    return Chabudai(config, await open_database(config.storage), open_referee(), clock)


@asynccontextmanager
async def simulated(folder, seed=0):
    config, clock = config_for_tests(folder), ManualClock()
    with repeatable(seed):
        async with simcord.run(await _new_bot(config, clock), shard_count=1) as env:
            simulator = Simulator(env, config, clock)
            try:
                yield simulator
            finally:
                await simulator.stop()
