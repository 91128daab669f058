"""Stores when this process was last in play, so that the next one knows how long it was down."""

from collections.abc import Callable, Iterable

import msgspec

from bot.session.core import Core
from bot.store.database import StorageError, as_json
from bot.tables.model import Table
from bot.timing.downtime import STOPPED, STORAGE, Outage
from bot.timing.jobs import RETRY_SECONDS, Job

_SHORTEST_SECONDS, _LONGEST_SECONDS, _IDLE_SECONDS = 5.0, 900.0, 3600.0


def beat_seconds(table: Table) -> float:
    """A crash gives a clock up to one beat too much, so keep that a small part of it."""
    timed = [timer.allowed for timer in table.timers if not table.waits_on(timer)]
    if table.is_asleep or not timed:
        return _IDLE_SECONDS
    return min(max(min(timed) / 10, _SHORTEST_SECONDS), _LONGEST_SECONDS)


class Heartbeat:
    def __init__(self, core: Core, tables: Callable[[], Iterable[Table]]) -> None:
        self._core, self._downtime, self._tables = core, core.downtime, tables
        self.job = Job(core.tasks, self._beat)
        self.seen_at = core.clock.now()
        """When the database last took a beat."""

    async def recall(self) -> float:
        """Take up the stored outages, and say when the last process was last seen, or 0."""
        stored = await self._core.database.fetch("SELECT shard_id, seen_at, outages FROM uptime")
        rows = [row for row in stored if row[0] in self._core.sharding.ids]
        for _, _, outages in rows:
            for outage in msgspec.json.decode(outages, type=list[Outage]):
                self._downtime.add(*outage)
        return float(min((seen_at for _, seen_at, _ in rows), default=0))

    def stop(self) -> None:
        """With one last beat, so that a clean restart is measured exactly."""
        if not self.job.is_resting:
            self._core.tasks.spawn(self._store())
        self.job.stop()

    async def _beat(self) -> None:
        await self._store()
        seconds = min(map(beat_seconds, self._tables()), default=_IDLE_SECONDS)
        self.job.wake_within(RETRY_SECONDS if self._downtime.has(STORAGE) else seconds)

    async def _store(self) -> None:
        """Its success is also what shows that the database is back."""
        if not self._downtime.has_only(STORAGE, STOPPED):
            return
        now, outages = self._core.clock.now(), as_json(self._downtime.outages)
        query = """INSERT INTO uptime VALUES ($1, $2, $3)
            ON CONFLICT (shard_id) DO UPDATE SET seen_at = $2, outages = $3"""
        try:
            await self._core.database.commit(
                [(query, (shard_id, now, outages)) for shard_id in self._core.sharding.ids]
            )
        except StorageError:
            self._downtime.begin(STORAGE, now)
        else:
            self.seen_at = now
            self._downtime.end(STORAGE)
