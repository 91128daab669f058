"""The one record of what is down, and of the times when nobody could play.

A cause is one of the names here, or the id of a shard that is not connected.
"""

from collections.abc import Awaitable, Callable, Hashable

from bot.timing.clock import Clock

STOPPED = "stopped"
"""This process has not begun to run its tables, or is about to end."""
STORAGE = "storage"
REQUESTS = "requests"
QUIET = "quiet"
"""With a shard's id, for a gateway that is connected and silent."""

Outage = tuple[float, float]
"""When it began, and when it ended."""

_MOST_OUTAGES = 200
SKEW_SECONDS = 2.0
"""A stored time that is further ahead than this was read from a clock that has since been set."""


class Downtime:
    def __init__(self, clock: Clock, own: "Downtime | None" = None) -> None:
        self._clock, self._own = clock, own
        self.outages: list[Outage] = []
        """In order, and never overlapping."""
        self.on_change: list[Callable[[Hashable], None]] = []
        """Each is given a cause that has begun or ended, or None for an outage found afterwards."""
        self.checks: list[Callable[[], Awaitable[None]]] = []
        """Each looks for an outage that nothing has shown yet."""
        self.ended_at: dict[Hashable, float] = {}
        self.no_move_since: float | None = None
        """Set while no move has been stored since one failed. A small write can work meanwhile."""
        self._causes: set[Hashable] = set()
        self._began = 0.0

    @property
    def own(self) -> "Downtime":
        """The record without Discord's outages, which do not stop anyone on the page."""
        return self._own or self

    @property
    def is_on(self) -> bool:
        return bool(self._causes)

    def has(self, cause: Hashable) -> bool:
        return cause in self._causes

    def has_only(self, *causes: Hashable) -> bool:
        return self._causes <= {*causes}

    def hears(self, shard_id: int) -> bool:
        """Whether what is sent to this shard gets an answer."""
        return self._causes.isdisjoint((shard_id, (QUIET, shard_id), REQUESTS))

    async def look(self, record: "Downtime") -> None:
        """Before anyone is held to a deadline by `record`, as the silence may not be theirs."""
        for check in record.checks:
            await check()
        if self.no_move_since is not None:
            self.add(self.no_move_since, self._clock.now())

    def begin(self, cause: Hashable, since: float | None = None) -> None:
        since = self._clock.now() if since is None else since
        if self._own and cause in (STOPPED, STORAGE):
            self._own.begin(cause, since)
        self._began = min(self._began, since) if self.is_on else since
        if cause not in self._causes:
            self._causes.add(cause)
            self._changed(cause)

    def end(self, cause: Hashable) -> None:
        if self._own:
            self._own.end(cause)
        if cause in self._causes:
            self._causes.remove(cause)
            now = self.ended_at[cause] = self._clock.now()
            if not self._causes:
                self._record(min(self._began, now), now)
            self._changed(cause)

    def add(self, began: float, ended: float) -> None:
        if self._own:
            self._own.add(began, ended)
        self._record(began, ended)
        self._changed(None)

    def _record(self, began: float, ended: float) -> None:
        touching = [each for each in self.outages if each[1] >= began and each[0] <= ended]
        starts, ends = zip((began, ended), *touching, strict=True)
        others = [each for each in self.outages if each not in touching]
        if len(others) >= _MOST_OUTAGES:
            others.remove(min(others, key=lambda each: each[1] - each[0]))
        self.outages = sorted([*others, (min(starts), max(ends))])

    def lost_since(self, moment: float) -> float:
        """The seconds lost to outages, with any that is under way."""
        now = self._clock.now()
        up_to = max(moment, self._began) if self.is_on else now
        lost = max(0.0, now - up_to)
        while self.outages and self.outages[-1][1] > now + SKEW_SECONDS:
            # The system's clock has been set back since.
            self.outages.pop()
        for began, ended in reversed(self.outages):
            if ended <= moment:
                break
            lost += max(0.0, (min(ended, up_to) if self.is_on else ended) - max(began, moment))
        return lost

    def _changed(self, cause: Hashable) -> None:
        for call in self.on_change:
            call(cause)
