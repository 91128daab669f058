"""All the live tables of this process. Recovery after a crash is just `resume`."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Coroutine, Iterable, Sequence
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from bot.live.panels import answer_with
from bot.live.peers import Peers
from bot.live.table import LiveTable
from bot.refusals import RefusedError
from bot.services import Services
from bot.sharding import DM_SHARD
from bot.store.database import StorageError
from bot.tables import play, queries
from bot.tables.match import Match
from bot.tables.model import Table
from bot.tables.screens import panel_screen
from bot.ui.screen import Screen
from bot.ui.text import LANGUAGES, SHARED
from bot.wire import errors
from bot.wire.call import Call

_RETRY_SECONDS = 2.0
# Discord replays what a shorter drop made us miss, in time for it to be answered.
_HARMLESS_DROP_SECONDS = 2.0


class LiveTables:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.tables: dict[str, LiveTable] = {}
        self._by_channel: defaultdict[int, set[LiveTable]] = defaultdict(set)
        self._offline = dict.fromkeys((DM_SHARD, *services.writer.sharding.ids), float("-inf"))
        """When each shard that is down went down. Every table is played through DMs too."""
        self._peers = Peers(services, self)
        self._refreshing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._retiring: set[str] = set()
        self._doubted: set[str] = set()
        services.writer.watchers.append(self)

    def in_channel(self, channel_id: int) -> list[LiveTable]:
        return list(self._by_channel.get(channel_id, ()))

    def changed(self, match: Match) -> None:
        table = match.table
        live = self.tables.get(table.id)
        if live is None and table.seq > 1:
            self._services.tasks.spawn(self.refresh(table.id))
        else:
            self._update(live or self._open(match, None), match)

    def doubted(self, table: Table) -> None:
        async def look_again() -> None:
            self._doubted.discard(table.id)
            await self.refresh(table.id)

        if self._peers.is_ours(table.guild_id) and table.id not in self._doubted:
            self._doubted.add(table.id)
            self._later(look_again)

    def _later(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        clock, tasks = self._services.clock, self._services.tasks
        clock.call_at(clock.now() + _RETRY_SECONDS, lambda: tasks.spawn(work()))

    def _open(self, match: Match, places: dict[int, str] | None) -> LiveTable:
        live = LiveTable(self._services, match, places, lambda: not self._offline, self._done)
        self.tables[match.table.id] = live
        return live

    def _update(self, live: LiveTable, match: Match) -> None:
        for channel_id in filter(None, (match.table.channel_id, match.table.thread_id)):
            self._by_channel[channel_id].add(live)
        live.update(match)

    def _remove(self, table_id: str) -> None:
        if live := self.tables.pop(table_id, None):
            live.shut()
            for channel_id in (live.match.table.channel_id, live.match.table.thread_id):
                self._by_channel[channel_id].discard(live)
                if not self._by_channel[channel_id]:
                    del self._by_channel[channel_id]

    def _done(self, live: LiveTable) -> None:
        table_id = live.match.table.id
        self._remove(table_id)
        self._retiring.add(table_id)
        self._services.tasks.spawn(self._retire(table_id))

    async def _retire(self, table_id: str) -> None:
        async with self._refresh_lock(table_id):
            # If this fails, the next start-up draws the last screens once more and retires it then.
            with suppress(StorageError):
                async with self._services.database.transaction() as transaction:
                    await queries.retire(transaction, table_id)
            self._retiring.discard(table_id)

    async def start(self) -> None:
        """Claim this process's shards, and take up its tables."""
        await self._peers.join(self._database_back)
        await self.resume(wake=False)
        self._peers.start()

    def _database_back(self) -> None:
        async def catch_up() -> None:
            try:
                await self.resume(wake=True)
            except StorageError:
                self._later(catch_up)

        self._services.writer.trouble_at = self._services.clock.now()
        self._services.tasks.spawn(catch_up())

    async def resume(self, *, wake: bool) -> None:
        """Take up every live table of this process's servers."""
        services = self._services
        for listing in await queries.live(services.database):
            if self._peers.is_ours(listing.guild_id):
                await self.refresh(listing.id, wake=wake)

    def _refresh_lock(self, table_id: str) -> asyncio.Lock:
        return self._refreshing.setdefault(table_id, asyncio.Lock())

    async def refresh(self, table_id: str, *, wake: bool = True) -> None:
        """Take up a table that an earlier run or another process wrote."""
        try:
            async with self._refresh_lock(table_id):
                match = await self._services.writer.refresh(table_id)
                live = self.tables.get(table_id) or await self._reopen(match)
                if live and wake:
                    self._update(live, match)
        except RefusedError:
            self._remove(table_id)
        except StorageError:
            self._later(lambda: self.refresh(table_id))

    async def _reopen(self, match: Match) -> LiveTable | None:
        """None for a table whose last screens have been drawn."""
        services, table_id = self._services, match.table.id
        if table_id in self._retiring:
            return None
        if not match.table.is_open and not await queries.is_live(services.database, table_id):
            return None
        places = await queries.places(services.database, table_id)
        with services.writer.guard(table_id):
            return self.tables.get(table_id) or self._open(match, places)

    async def refresh_known(self, table_ids: Iterable[str]) -> None:
        for table_id in table_ids:
            if table_id in self.tables:
                await self.refresh(table_id)

    async def rewritten(self, table_ids: Sequence[str]) -> None:
        """Have every process read again these tables, which were edited outside the writer."""
        await self.refresh_known(table_ids)
        await self._peers.tell_rewritten(table_ids)

    def paused(self, table_id: str) -> None:
        live = self.tables.get(table_id)
        self._remove(table_id)
        self._services.tasks.spawn(self._report(table_id, live.channel_id if live else 0))

    async def _report(self, table_id: str, channel_id: int) -> None:
        services = self._services
        # The table's own language may be part of what cannot be read.
        lines = [SHARED[language]("table.paused", table=table_id) for language in LANGUAGES]
        with suppress(StorageError, *errors.REQUEST_ERRORS):
            listing = await queries.find(services.database, table_id)
            if listing is not None and not await self._peers.pass_on_pause(listing):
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
            self._services.writer.trouble_at = now
        self._wake_all()

    def _wake_all(self) -> None:
        for live in list(self.tables.values()):
            self._update(live, live.match)

    async def answer_with_panel(self, call: Call, match: Match) -> None:
        """Have the caller's panel draw itself as the answer to their press or command."""
        table, user_id, in_dm = match.table, call.user_id, not call.guild_id
        live = self.tables.get(table.id)
        if panel := live and live.panel(user_id, in_dm=in_dm):
            await panel.answer(call, match)
            await self.update_panels(match, user_id)
            return
        # No panel of this table lives here, so nothing here can write over the answer.
        services, seat = self._services, play.seat_of(match, user_id)
        state = services.panel_states.get(table.id, user_id)
        with services.writer.guard(table.id):
            screen = panel_screen(services.presenters[table.game], match, seat, state, in_dm=in_dm)
        drawn_at = state.at
        is_drawn = await answer_with(call, screen, state) and state.at == drawn_at
        await self.update_panels(match, user_id, is_drawn=is_drawn)

    async def update_panels(
        self, match: Match, user_id: int, *, is_drawn: bool = False, repost: bool = False
    ) -> None:
        """Have a player's panels follow their `PanelState`. `repost` asks for a new one by DM."""
        table = match.table
        if live := self.tables.get(table.id):
            live.mark_panels_stale(user_id, repost=repost)
        elif not self._peers.is_ours(table.guild_id):
            await self._peers.tell_panel_used(table, user_id, is_drawn=is_drawn, repost=repost)
        elif not table.is_open:
            self._services.panel_states.drop(table.id, user_id)

    def close(self) -> None:
        self._peers.stop()
        for table_id in list(self.tables):
            self._remove(table_id)
