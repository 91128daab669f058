"""A live table in the process that owns its server: its pacer and its messages."""

from collections.abc import Callable, Iterator
from typing import TypeVar

import msgspec

from bot.services import Services
from bot.tables.delivery.feed import CHANNEL, Feed, Post
from bot.tables.delivery.inbox import Inbox
from bot.tables.delivery.panels import ChannelPanel, DmPanel, Panel
from bot.tables.delivery.surface import Surface
from bot.tables.match import Match
from bot.tables.pacer import Pacer

Place = TypeVar("Place", Post, Inbox)


class Room:
    def __init__(
        self,
        services: Services,
        match: Match,
        places: dict[int, str] | None,
        is_online: Callable[[], bool],
        on_done: Callable[["Room"], None],
    ) -> None:
        """`places` says where an earlier run left the messages. It is None for a new table."""
        self.services = services
        self.presenter = services.presenters[match.table.game]
        self.match = match
        self._is_shut = False
        self._places = places or {}
        self._resumed = places is not None
        self._on_done = on_done
        self._pacer = Pacer(services, match, is_online)
        self._panels: dict[int, tuple[DmPanel, ChannelPanel]] = {}
        self.feed = Feed(self, self._place(CHANNEL, Post), resumed=self._resumed)
        self._seat_panels()

    @property
    def channel_id(self) -> int:
        return self.feed.post.channel_id

    def panel(self, user_id: int, *, in_dm: bool) -> Panel | None:
        panels = self._panels.get(user_id)
        return panels[0 if in_dm else 1] if panels else None

    def update(self, match: Match) -> None:
        if match.table.seq >= self.match.table.seq:
            self.match = match
            self._seat_panels()
        self._pacer.update(self.match)
        for surface in self._surfaces():
            surface.poke()

    def poke_panels(self, user_id: int) -> None:
        for panel in self._panels.get(user_id, ()):
            panel.poke()

    def delivered(self, match: Match, seat: int | None) -> None:
        self._pacer.delivered(match, seat)

    def surface_rested(self) -> None:
        is_over = not self.match.table.is_open and not self._is_shut
        if is_over and all(surface.is_resting for surface in self._surfaces()):
            self._on_done(self)

    def shut(self) -> None:
        self._is_shut = True
        self._pacer.stop()
        for surface in self._surfaces():
            surface.retire()
        for player in self.match.table.people:
            self.services.focuses.drop(self.match.table.id, player.user_id)

    def _surfaces(self) -> Iterator[Surface]:
        for panels in self._panels.values():
            yield from panels
        yield self.feed

    def _place(self, user_id: int, kind: type[Place]) -> Place | None:
        stored = self._places.pop(user_id, None)
        return None if stored is None else msgspec.json.decode(stored, type=kind)

    def _seat_panels(self) -> None:
        table = self.match.table
        if not table.has_started:
            return
        seats = {
            player.user_id: seat for seat, player in enumerate(table.players) if player.user_id
        }
        for user_id in self._panels.keys() - seats.keys():
            for panel in self._panels.pop(user_id):
                panel.retire()
            self.services.focuses.drop(table.id, user_id)
        for user_id, seat in seats.items():
            if user_id not in self._panels:
                inbox = self._place(user_id, Inbox)
                self._panels[user_id] = (
                    DmPanel(self, user_id, seat, inbox, resumed=self._resumed),
                    ChannelPanel(self, user_id, seat),
                )
