"""The hourly look at tables that are not in memory."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.clock import Alarm
from bot.services import Services
from bot.store.database import StorageError
from bot.tables import queries
from bot.tables.waiting import DAY

_SWEEP_SECONDS = 3600.0


class Sweeper:
    def __init__(self, services: Services, take_up: Callable[[str], Awaitable[None]]) -> None:
        """`take_up` loads a table whose wait has run out, for its scheduler to close."""
        self._services, self._take_up = services, take_up
        self._alarm: Alarm | None = None
        self._pruned_at = float("-inf")

    def start(self) -> None:
        clock, tasks = self._services.clock, self._services.tasks
        self._alarm = clock.call_at(
            clock.now() + _SWEEP_SECONDS, lambda: tasks.spawn(self._sweep())
        )

    def stop(self) -> None:
        if self._alarm is not None:
            self._alarm.cancel()

    async def _sweep(self) -> None:
        self.start()
        database, writer = self._services.database, self._services.writer
        now = self._services.clock.now()
        with suppress(StorageError):
            for table_id, guild_id, wait in await queries.overdue(database, now):
                is_due = wait.due + writer.downtime.lost_since(wait.since) <= now
                if is_due and writer.sharding.owns(guild_id):
                    await self._take_up(table_id)
            for name in ("nudges", "erased_tries"):
                if await database.fetch(f"SELECT 1 FROM {name} WHERE expires_at < $1 LIMIT 1", now):
                    await database.execute(f"DELETE FROM {name} WHERE expires_at < $1", now)
            if now - self._pruned_at >= DAY and writer.sharding.owns(0):
                await queries.prune(database, before=now - DAY)
                self._pruned_at = now
