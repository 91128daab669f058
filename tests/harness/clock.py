"""A clock that moves only when a test says so."""

import heapq
import itertools

from bot.timing.clock import Clock

START = 1_800_000_000.0


class _Alarm:
    def __init__(self, callback):
        self.callback = callback

    def cancel(self):
        self.callback = None


class ManualClock(Clock):
    def __init__(self, start=START):
        self.time = start
        self._alarms = []
        self._order = itertools.count()

    def now(self):
        # No two readings are equal, as with a real clock.
        self.time += 1e-6
        return self.time

    def call_at(self, moment, callback):
        alarm = _Alarm(callback)
        heapq.heappush(self._alarms, (moment, next(self._order), alarm))
        return alarm

    def ring_next(self, until):
        """Move to the first alarm due by `until` and ring it. False if there is none."""
        while self._alarms and self._alarms[0][0] <= until:
            moment, _, alarm = heapq.heappop(self._alarms)
            if alarm.callback:
                self.time = max(self.time, moment)
                alarm.callback()
                return True
        return False

    async def advance(self, seconds, settle):
        """Pass time, and let the work of each alarm finish before the next one rings."""
        end = self.time + seconds
        await settle()
        while self.ring_next(max(end, self.time)):
            await settle()
        self.time = max(self.time, end)

    def clear(self):
        self._alarms.clear()
