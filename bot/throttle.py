"""Limits how often one user can make the bot work."""

from collections import Counter

from bot.clock import Clock


class Throttle:
    def __init__(self, per_second: int, clock: Clock) -> None:
        self._per_second = per_second
        self._clock = clock
        self._second = 0
        self._counts: Counter[int] = Counter()

    def admits(self, user_id: int) -> bool:
        second = int(self._clock.now())
        if second != self._second:
            self._second = second
            self._counts.clear()
        self._counts[user_id] += 1
        return self._counts[user_id] <= self._per_second
