"""The messages of all this process's tables, and how an answer reaches one."""

from collections.abc import Hashable
from typing import Any
from weakref import WeakValueDictionary

from bot.messages.handover import Answered, Handover
from bot.messages.message import LiveMessage
from bot.messages.notices import tell_of_pause
from bot.messages.panel import answer_with, note_pending
from bot.messages.public import PublicMessages
from bot.messages.services import Services
from bot.messages.table import Panels, TableMessages
from bot.screens.panel import panel_screen
from bot.session.peers import Used
from bot.session.session import Session
from bot.session.sessions import Places, Sessions
from bot.store.database import as_json
from bot.tables import play
from bot.tables.match import Match
from bot.timing.downtime import REQUESTS
from bot.wire.call import Call


class Messages:
    def __init__(self, services: Services, sessions: Sessions) -> None:
        self._services, self._sessions = services, sessions
        self.tables: WeakValueDictionary[str, TableMessages] = WeakValueDictionary()
        self.public = PublicMessages()
        sessions.on_open.append(self._subscribe)
        sessions.peers.on_use.append(Handover(services, self.of).follow)
        services.downtime.on_change.append(self._retry_after_an_outage)
        services.writer.on_pause.append(
            lambda table_id: services.tasks.spawn(tell_of_pause(services, table_id))
        )

    def _subscribe(self, session: Session, places: Places | None) -> None:
        table = TableMessages(self._services, self.public, session, places)
        self.tables[table.id] = table
        session.subscribe(table)

    def of(self, table_id: str) -> TableMessages | None:
        """None unless its session runs here."""
        return self.tables.get(table_id) if table_id in self._sessions.running else None

    def _running(self) -> list[TableMessages]:
        return list(filter(None, map(self.of, self._sessions.running)))

    def _retry_after_an_outage(self, cause: Hashable) -> None:
        if cause == REQUESTS and not self._services.downtime.has(REQUESTS):
            for table in self._running():
                for message in table.messages():
                    if message.failures:
                        message.retry_now()

    def keep_digests(self) -> None:
        in_dms = (panels.in_dm for table in self._running() for panels in table.panels.values())
        messages: list[LiveMessage[Any]] = [*self.public.all(), *in_dms]
        for message in messages:
            if message.phase == "idle":
                self._services.tasks.spawn(message.keep_digest())

    def redraw(self, control: str, message_id: int) -> None:
        """Something else has written to the message that has this control."""
        if table := self.of("".join(control.split(":")[1:2])):
            for message in table.messages():
                if message.place.message_id == message_id:
                    message.redraw()

    def _panels(self, match: Match, user_id: int) -> Panels | None:
        return table.panels.get(user_id) if (table := self.of(match.table.id)) else None

    def note_step(self, match: Match, user_id: int) -> None:
        if panels := self._panels(match, user_id):
            note_pending(panels.in_dm)

    def is_answered_in_public(self, call: Call, before: Match, after: Match) -> bool:
        """Whether a player who pressed in the channel sees what came of it, with no new panel."""
        pressed, table = call.interaction.message, self.of(after.table.id)
        if pressed is None or call.on_private_message:
            return False
        if table is None or after.public_entries[-1:] != before.public_entries[-1:]:
            return True
        has_a_panel = not all(p.is_out_of_reach for p in table.panels.get(call.user_id, ()))
        is_on_the_table = pressed.id == table.channel.place.message_id
        return has_a_panel and (is_on_the_table or after.table.seq > before.table.seq)

    async def answer_in_channel(self, call: Call, match: Match) -> None:
        """Answer a press on the channel's message, which then shows the result."""
        table = self.of(match.table.id)
        await (table.channel.answer(call) if table else call.acknowledge())

    async def answer_with_panel(self, call: Call, match: Match) -> None:
        """Have the caller's panel draw itself as the answer to their press or command."""
        table, user_id, in_dm = match.table, call.user_id, not call.guild_id
        if panels := self._panels(match, user_id):
            await (panels.in_dm if in_dm else panels.in_channel).answer(call, match)
            await self.update_panels(match, user_id)
            return
        # No panel of this table lives here, so nothing here can write over the answer.
        services, seat = self._services, play.seat_of(match, user_id)
        state = services.panel_states.of(table.id, user_id)
        with services.writer.guard(table.id):
            looks = {"pictures": call.bot_may("attach_files"), "has_page": services.has_page}
            presenter = services.presenters[table.game]
            screen = panel_screen(presenter, match, seat, state, in_dm=in_dm, **looks)
        drawn_at = state.at
        is_drawn = await answer_with(call, screen, state) and state.at == drawn_at
        await self.update_panels(match, user_id, is_drawn=is_drawn)

    async def update_panels(
        self, match: Match, user_id: int, *, is_drawn: bool = False, repost: bool = False
    ) -> None:
        """Have a player's panels follow their `PanelState`. `repost` asks for a new one by DM."""
        table, states = match.table, self._services.panel_states
        if panels := self._panels(match, user_id):
            panels.follow(repost=repost)
        elif not self._services.sharding.owns(table.guild_id):
            answer = Answered(states.of(table.id, user_id), is_drawn, repost)
            encoded = as_json(answer)
            await self._sessions.peers.tell(
                Used(table.guild_id, table.id, user_id, table.seq, encoded)
            )
        elif not table.is_open:
            states.pop((table.id, user_id), None)
