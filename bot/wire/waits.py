"""Remembers what Discord has refused, so that it is not asked again too soon."""

from bot.clock import Clock

_MOST_KEPT_UNCHECKED = 1000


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


class ChannelWaits:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._until: dict[int, float] = {}

    def __contains__(self, channel_id: int) -> bool:
        return self._clock.now() < self.until(channel_id)

    def until(self, channel_id: int) -> float:
        return self._until.get(channel_id, 0.0)

    def start(self, channel_id: int, seconds: float) -> None:
        now = self._clock.now()
        if len(self._until) > _MOST_KEPT_UNCHECKED:
            self._until = {each: until for each, until in self._until.items() if until > now}
        self._until[channel_id] = now + seconds

    def end(self, channel_id: int) -> None:
        self._until.pop(channel_id, None)
