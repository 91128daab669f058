"""Waits that run by our clock: for Discord after a refusal, and for people who ask too often."""

import math
from collections.abc import Iterator
from itertools import count
from typing import Any

from cachetools import TLRUCache, TTLCache

from bot.timing.clock import Clock


class Backoff:
    """A wait that doubles for as long as refusals keep following it."""

    def __init__(self, clock: Clock, first: float, longest: float) -> None:
        self._clock, self._first, self._longest = clock, first, longest
        self._seconds = first
        self.until = float("-inf")

    @property
    def is_on(self) -> bool:
        return self._clock.now() < self.until

    def start(self, at_least: float = 0.0) -> bool:
        """False if it is on already, as for the other requests that were under way."""
        if self.is_on:
            return False
        now = self._clock.now()
        has_failed_again = now - self.until < self._seconds
        self._seconds = min(self._seconds * 2, self._longest) if has_failed_again else self._first
        self.until = now + max(self._seconds, at_least)
        return True


def expiring(clock: Clock) -> TLRUCache[Any, float]:
    """Each value is the moment at which its entry goes."""
    return TLRUCache(math.inf, lambda key, until, now: until, clock.now)


class Throttle:
    def __init__(self, most: int, clock: Clock, seconds: float = 1.0) -> None:
        self._most = most
        self._counts: TTLCache[int, Iterator[int]] = TTLCache(math.inf, seconds, clock.now)

    def admits(self, key: int) -> bool:
        return next(self._counts.setdefault(key, count())) < self._most
