"""A table's public moves, cut into pages that each fit one message."""

from typing import NamedTuple

from bot.screens.presenter import Presenter
from bot.screens.recap import tell
from bot.screens.table import public_scene
from bot.store.database import Reader
from bot.tables import queries
from bot.tables.match import Match
from bot.ui.markup import clip
from bot.ui.screen import Card

Position = tuple[int, int]
"""A log entry's sequence number, and an index among what the entry tells the public."""

_LINES_IN_A_PAGE = 12
_CHARACTERS_IN_A_PAGE = 1700


class Page(NamedTuple):
    content: str
    card: Card | None
    end: Position
    """Where the next page starts."""
    is_full: bool = False


class MovePages:
    """Holds what has been told from the start of the current page on.

    Pages are cut by a fixed rule, so a restart cuts them in the same places.
    """

    def __init__(self, start: Position, *, pictures: bool = True) -> None:
        self.pictures = pictures
        self._start = start
        self._read_to = start[0] - 1
        self._items: list[tuple[Position, str | Card]] = []

    async def catch_up(self, reader: Reader, presenter: Presenter, match: Match) -> None:
        table = match.table
        entries = [entry for entry in match.recent if entry.seq > self._read_to]
        if len(entries) < table.seq - self._read_to:
            entries = await queries.entries(reader, table.id, self._read_to + 1, table.seq)
        scene = public_scene(presenter, table, pictures=self.pictures)
        for entry in entries:
            for index, heard in enumerate(match.heard(entry, None)):
                if (entry.seq, index) >= self._start and (told := tell(presenter, heard, scene)):
                    self._items.append(((entry.seq, index), told))
        self._read_to = max(self._read_to, table.seq)

    def page(self) -> Page:
        lines: list[str] = []
        end, size = self._start, 0
        for (seq, index), item in self._items:
            if isinstance(item, Card):
                return Page("\n".join(lines), item, (seq, index + 1), is_full=True)
            line = clip(item, _CHARACTERS_IN_A_PAGE)
            size += len(line.encode("utf-16-le")) // 2 + 1
            if lines and (len(lines) == _LINES_IN_A_PAGE or size > _CHARACTERS_IN_A_PAGE):
                return Page("\n".join(lines), None, end, is_full=True)
            lines.append(line)
            end = (seq, index + 1)
        return Page("\n".join(lines), None, end)

    def turn_to(self, start: Position) -> None:
        self._start = start
        self._items = [item for item in self._items if item[0] >= start]
