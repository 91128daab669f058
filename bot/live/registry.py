"""All the live tables of this process. Recovery after a crash is just `resume`."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Coroutine, Iterable, Sequence
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from bot.live.heartbeat import Heartbeat, beat_seconds
from bot.live.notices import public_channel, tell_by_dm, tell_channel
from bot.live.panel import answer_with
from bot.live.peers import Peers
from bot.live.sweeping import Sweeper
from bot.live.table import LiveTable
from bot.refusals import RefusedError
from bot.services import Services
from bot.sharding import DM_SHARD
from bot.store.database import StorageError
from bot.tables import play, queries
from bot.tables.downtime import QUIET, REQUESTS, STORAGE
from bot.tables.match import Match
from bot.tables.model import Table
from bot.tables.screens import panel_screen
from bot.tables.waiting import Wait, wait_of
from bot.ui.screen import Screen
from bot.ui.text import LANGUAGES, SHARED
from bot.wire.call import Call

_RETRY_SECONDS = 2.0


class LiveTables:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.tables: dict[str, LiveTable] = {}
        self._by_channel: defaultdict[int, set[LiveTable]] = defaultdict(set)
        self._downtime = services.writer.downtime
        self._heartbeat = Heartbeat(services, lambda: [t.match.table for t in self.tables.values()])
        self._sweeper = Sweeper(services, self.refresh)
        self._has_started = False
        self._begin_shards_down(None)
        self._peers = Peers(services, self)
        self._refreshing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._retiring: set[str] = set()
        self._doubted: set[str] = set()
        self.on_rewritten: list[Callable[[], None]] = []
        """Each is called after any process has edited the database outside the writer."""
        services.writer.watchers.append(self)
        self._downtime.on_change.append(self.replan)

    def _begin_shards_down(self, since: float | None) -> None:
        # Every table is played through DMs too.
        for shard_id in (DM_SHARD, *self._services.writer.sharding.ids):
            self._downtime.begin(shard_id, since)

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

    def _is_online(self) -> bool:
        return self._has_started and not self._downtime.is_on

    def _open(self, match: Match, places: dict[int, str] | None) -> LiveTable:
        live = LiveTable(self._services, match, places, self._is_online, self._done)
        self.tables[match.table.id] = live
        return live

    def _update(self, live: LiveTable, match: Match) -> None:
        for channel_id in filter(None, (match.table.channel_id, match.table.thread_id)):
            self._by_channel[channel_id].add(live)
        self._choose_thread(live, match.table)
        live.update(match)
        self._heartbeat.beat_within(beat_seconds(match.table))

    def _choose_thread(self, live: LiveTable, table: Table) -> None:
        """The first table in a channel plays there, among the chat. Later ones get a thread."""
        is_starting = table.status == "playing" and (
            table.seq == 1 or not live.match.table.has_started
        )
        if is_starting and table.can_thread and not table.unlisted and live.channel.is_undecided:
            live.channel.decide_on_thread(
                wanted=bool(table.night)
                or any(
                    other is not live and other.channel.takes_up_the_channel
                    for other in self.in_channel(table.channel_id)
                )
            )

    def _remove(self, table_id: str) -> None:
        if live := self.tables.pop(table_id, None):
            live.shut()
            for channel_id in (live.match.table.channel_id, live.match.table.thread_id):
                self._by_channel[channel_id].discard(live)
                if not self._by_channel[channel_id]:
                    del self._by_channel[channel_id]

    def _done(self, live: LiveTable) -> None:
        table = live.match.table
        self._remove(table.id)
        if wait := wait_of(table):
            self._services.writer.release(table.id)
            self._services.tasks.spawn(self._store_away(table, wait))
        else:
            self._retiring.add(table.id)
            self._services.tasks.spawn(self._retire(table.id))

    async def _store_away(self, table: Table, wait: Wait) -> None:
        try:
            await queries.store_away(self._services.database, table, wait)
        except StorageError:
            self._later(lambda: self.refresh(table.id))

    async def rouse(self, table: Table) -> None:
        """Take up a table that was stored away, as one of its players is back."""
        if table.is_open and table.id not in self.tables and self._peers.is_ours(table.guild_id):
            await self.refresh(table.id)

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
        self._begin_shards_down(await self._heartbeat.recall())
        await self.resume(wake=False)
        self._sweeper.start()
        self._has_started = True
        self._peers.start()

    def _database_back(self) -> None:
        async def catch_up() -> None:
            try:
                await self.resume(wake=True)
            except StorageError:
                self._later(catch_up)

        self._downtime.begin(STORAGE, self._heartbeat.seen_at)
        self._downtime.end(STORAGE)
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
        for call in self.on_rewritten:
            call()

    async def rewritten(self, table_ids: Sequence[str]) -> None:
        """Have every process read again these tables, which were edited outside the writer."""
        await self.refresh_known(table_ids)
        await self._peers.tell_rewritten(table_ids)

    def paused(self, table_id: str) -> None:
        self._remove(table_id)
        self._services.tasks.spawn(self._report(table_id))

    async def _report(self, table_id: str) -> None:
        services, nonce = self._services, f"{table_id}-p"
        # The table's own language may be part of what cannot be read.
        lines = [SHARED[language]("table.paused", table=table_id) for language in LANGUAGES]
        screen = Screen(content="\n".join(lines))
        with suppress(StorageError):
            listing = await queries.find(services.database, table_id)
            if listing is None or await self._peers.pass_on_pause(listing):
                return
            if channel_id := await public_channel(services, table_id):
                await tell_channel(services, channel_id, screen, nonce)
            else:
                for user_id in await queries.seated_users(services.database, table_id):
                    await tell_by_dm(services, user_id, screen, nonce)

    def is_up(self, shard_id: int) -> bool:
        """Whether what is sent to this shard gets an answer."""
        return not any(map(self._downtime.has, (shard_id, (QUIET, shard_id), REQUESTS)))

    def requests_work(self) -> None:
        self._downtime.end(REQUESTS)
        for live in list(self.tables.values()):
            live.retry_now()

    def redraw(self, control: str, message_id: int) -> None:
        """Something else has written to the message that has this control."""
        if live := self.tables.get("".join(control.split(":")[1:2])):
            live.redraw(message_id)

    def shard_down(self, shard_id: int) -> None:
        self._downtime.begin(shard_id)

    def shard_up(self, shard_id: int) -> None:
        self._downtime.end(shard_id)
        if self._downtime.is_on:
            # Another shard holds the clocks, but CPUs can move and screens be drawn.
            self.replan()

    def replan(self) -> None:
        if self._has_started:
            self._heartbeat.beat_within(_RETRY_SECONDS)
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
            presenter, pictures = services.presenters[table.game], call.bot_may("attach_files")
            screen = panel_screen(presenter, match, seat, state, in_dm=in_dm, pictures=pictures)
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

    def stop_clocks(self) -> None:
        """Nobody is heard from now on, so the time until the next start counts as lost."""
        self._has_started = False
        self._peers.stop()
        self._heartbeat.stop()
        self._sweeper.stop()

    def close(self) -> None:
        tables = self.tables.items()
        if places := [(key, *place) for key, live in tables for place in live.last_places()]:
            self._services.tasks.spawn(self._store_places(places))
        for table_id in list(self.tables):
            self._remove(table_id)

    async def _store_places(self, places: Sequence[tuple[str, int, object]]) -> None:
        with suppress(StorageError):
            await queries.save_places(self._services.database, places)
