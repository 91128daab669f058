"""When a table's clocks really run out: each counts only the time in which its seat could act."""

from bot.clock import Clock
from bot.tables.downtime import Downtime
from bot.tables.model import Table, Timer

_Question = tuple[int, int, str]


def _question(timer: Timer) -> _Question:
    """What stays the same when a deadline is moved."""
    return timer.seat, timer.prompt_id, timer.kind


class SeatClocks:
    def __init__(self, clock: Clock, downtime: Downtime) -> None:
        self._clock, self._downtime = clock, downtime
        self._watched_since = clock.now()
        self._delivered: dict[_Question, float] = {}
        self._asked: set[_Question] = set()

    def follow(self, table: Table) -> None:
        self._asked = {_question(timer) for timer in table.timers if timer.left is None}
        self._delivered = {q: at for q, at in self._delivered.items() if q in self._asked}

    def start(self, shown: Table, seat: int) -> bool:
        """Note that a screen of this table has reached a seat. False if that starts no clock."""
        timer = shown.timer_of(seat)
        if timer is None or _question(timer) not in self._asked or self.is_running(timer):
            return False
        self._delivered[_question(timer)] = self._clock.now()
        return True

    def is_running(self, timer: Timer) -> bool:
        return _question(timer) in self._delivered

    def lost(self, timer: Timer) -> float:
        """The seconds since the timer was stored that do not count against it."""
        lost_since = self._downtime.lost_since
        waiting_from = max(timer.started, self._watched_since)
        waiting_to = max(self._delivered.get(_question(timer), self._clock.now()), waiting_from)
        before = lost_since(timer.started) - lost_since(waiting_from)
        if timer.deadline + before < waiting_from:
            # It ran out while its table was paused by an error, and nobody could act.
            before = waiting_from - timer.started
        return before + waiting_to - waiting_from + lost_since(waiting_to)

    def ends_at(self, timer: Timer) -> float:
        return timer.deadline + self.lost(timer)
