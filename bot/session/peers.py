"""This process's dealings with the others, when the shards are split among several.

Every DM reaches shard 0, whose process stores the move and answers. The process that has the
table's server does all the rest, so it must hear of the move, of the answer, and of any time in
which nobody was listening to DMs.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from contextvars import ContextVar
from typing import Any
from weakref import WeakValueDictionary

import msgspec

from bot.config.sharding import DM_SHARD
from bot.session.core import Core
from bot.store.database import StorageError, Transaction, as_json
from bot.tables import queries
from bot.tables.model import Table
from bot.timing.jobs import Job

log = logging.getLogger(__name__)

_BEAT_SECONDS, _SILENCE_SECONDS = 1.0, 2.5

asker: ContextVar[int] = ContextVar("asker", default=0)
"""The user whose press or typed line the current task is handling."""


class News(msgspec.Struct, frozen=True, tag=True):
    def encoded(self) -> str:
        return as_json(self)


class Used(News, frozen=True):
    """Somebody has done something at a table, which the sender then saw at this `seq`."""

    guild_id: int
    table_id: str
    user_id: int
    seq: int
    answer: str = ""
    """In its front end's own JSON. Empty while they are still to be answered."""


class Failed(News, frozen=True):
    """The table's rules or data raised."""

    guild_id: int
    table_id: str


class Rewritten(News, frozen=True):
    """These tables, or their server's words, were edited outside the write path."""

    table_ids: tuple[str, ...]


class DmsHeard(News, frozen=True):
    """The heartbeat of the process that has shard 0, while that shard is connected."""

    trouble_at: float
    """When it last could not take moves."""


_decode = msgspec.json.Decoder(Used | Failed | Rewritten | DmsHeard).decode


class Peers:
    def __init__(
        self, core: Core, reread: Callable[[Iterable[str]], Coroutine[Any, Any, None]]
    ) -> None:
        self._core, self._reread = core, reread
        self.on_use: list[Callable[[Used], Awaitable[None]]] = []
        """Each table's news is given to these in turn."""
        is_speaker = DM_SHARD in core.sharding.ids
        self.job = Job(core.tasks, self._beat if is_speaker else self._note_silence)
        self._their_trouble_at = 0.0
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        core.writer.on_foreign_change.append(self._announce_change)
        if not core.sharding.is_alone:
            core.writer.on_pause.append(lambda id_: core.tasks.spawn(self._pass_on_pause(id_)))

    def start(self) -> None:
        if DM_SHARD not in self._core.sharding.ids:
            log.info("Clocks run only while the process with shard 0 is connected")
        elif not self._core.sharding.is_alone:
            self.job.wake()

    async def tell(self, news: News) -> None:
        """News may be lost with the database, after which everyone reads their tables again."""
        if not self._core.sharding.is_alone:
            with suppress(StorageError):
                async with self._core.database.transaction() as transaction:
                    await transaction.announce(news.encoded())

    async def _announce_change(self, transaction: Transaction, table: Table) -> None:
        await transaction.announce(Used(table.guild_id, table.id, asker.get(), table.seq).encoded())

    async def _pass_on_pause(self, table_id: str) -> None:
        """Leave a pause to the table's own process, whose restart ends it."""
        with suppress(StorageError):
            listing = await queries.find(self._core.database, table_id)
            if listing and not self._core.sharding.owns(listing.guild_id):
                self._core.writer.paused.discard(table_id)
                await self.tell(Failed(listing.guild_id, table_id))

    async def _beat(self) -> None:
        downtime = self._core.downtime
        # The others play time-outs on the strength of this.
        for check in downtime.checks:
            await check()
        if downtime.hears(DM_SHARD):
            await self.tell(DmsHeard(downtime.outages[-1][1] if downtime.outages else 0.0))
        self.job.wake_within(_BEAT_SECONDS)

    async def _note_silence(self) -> None:
        log.warning("Nothing is heard from the process with shard 0, so clocks are on hold")
        self._core.downtime.begin(DM_SHARD, self._core.clock.now() - _SILENCE_SECONDS)

    def hear(self, message: str) -> None:
        core = self._core
        try:
            news = _decode(message)
        except msgspec.DecodeError:
            log.warning("Another process sent news that this release cannot read")
            return
        if isinstance(news, DmsHeard):
            now = core.clock.now()
            self.job.wake_at(now + _SILENCE_SECONDS)
            if news.trouble_at != self._their_trouble_at:
                self._their_trouble_at = news.trouble_at
                core.downtime.add(now - _SILENCE_SECONDS, now)
            core.downtime.end(DM_SHARD)
        elif isinstance(news, Rewritten):
            core.tasks.spawn(self._reread(news.table_ids))
        elif core.sharding.owns(news.guild_id):
            core.tasks.spawn(self._take_in_turn(news))

    async def _take_in_turn(self, news: Used | Failed) -> None:
        async with self._queues.setdefault(news.table_id, asyncio.Lock()):
            if isinstance(news, Failed):
                cause = RuntimeError("it was raised in another process: see the log there")
                self._core.writer.pause(news.table_id, cause)
                return
            for follow in self.on_use:
                await follow(news)
