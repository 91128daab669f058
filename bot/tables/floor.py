"""All the live tables of this process. Recovery after a crash is just `resume`."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Coroutine, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any
from weakref import WeakValueDictionary

from bot.refusals import RefusedError
from bot.services import Services
from bot.sharding import DM_SHARD
from bot.store import tables
from bot.store.database import StorageError
from bot.tables.delivery.surface import Surface, Write
from bot.tables.match import Match
from bot.tables.model import Table
from bot.tables.news import Failed, Focused, Rewritten
from bot.tables.peers import Peers
from bot.tables.room import Room
from bot.ui.screen import Screen
from bot.ui.text import LANGUAGES, SHARED
from bot.wire import errors

_RETRY_SECONDS = 2.0
# Discord replays what a shorter drop made us miss, in time for it to be answered.
_HARMLESS_DROP_SECONDS = 2.0


class Floor:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.rooms: dict[str, Room] = {}
        self._by_channel: defaultdict[int, set[Room]] = defaultdict(set)
        self._offline = dict.fromkeys((DM_SHARD, *services.host.sharding.ids), float("-inf"))
        """When each shard that is down went down. Every table is played through DMs too."""
        self._peers = Peers(services, self)
        self._refreshing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._retiring: set[str] = set()
        self._doubted: set[str] = set()
        services.host.watchers.append(self)

    def in_channel(self, channel_id: int) -> list[Room]:
        return list(self._by_channel.get(channel_id, ()))

    def changed(self, match: Match) -> None:
        table = match.table
        room = self.rooms.get(table.id)
        if room is None and table.seq > 1:
            self._services.tasks.spawn(self.refresh(table.id))
        else:
            self._update(room or self._open(match, None), match)

    def doubted(self, table: Table) -> None:
        async def look_again() -> None:
            self._doubted.discard(table.id)
            await self.refresh(table.id)

        if self._services.host.sharding.owns(table.guild_id) and table.id not in self._doubted:
            self._doubted.add(table.id)
            self._later(look_again)

    def _later(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        clock, tasks = self._services.clock, self._services.tasks
        clock.call_at(clock.now() + _RETRY_SECONDS, lambda: tasks.spawn(work()))

    def _open(self, match: Match, places: dict[int, str] | None) -> Room:
        room = Room(self._services, match, places, lambda: not self._offline, self._done)
        self.rooms[match.table.id] = room
        return room

    def _update(self, room: Room, match: Match) -> None:
        for channel_id in filter(None, (match.table.channel_id, match.table.thread_id)):
            self._by_channel[channel_id].add(room)
        room.update(match)

    def _remove(self, table_id: str) -> None:
        if room := self.rooms.pop(table_id, None):
            room.shut()
            for channel_id in (room.match.table.channel_id, room.match.table.thread_id):
                self._by_channel[channel_id].discard(room)
                if not self._by_channel[channel_id]:
                    del self._by_channel[channel_id]

    def _done(self, room: Room) -> None:
        table_id = room.match.table.id
        self._remove(table_id)
        self._retiring.add(table_id)
        self._services.tasks.spawn(self._retire(table_id))

    async def _retire(self, table_id: str) -> None:
        async with self._refresh_lock(table_id):
            # If this fails, the next start-up draws the last screens once more and retires it then.
            with suppress(StorageError):
                async with self._services.database.transaction() as transaction:
                    await tables.retire(transaction, table_id)
            self._retiring.discard(table_id)

    async def start(self) -> None:
        """Claim this process's shards, and take up its tables."""
        services = self._services
        await services.database.join(services.host.sharding, self._peers.hear, self._database_back)
        await self.resume(wake=False)
        self._peers.start()

    def _database_back(self) -> None:
        async def catch_up() -> None:
            try:
                await self.resume(wake=True)
            except StorageError:
                self._later(catch_up)

        self._services.host.trouble_at = self._services.clock.now()
        self._services.tasks.spawn(catch_up())

    async def resume(self, *, wake: bool) -> None:
        """Take up every live table of this process's servers."""
        services = self._services
        for listing in await tables.live(services.database):
            if services.host.sharding.owns(listing.guild_id):
                await self.refresh(listing.id, wake=wake)

    def _refresh_lock(self, table_id: str) -> asyncio.Lock:
        return self._refreshing.setdefault(table_id, asyncio.Lock())

    async def refresh(self, table_id: str, *, wake: bool = True) -> None:
        """Take up a table that an earlier run or another process wrote."""
        try:
            async with self._refresh_lock(table_id):
                match = await self._services.host.refresh(table_id)
                room = self.rooms.get(table_id) or await self._reopen(match)
                if room and wake:
                    self._update(room, match)
        except RefusedError:
            self._remove(table_id)
        except StorageError:
            self._later(lambda: self.refresh(table_id))

    async def _reopen(self, match: Match) -> Room | None:
        """None for a table whose last screens have been drawn."""
        services, table_id = self._services, match.table.id
        if table_id in self._retiring:
            return None
        if not match.table.is_open and not await tables.is_live(services.database, table_id):
            return None
        places = await tables.places(services.database, table_id)
        with services.host.guard(table_id):
            return self.rooms.get(table_id) or self._open(match, places)

    async def refresh_known(self, table_ids: Iterable[str]) -> None:
        for table_id in table_ids:
            if table_id in self.rooms:
                await self.refresh(table_id)

    async def rewritten(self, table_ids: Sequence[str]) -> None:
        """Have every process read again these tables, which were edited outside the host."""
        await self.refresh_known(table_ids)
        await self._peers.tell(Rewritten(tuple(table_ids)))

    def paused(self, table_id: str) -> None:
        room = self.rooms.get(table_id)
        self._remove(table_id)
        self._services.tasks.spawn(self._report(table_id, room.channel_id if room else 0))

    async def _report(self, table_id: str, channel_id: int) -> None:
        services = self._services
        # The table's own language may be part of what cannot be read.
        lines = [SHARED[language]("table.paused", table=table_id) for language in LANGUAGES]
        with suppress(StorageError, *errors.REQUEST_ERRORS):
            listing = await tables.find(services.database, table_id)
            if listing is not None and not services.host.sharding.owns(listing.guild_id):
                # The pause is the owner's to keep, since it is the owner's restart that ends it.
                services.host.paused.discard(table_id)
                await self._peers.tell(Failed(listing.guild_id, table_id))
            elif listing is not None:
                await services.budget.take()
                screen = Screen(content="\n".join(lines))
                await services.api.send(channel_id or listing.channel_id, screen, f"{table_id}-p")

    def is_up(self, shard_id: int) -> bool:
        return shard_id not in self._offline

    def shard_down(self, shard_id: int) -> None:
        if shard_id not in self._offline:
            self._offline[shard_id] = self._services.clock.now()
            self._wake_all()

    def shard_up(self, shard_id: int) -> None:
        now = self._services.clock.now()
        if now - self._offline.pop(shard_id, now) > _HARMLESS_DROP_SECONDS:
            self._services.host.trouble_at = now
        self._wake_all()

    def _wake_all(self) -> None:
        for room in list(self.rooms.values()):
            self._update(room, room.match)

    @contextmanager
    def answering(self, surface: Surface | None) -> Iterator[Write]:
        """Wraps an interaction's answer that draws a surface, so that no edit repeats it."""
        if surface is None:
            yield Write()
            return
        try:
            with surface.writing() as write:
                yield write
        finally:
            surface.poke()

    async def share_focus(self, match: Match, user_id: int, *, is_drawn: bool = False) -> None:
        """Have a player's panels follow their focus, in whichever process draws them."""
        services, table = self._services, match.table
        if room := self.rooms.get(table.id):
            room.poke_panels(user_id)
        elif not services.host.sharding.owns(table.guild_id):
            focus = services.focuses.get(table.id, user_id)
            news = Focused(table.guild_id, table.id, user_id, focus, table.seq, is_drawn)
            await self._peers.tell(news)
        elif not table.is_open:
            services.focuses.drop(table.id, user_id)

    def close(self) -> None:
        self._peers.stop()
        for table_id in list(self.rooms):
            self._remove(table_id)
