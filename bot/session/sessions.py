"""The sessions of this process. Recovery after a crash is an ordinary start."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from weakref import WeakValueDictionary

from bot.session.core import Core
from bot.session.heartbeat import Heartbeat, beat_seconds
from bot.session.peers import Peers, Rewritten, Used
from bot.session.session import Session
from bot.store.database import StorageError
from bot.tables import queries
from bot.tables.latecomers import is_waiting
from bot.tables.match import Match
from bot.tables.model import Table
from bot.tables.queries import Listing
from bot.tables.timers import DAY, Wait, wait_of
from bot.timing.downtime import STOPPED, STORAGE
from bot.timing.jobs import RETRY_SECONDS, Job
from engine.game import RefusedError

Places = dict[int, str]
"""What was stored of where a table is shown, by user."""

_SWEEP_SECONDS = 3600.0


class Sessions:
    def __init__(self, core: Core) -> None:
        self._core, self._downtime = core, core.downtime
        self.running: dict[str, Session] = {}
        self.on_open: list[Callable[[Session, Places | None], None]] = []
        """Each may subscribe to a session that is about to run. A new table has no places."""
        self.on_rewritten: list[Callable[[], None]] = []
        """Each is called after any process has edited the database outside the writer."""
        self.peers = Peers(core, self._reread)
        self.peers.on_use.append(self._catch_up)
        self._heartbeat = Heartbeat(core, lambda: (s.match.table for s in self.running.values()))
        self._sweeping = Job(core.tasks, self._sweep)
        self._resuming = Job(core.tasks, self._resume)
        self._checking = Job(core.tasks, self._check_doubted)
        self._pruned_at = float("-inf")
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._retiring: set[str] = set()
        self._doubted: set[str] = set()
        self._downtime.begin(STOPPED)
        core.writer.on_change.append(self._changed)
        core.writer.on_doubt.append(self._doubt)
        core.writer.on_pause.append(self._remove)

    def of(self, match: Match) -> Session:
        """The one that runs here or, for any other table, one that only takes requests."""
        return self.running.get(match.table.id) or Session(self._core, match, self._done)

    async def rouse(self, table: Table) -> None:
        """Take up a table that was stored away, as one of its players is back."""
        if (
            table.is_open
            and table.id not in self.running
            and self._core.sharding.owns(table.guild_id)
        ):
            await self.refresh(table.id)

    async def tables_of(self, user_id: int, is_wanted: Callable[[Listing], bool]) -> list[Match]:
        """The open tables where a person sits, has sat or waits for a seat, in that order.

        Raises if only paused ones are found.
        """
        found, refusal = [], None
        listings = await queries.tables_of(self._core.database, user_id, also_unseated=True)
        for listing in filter(is_wanted, listings):
            try:
                found.append(await self._core.writer.load(listing.id))
            except RefusedError as error:
                refusal = error
        if refusal and not found:
            raise refusal
        return [
            m for m in found if m.table.seat_of(user_id) is not None or is_waiting(m.table, user_id)
        ]

    # Starting and stopping

    async def start(self) -> None:
        """Claim this process's shards, and take up its tables."""
        await self._core.database.join(self._core.sharding, self.peers.hear, self._database_back)
        self._downtime.begin(STOPPED, await self._heartbeat.recall())
        await self._resume()
        self._downtime.end(STOPPED)
        self._downtime.on_change.append(self.replan)
        if not self._downtime.is_on:
            self.replan()
        self._sweeping.wake_within(_SWEEP_SECONDS)
        self.peers.start()

    def stop_clocks(self) -> None:
        """Nobody is heard from now on, so the time until the next start counts as lost."""
        self._downtime.begin(STOPPED)
        for job in (self.peers.job, self._heartbeat, self._sweeping):
            job.stop()

    def close(self) -> None:
        for table_id in list(self.running):
            self._remove(table_id)

    def replan(self, _: object = None) -> None:
        if not self._downtime.has(STOPPED):
            self._heartbeat.job.wake_within(RETRY_SECONDS)
            for session in list(self.running.values()):
                self._update(session, session.match)

    def _database_back(self) -> None:
        self._downtime.begin(STORAGE, self._heartbeat.seen_at)
        self._downtime.end(STORAGE)
        self._resuming.retry_now()

    async def _resume(self) -> None:
        for listing in await queries.live(self._core.database):
            if self._core.sharding.owns(listing.guild_id):
                await self.refresh(listing.id)

    # Following the database

    def _changed(self, match: Match) -> None:
        session = self.running.get(match.table.id)
        if session is None and match.table.seq > 1:
            self._core.tasks.spawn(self.refresh(match.table.id))
        else:
            self._update(session or self._open(match, None), match)

    def _open(self, match: Match, places: Places | None) -> Session:
        session = self.running[match.table.id] = self.of(match)
        for subscribe in self.on_open:
            subscribe(session, places)
        return session

    def _update(self, session: Session, match: Match) -> None:
        session.update(match)
        self._heartbeat.job.wake_within(beat_seconds(match.table))

    async def refresh(self, table_id: str) -> None:
        """Take up a table that an earlier run or another process wrote."""
        try:
            async with self._locks.setdefault(table_id, asyncio.Lock()):
                match = await self._core.writer.refresh(table_id)
                session = self.running.get(table_id) or await self._reopen(match)
                if session and not self._downtime.has(STOPPED):
                    self._update(session, match)
        except RefusedError:
            self._remove(table_id)
        except StorageError:
            self._doubt(table_id)

    async def _reopen(self, match: Match) -> Session | None:
        """None for a table whose last screens have been drawn."""
        database, table_id = self._core.database, match.table.id
        if table_id in self._retiring:
            return None
        if not match.table.is_open and not await queries.is_live(database, table_id):
            return None
        places = await queries.places(database, table_id)
        with self._core.writer.guard(table_id):
            return self.running.get(table_id) or self._open(match, places)

    async def _catch_up(self, news: Used) -> None:
        session = self.running.get(news.table_id)
        if session is None or session.match.table.seq < news.seq:
            await self.refresh(news.table_id)

    def _doubt(self, table_id: str) -> None:
        self._doubted.add(table_id)
        self._checking.wake_within(RETRY_SECONDS)

    async def _check_doubted(self) -> None:
        table_ids, self._doubted = self._doubted, set()
        for table_id in table_ids:
            await self.refresh(table_id)

    async def _reread(self, table_ids: Iterable[str]) -> None:
        for table_id in table_ids:
            self._core.writer.release(table_id)
            if table_id in self.running:
                await self.refresh(table_id)
        for call in self.on_rewritten:
            call()

    async def rewritten(self, table_ids: Sequence[str]) -> None:
        """Have every process read again these tables, which were edited outside the writer."""
        await self._reread(table_ids)
        await self.peers.tell(Rewritten(tuple(table_ids)))

    async def words_changed(self, guild_id: int) -> None:
        listings = await queries.open_in_server(self._core.database, guild_id)
        await self.rewritten([listing.id for listing in listings])

    # Leaving memory

    def _remove(self, table_id: str) -> None:
        if session := self.running.pop(table_id, None):
            session.close()

    def _done(self, session: Session) -> None:
        table = session.match.table
        if self.running.get(table.id) is not session:
            return
        self._remove(table.id)
        if wait := wait_of(table):
            self._core.writer.release(table.id)
            self._core.tasks.spawn(self._store_away(table, wait))
        else:
            self._retiring.add(table.id)
            self._core.tasks.spawn(self._retire(table.id))

    async def _store_away(self, table: Table, wait: Wait) -> None:
        try:
            await queries.store_away(self._core.database, table, wait)
        except StorageError:
            self._doubt(table.id)

    async def _retire(self, table_id: str) -> None:
        async with self._locks.setdefault(table_id, asyncio.Lock()):
            # If this fails, the next start-up draws the last screens once more and retires it then.
            with suppress(StorageError):
                async with self._core.database.transaction() as transaction:
                    await queries.retire(transaction, table_id)
            self._retiring.discard(table_id)

    async def _sweep(self) -> None:
        """Take up the tables whose wait has run out, for their sessions to close."""
        self._sweeping.wake_within(_SWEEP_SECONDS)
        database, now = self._core.database, self._core.clock.now()
        for table_id, guild_id, wait in await queries.overdue(database, now):
            if wait.due + self._downtime.lost_since(wait.since) <= now and self._core.sharding.owns(
                guild_id
            ):
                await self.refresh(table_id)
        for name in ("nudges", "erased_tries", "passes"):
            if await database.fetch(f"SELECT 1 FROM {name} WHERE expires_at < $1 LIMIT 1", now):
                await database.execute(f"DELETE FROM {name} WHERE expires_at < $1", now)
        if now - self._pruned_at >= DAY and self._core.sharding.owns(0):
            await queries.prune(database, before=now - DAY)
            self._pruned_at = now
