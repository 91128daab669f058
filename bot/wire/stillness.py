"""Whether a button has stood still for long enough that whoever pressed it could see it.

People tap again while they wait for an answer, and the answer may by then have put another
button under their finger.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise

from cachetools import LRUCache

from bot.timing.clock import Clock
from bot.ui.screen import Row, Select

SEEING_SECONDS = 0.7
"""A trip to the phone and one back, and the least time in which a person reads and taps."""

_KEPT_MESSAGES = 5000
# A press can wait behind others before it is looked at.
_KEPT_SECONDS = 5.0


@dataclass
class Layout:
    rows: tuple[Row, ...]
    since: float = math.inf
    """Infinite while it is on its way."""

    def place_of(self, control: str) -> tuple[int, tuple[str, ...]] | None:
        """A chat is anchored at its bottom, and a button is as wide as its label."""
        for height, row in enumerate(filter(None, reversed(self.rows))):
            buttons = () if isinstance(row, Select) else row
            for index, button in enumerate(buttons):
                if button.id == control and not button.disabled:
                    return height, tuple(left.label for left in buttons[:index])
        return None


class Stillness:
    def __init__(self, clock: Clock) -> None:
        self._now = clock.now
        self._layouts: LRUCache[int, list[Layout]] = LRUCache(_KEPT_MESSAGES)
        self._last_shift: LRUCache[int, tuple[int, float]] = LRUCache(_KEPT_MESSAGES)

    @contextmanager
    def editing(self, message_id: int, rows: tuple[Row, ...]) -> Iterator[None]:
        """An edit that seems to fail may have landed, so it counts all the same."""
        layout, layouts = Layout(rows), self._layouts.get(message_id, [])
        while len(layouts) > 1 and layouts[1].since < self._now() - _KEPT_SECONDS:
            del layouts[0]
        if message_id:
            self._layouts[message_id] = [*layouts, layout]
        try:
            yield
        finally:
            layout.since = self._now()

    def posted(self, message_id: int, rows: tuple[Row, ...]) -> None:
        if any(rows):
            self._layouts[message_id] = [Layout(rows, self._now())]

    def shifted(self, channel_id: int, message_id: int) -> None:
        """A message has come or gone, which moves all that stands above it."""
        self._last_shift[channel_id] = message_id, self._now()

    def has_just_moved(self, channel_id: int, message_id: int, at: float) -> bool:
        cause, moment = self._last_shift.get(channel_id, (0, -math.inf))
        return cause > message_id and at - SEEING_SECONDS < moment <= at

    def has_just_appeared(self, message_id: int, control: str, at: float) -> bool:
        """False for a button that has gone: that press was aimed at what was there before."""
        layouts = self._layouts.get(message_id, [])
        settled = [n for n, layout in enumerate(layouts) if layout.since <= at - SEEING_SECONDS]
        places = [layout.place_of(control) for layout in layouts]
        recent = places[settled[-1] :] if settled else (None, *places)
        return any(place not in (None, before) for before, place in pairwise(recent))
