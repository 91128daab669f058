"""A Club whose two shards are run by two bots, which share nothing but PostgreSQL and the time."""

import asyncio
from contextlib import suppress

from msgspec.structs import replace

from bot.client import Chabudai
from bot.config import WebConfig
from bot.config.sharding import Sharding
from bot.session.peers import Rewritten
from bot.store.opening import open_database
from engine.words.referee import open_referee
from tests.harness.club import Club
from tests.harness.setup import unfinished_work

_MARKER = Rewritten(()).encoded()


class Process:
    """One shard's bot. While `backlog` is a list, what it hears is kept there instead."""

    def __init__(self, bot):
        self.bot = bot
        self.backlog = None
        self.heard = 0
        self.caught_up = asyncio.Event()
        self._hear, bot.sessions.peers.hear = bot.sessions.peers.hear, self.hear

    def hear(self, message):
        if message == _MARKER:
            self.caught_up.set()
        elif self.backlog is not None:
            self.backlog.append(message)
        else:
            self.heard += 1
            self._hear(message)

    def release(self):
        backlog, self.backlog = self.backlog, None
        for message in backlog:
            self.hear(message)

    async def close(self):
        await self.bot.close()
        self.connection.cancel()
        with suppress(asyncio.CancelledError):
            await self.connection
        await self.bot.services.database.close()


class Pair(Club):
    """`guild` is on shard 1, so every DM crosses over. `bot` is the one that has it."""

    def __init__(self, folder, url, *, sites=({}, {}), **options):
        """`sites` are the settings under [web] of each shard."""
        super().__init__(folder, storage={"url": url}, **options)
        self.guild = self.discord.add_guild("far")
        self.channel = self.guild.channel
        assert Sharding(2, (1,)).owns(self.guild.id)
        for person in self.people:
            person.join(self.guild, manager=person is self.fox)
        self.shards, self._sites = {}, sites
        self._onlooker = None

    @property
    def database(self):
        return self._onlooker

    async def start(self):
        self._onlooker = await open_database(self.config.storage)
        for shard_id in (1, 0):
            await self.start_shard(shard_id)

    async def stop(self):
        for shard_id in list(self.shards):
            await self.stop_shard(shard_id)
        await self._onlooker.close()

    async def start_shard(self, shard_id):
        shards = replace(self.config.discord, shard_count=2, shard_ids=(shard_id,))
        config = replace(self.config, discord=shards, web=WebConfig(**self._sites[shard_id]))
        bot = Chabudai(config, await open_database(config.storage), open_referee(), self.clock)
        process = Process(bot)
        await bot.login(self.discord.token)
        process.connection = asyncio.create_task(bot.connect())
        self.shards[shard_id] = process
        if shard_id == 1:
            self.bot = bot
        await self.discord.until(lambda: shard_id in self.discord.gateway.connected_shards, 60)
        await self.wait(1)

    async def stop_shard(self, shard_id):
        await self.shards.pop(shard_id).close()
        await self.discord.until(lambda: shard_id not in self.discord.gateway.connected_shards, 60)

    def _has_unread_events(self):
        sessions = {
            session.shard[0]: session for session in self.discord.gateway._sessions.values()
        }
        return any(
            shard_id not in process.bot.shards
            or process.bot.shards[shard_id]._parent.ws.sequence != sessions[shard_id].sequence
            for shard_id, process in self.shards.items()
        )

    def _work(self):
        return set().union(*(unfinished_work(process.bot) for process in self.shards.values()))

    async def _has_news(self):
        """Announcements arrive in the order of their commits, so a marker comes after all."""
        before = [process.heard for process in self.shards.values()]
        for process in self.shards.values():
            process.caught_up.clear()
        async with self._onlooker.transaction() as transaction:
            await transaction.announce(_MARKER)
        for process in self.shards.values():
            await process.caught_up.wait()
        return before != [process.heard for process in self.shards.values()]

    async def _quiet(self):
        async with asyncio.timeout(60):
            while (
                self._work() or self._has_unread_events() or await self._has_news() or self._work()
            ):
                await (asyncio.wait(work) if (work := self._work()) else asyncio.sleep(0.001))
