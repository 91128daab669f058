"""Stores when this process was last in play, so that the next one knows how long it was down."""

from collections.abc import Callable

import msgspec

from bot.clock import Alarm
from bot.services import Services
from bot.store.database import StorageError
from bot.tables.downtime import STORAGE, Outage
from bot.tables.model import Table

_SHORTEST_SECONDS, _LONGEST_SECONDS, _IDLE_SECONDS = 5.0, 900.0, 3600.0
_RETRY_SECONDS = 2.0


def beat_seconds(table: Table) -> float:
    """A crash gives a clock up to one beat too much, so keep that a small part of it."""
    timed = [timer.allowed for timer in table.timers if not table.waits_on(timer)]
    if table.is_asleep or not timed:
        return _IDLE_SECONDS
    return min(max(min(timed) / 10, _SHORTEST_SECONDS), _LONGEST_SECONDS)


class Heartbeat:
    def __init__(self, services: Services, tables: Callable[[], list[Table]]) -> None:
        self._services = services
        self._tables = tables
        self._downtime = services.writer.downtime
        self._shard_ids = services.writer.sharding.ids
        self._alarm: Alarm | None = None
        self._due = float("inf")
        self._is_stopped = False
        self.seen_at = services.clock.now()
        """When the database last took a beat."""

    async def recall(self) -> float:
        """Take up the stored outages, and say when the last process was last seen, or 0."""
        query = "SELECT shard_id, seen_at, outages FROM uptime"
        rows = [
            row for row in await self._services.database.fetch(query) if row[0] in self._shard_ids
        ]
        for _, _, outages in rows:
            for outage in msgspec.json.decode(outages, type=list[Outage]):
                self._downtime.add(*outage)
        return float(min((seen_at for _, seen_at, _ in rows), default=0))

    def beat_within(self, seconds: float) -> None:
        clock = self._services.clock
        seconds = min(seconds, _RETRY_SECONDS) if self._downtime.has(STORAGE) else seconds
        if clock.now() + seconds < self._due and not self._is_stopped:
            self._cancel()
            self._due = clock.now() + seconds
            self._alarm = clock.call_at(self._due, lambda: self._services.tasks.spawn(self._beat()))

    def stop(self) -> None:
        """With one last beat, so that a clean restart is measured exactly."""
        if not self._is_stopped and self._alarm is not None:
            self._services.tasks.spawn(self._store())
        self._is_stopped = True
        self._cancel()

    def _cancel(self) -> None:
        if self._alarm is not None:
            self._alarm.cancel()

    async def _beat(self) -> None:
        self._due = float("inf")
        await self._store()
        self.beat_within(min(map(beat_seconds, self._tables()), default=_IDLE_SECONDS))

    async def _store(self) -> None:
        """Its success is also what shows that the database is back."""
        if not self._downtime.has_only(STORAGE):
            return
        now, outages = self._services.clock.now(), msgspec.json.encode(self._downtime.outages)
        query = """INSERT INTO uptime VALUES ($1, $2, $3)
            ON CONFLICT (shard_id) DO UPDATE SET seen_at = $2, outages = $3"""
        statements = [(query, (shard_id, now, outages.decode())) for shard_id in self._shard_ids]
        try:
            await self._services.database.commit(statements)
        except StorageError:
            self._downtime.begin(STORAGE, now)
        else:
            self.seen_at = now
            self._downtime.end(STORAGE)
