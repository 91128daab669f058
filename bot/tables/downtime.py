"""The times when nobody could play, which count against no clock."""

from collections.abc import Callable, Hashable

from bot.clock import Clock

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
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.outages: list[Outage] = []
        """In order, and never overlapping."""
        self.on_change: list[Callable[[], None]] = []
        """Each is called when an outage begins or ends."""
        self._causes: set[Hashable] = set()
        self._began = 0.0

    @property
    def is_on(self) -> bool:
        return bool(self._causes)

    def has(self, cause: Hashable) -> bool:
        return cause in self._causes

    def has_only(self, cause: Hashable) -> bool:
        return self._causes <= {cause}

    def begin(self, cause: Hashable, since: float | None = None) -> None:
        since, was_on = self._clock.now() if since is None else since, self.is_on
        self._began = min(self._began, since) if was_on else since
        self._causes.add(cause)
        if not was_on:
            self._changed()

    def end(self, cause: Hashable) -> None:
        if cause in self._causes:
            self._causes.remove(cause)
            if not self._causes:
                now = self._clock.now()
                self.add(min(self._began, now), now)

    def add(self, began: float, ended: float) -> None:
        touching = [each for each in self.outages if each[1] >= began and each[0] <= ended]
        starts, ends = zip((began, ended), *touching, strict=True)
        others = [each for each in self.outages if each not in touching]
        if len(others) >= _MOST_OUTAGES:
            others.remove(min(others, key=lambda each: each[1] - each[0]))
        self.outages = sorted([*others, (min(starts), max(ends))])
        self._changed()

    def lost_since(self, moment: float) -> float:
        """The seconds lost to outages that are over."""
        lost, soon = 0.0, self._clock.now() + SKEW_SECONDS
        while self.outages and self.outages[-1][1] > soon:
            # The system's clock has been set back since.
            self.outages.pop()
        for began, ended in reversed(self.outages):
            if ended <= moment:
                break
            lost += ended - max(began, moment)
        return lost

    def _changed(self) -> None:
        for call in self.on_change:
            call()
