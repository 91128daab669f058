"""A live table in the process that owns its server: its scheduler and its messages."""

from collections.abc import Callable, Iterator
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from bot.clock import Alarm
from bot.live.channel import CHANNEL, ChannelMessage, Post
from bot.live.inbox import Inbox
from bot.live.message import LiveMessage
from bot.live.panel import ChannelPanel, Panel
from bot.live.panels import DmPanel
from bot.live.scheduler import Scheduler
from bot.services import Services
from bot.tables.match import Match
from bot.tables.waiting import wait_of

Place = TypeVar("Place", Post, Inbox)

# By then its tokens have expired, so nothing is lost with its memory.
IDLE_SECONDS = 16 * 60.0


class LiveTable:
    def __init__(
        self,
        services: Services,
        match: Match,
        places: dict[int, str] | None,
        is_online: Callable[[], bool],
        on_done: Callable[["LiveTable"], None],
    ) -> None:
        """`places` says where an earlier run left the messages. It is None for a new table.

        `on_done` is called once the table has ended and been drawn, or has long only waited.
        """
        self.services = services
        self.presenter = services.presenters[match.table.game]
        self.match = match
        self._is_shut = False
        self._places = places or {}
        self._resumed = places is not None
        self._on_done = on_done
        self._scheduler = Scheduler(services, match, is_online, self._unconfirmed)
        self._idle_alarm: Alarm | None = None
        self._in_channel: Match | None = None
        """As the channel last showed it."""
        self._panels: dict[int, tuple[DmPanel, ChannelPanel]] = {}
        self.channel = ChannelMessage(self, self._place(CHANNEL, Post), resumed=self._resumed)
        self._seat_panels()

    @property
    def channel_id(self) -> int:
        return self.channel.post.channel_id

    def panel(self, user_id: int, *, in_dm: bool) -> Panel | None:
        panels = self._panels.get(user_id)
        return panels[0 if in_dm else 1] if panels else None

    def update(self, match: Match) -> None:
        if match.table.seq >= self.match.table.seq:
            self.match = match
            self._seat_panels()
        self._scheduler.update(self.match)
        for message in self._messages():
            message.mark_stale()
        self._put_off_idling()

    def _put_off_idling(self) -> None:
        clock = self.services.clock
        if self._idle_alarm is not None:
            self._idle_alarm.cancel()
        if not self._is_shut and wait_of(self.match.table):
            self._idle_alarm = clock.call_at(clock.now() + IDLE_SECONDS, self._idled)

    def _idled(self) -> None:
        if all(message.is_resting for message in self._messages()):
            self._on_done(self)
        else:
            self._put_off_idling()

    def _unconfirmed(self, seat: int) -> object | None:
        panels = self._panels.get(self.match.table.players[seat].user_id)
        return panels[0].unconfirmed_move() if panels else None

    def mark_panels_stale(self, user_id: int, *, repost: bool = False) -> None:
        self._put_off_idling()
        if user_id in self._panels:
            in_dm, in_channel = self._panels[user_id]
            (in_dm.repost if repost else in_dm.mark_stale)()
            in_channel.mark_stale()

    def delivered(self, match: Match, seat: int | None) -> None:
        """A screen of this match has reached a seat's panel or, with None, the channel."""
        if seat is None:
            self._in_channel = match
        elif self._scheduler.delivered(match, seat):
            # Both of the player's panels now have a warning to plan.
            for panel in self._panels.get(match.table.players[seat].user_id, ()):
                panel.plan_ahead()

    def warning_time(self, seat: int) -> float | None:
        return self._scheduler.warning_time(seat)

    def message_tried(self) -> None:
        """A player whom no panel can reach has the channel's My hand button, or else /hand."""
        shown = self.match if self.channel.is_out_of_reach else self._in_channel
        for in_dm, in_channel in self._panels.values():
            if shown and in_dm.is_out_of_reach and in_channel.is_out_of_reach:
                self.delivered(shown, in_dm.seat)

    def retry_now(self) -> None:
        for message in self._messages():
            message.retry_now()

    def redraw(self, message_id: int) -> None:
        """Something else has written to a message, which may be one of this table's."""
        for message in self._messages():
            if message.message_id == message_id:
                message.forget()
                message.mark_stale()

    def message_rested(self) -> None:
        is_over = not self.match.table.is_open and not self._is_shut
        if is_over and all(message.is_resting for message in self._messages()):
            self._on_done(self)

    def last_places(self) -> Iterator[tuple[int, Post | Inbox]]:
        """What to store at shutdown, of messages that have not yet stood long enough for it."""
        channel = self.channel
        if not channel.is_syncing and channel.digest() != channel.post.shown:
            yield CHANNEL, replace(channel.post, shown=channel.digest())
        for user_id, (panel, _) in self._panels.items():
            if not panel.is_syncing and panel.digest() != panel.inbox.shown:
                yield user_id, replace(panel.inbox, shown=panel.digest())

    def shut(self) -> None:
        self._is_shut = True
        self._scheduler.stop()
        self._put_off_idling()
        for message in self._messages():
            message.retire()
        for player in self.match.table.people:
            self.services.panel_states.drop(self.match.table.id, player.user_id)

    def _messages(self) -> Iterator[LiveMessage]:
        for panels in self._panels.values():
            yield from panels
        yield self.channel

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
                panel.withdraw()
            self.services.panel_states.drop(table.id, user_id)
        for user_id, seat in seats.items():
            if user_id not in self._panels:
                inbox = self._place(user_id, Inbox)
                self._panels[user_id] = (
                    DmPanel(self, user_id, seat, inbox, resumed=self._resumed),
                    ChannelPanel(self, user_id, seat),
                )
