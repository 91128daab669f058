"""All the messages of one table, as a front end of its session."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from bot.messages.channel import ChannelMessage
from bot.messages.channel_panel import ChannelPanel
from bot.messages.dm import DmPanel
from bot.messages.panel import Inbox
from bot.messages.post import CHANNEL, Post
from bot.messages.public import PublicMessages
from bot.messages.services import Services
from bot.messages.tracked import P, Place, TrackedMessage
from bot.screens.panel_state import PanelState
from bot.session.session import Session
from bot.session.sessions import Places
from bot.tables import queries
from bot.tables.match import Match
from bot.tables.model import Table


class Panels(NamedTuple):
    in_dm: DmPanel
    in_channel: ChannelPanel

    def follow(self, *, repost: bool) -> None:
        (self.in_dm.move_down if repost else self.in_dm.wake)()
        self.in_channel.wake()


class TableMessages:
    def __init__(
        self, services: Services, public: PublicMessages, session: Session, places: Places | None
    ) -> None:
        self.services, self._public, self.session = services, public, session
        self.match, table = session.match, session.match.table
        self.id, self.presenter = table.id, services.presenters[table.game]
        self._places, self._is_resumed = places or {}, places is not None
        self.panels: dict[int, Panels] = {}
        # A lobby can have been posted by a run that ended before it could store that.
        first = Post(table.channel_id, is_sending=self._is_resumed)
        self.channel = ChannelMessage(self, self._place(CHANNEL, first))
        self._seat_panels()

    # As a front end

    @property
    def is_resting(self) -> bool:
        return all(message.is_resting for message in self.messages())

    def changed(self, match: Match) -> None:
        table = match.table
        is_starting = table.status == "playing" and (
            table.seq == 1 or not self.match.table.has_started
        )
        if table.thread_id != self.match.table.thread_id:
            self._public.remove(self.channel)
        self.match = match
        self._public.add(self.channel)
        is_undecided = self.channel.venue == "undecided" and not self.channel.place.thread_tried
        if is_starting and table.can_thread and is_undecided:
            self.channel.venue = "thread" if self._wants_thread(table) else "unless_taken"
        self._seat_panels()
        for panels in self.panels.values():
            for panel in panels:
                panel.table_changed()
        self.channel.wake()

    def _wants_thread(self, table: Table) -> bool:
        """The first table in a channel plays there, among the chat. Later ones get a thread."""
        others = (each for each in self._public.at(table.channel_id) if each is not self.channel)
        is_taken = any(isinstance(m, ChannelMessage) and m.takes_up_the_channel for m in others)
        return is_taken or bool(table.night)

    def clock_started(self, table_id: str, seat: int) -> None:
        for panel in self.panels.get(self.match.table.players[seat].user_id, ()):
            panel.plan_ahead()

    def close(self) -> None:
        self._public.remove(self.channel)
        for message in self.messages():
            message.stop()
        for player in self.match.table.people:
            self.services.panel_states.pop((self.id, player.user_id), None)

    # As the owner of its messages

    @property
    def is_open(self) -> bool:
        return self.match.table.is_open

    @property
    def channel_id(self) -> int:
        return self.channel.place.channel_id

    async def keep(self, user_id: int, place: Place) -> None:
        await queries.save_place(self.services.database, self.id, user_id, place)

    def message_tried(self) -> None:
        """A player whom no panel can reach has the channel's My hand button, or else /hand."""
        shown = self.match if self.channel.is_out_of_reach else self.channel.delivered
        for in_dm, in_channel in self.panels.values():
            in_channel.keep_below(self.channel_id, self.channel.place.message_id)
            if shown and in_dm.is_out_of_reach and in_channel.is_out_of_reach:
                in_dm.note_shown(shown)
        self.session.rested()

    def message_raised(self, error: Exception) -> None:
        self.services.writer.pause(self.id, error)

    def messages(self) -> Iterator[TrackedMessage[Any]]:
        for panels in self.panels.values():
            yield from panels
        yield self.channel

    def _place(self, user_id: int, first: P) -> P:
        stored = self._places.pop(user_id, None)
        return first if stored is None else msgspec.json.decode(stored, type=type(first))

    def _seat_panels(self) -> None:
        table, states = self.match.table, self.services.panel_states
        players = table.players if table.has_started else ()
        seats = {player.user_id: seat for seat, player in enumerate(players) if player.user_id}
        for user_id in self.panels.keys() - seats.keys():
            panels, state = self.panels.pop(user_id), states.pop((self.id, user_id), PanelState())
            for panel in panels:
                panel.stop()
            withdraw = panels.in_dm.withdraw(state.in_channel, state.language or "en")
            self.services.tasks.spawn(withdraw)
        for user_id, seat in seats.items():
            if user_id not in self.panels:
                inbox = self._place(user_id, Inbox())
                self.panels[user_id] = Panels(
                    DmPanel(self, inbox, user_id, seat, resumed=self._is_resumed),
                    ChannelPanel(self, Inbox(), user_id, seat),
                )
