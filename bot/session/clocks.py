"""When the clocks of one table really run out."""

from collections.abc import Callable

from bot.tables.model import Table, Timer
from bot.timing.clock import Clock
from bot.timing.downtime import Downtime

_Question = tuple[int, int, str]


def _question(timer: Timer) -> _Question:
    """What stays the same when a deadline is moved."""
    return timer.seat, timer.prompt_id, timer.kind


class SeatClocks:
    """Each counts only the time in which its seat could act."""

    def __init__(self, clock: Clock, downtime: Downtime) -> None:
        self._clock, self._downtime = clock, downtime
        self._watched_since = clock.now()
        self._delivered: dict[_Question, float] = {}
        self._asked: set[_Question] = set()
        self._on_page: set[_Question] = set()
        """Those that a page delivered, and whose player has stayed there since."""

    def follow(self, table: Table, is_on_page: Callable[[int], bool]) -> None:
        self._asked = {_question(timer) for timer in table.timers if timer.left is None}
        self._delivered = {q: at for q, at in self._delivered.items() if q in self._asked}
        self._on_page = {q for q in self._on_page & self._asked if is_on_page(q[0])}

    def start(self, timer: Timer, *, on_page: bool) -> bool:
        """False if its prompt has gone, or its clock is running already."""
        if _question(timer) not in self._asked or self.is_running(timer):
            return False
        self._delivered[_question(timer)] = self._clock.now()
        if on_page:
            self._on_page.add(_question(timer))
        return True

    def downtime_of(self, timer: Timer) -> Downtime:
        return self._downtime.own if _question(timer) in self._on_page else self._downtime

    def is_running(self, timer: Timer) -> bool:
        return _question(timer) in self._delivered

    def lost(self, timer: Timer) -> float:
        """The seconds since the timer was stored that do not count against it."""
        lost_since = self.downtime_of(timer).lost_since
        waiting_from = max(timer.started, self._watched_since)
        waiting_to = max(self._delivered.get(_question(timer), self._clock.now()), waiting_from)
        before = lost_since(timer.started) - lost_since(waiting_from)
        if timer.deadline + before < waiting_from:
            # It ran out while its table was paused by an error, and nobody could act.
            before = waiting_from - timer.started
        return before + waiting_to - waiting_from + lost_since(waiting_to)

    def ends_at(self, timer: Timer) -> float:
        return timer.deadline + self.lost(timer)
