"""A player's panel: in their DM, and privately in the channel for as long as a token lives."""

import discord
from msgspec.structs import replace

from bot.store import people, tables
from bot.tables.delivery.inbox import Inbox
from bot.tables.delivery.notices import Notices
from bot.tables.delivery.surface import Stage, Surface, unless_refused
from bot.tables.focus import Focus
from bot.tables.match import Match
from bot.tables.model import Timer
from bot.tables.screens import panel_screen
from bot.ui.screen import Screen
from bot.wire import errors
from bot.wire.budget import Turn, Urgency

# With no token an edit is counted, so moves that do not ask the player anything are bunched.
BUNCH_SECONDS = 1.5
BUNCH_SECONDS_WHILE_IN_CHANNEL = 5.0
_DM_REFUSALS = frozenset({50007, 50278, 10013})


class Panel(Surface):
    in_dm: bool

    def __init__(self, stage: Stage, user_id: int, seat: int) -> None:
        super().__init__(stage)
        self.user_id = user_id
        self.seat = seat
        self._rendered: tuple[object, int] | None = None
        """What the latest screen was made from, and its hash."""

    @property
    def focus(self) -> Focus:
        return self.services.focuses.get(self.table_id, self.user_id)

    def _source(self, match: Match) -> object:
        focus = self.focus
        return match, focus.language, focus.shown, focus.refusal

    def render(self, match: Match | None = None) -> tuple[Match, Screen]:
        match = match or self.stage.match
        screen = panel_screen(self.stage.presenter, match, self.seat, self.focus, in_dm=self.in_dm)
        self._rendered = self._source(match), hash(screen)
        return match, screen

    @property
    def is_current(self) -> bool:
        """Whether it is known without rendering, as it is just after an answer."""
        return self._rendered == (self._source(self.stage.match), self._shown)


class ChannelPanel(Panel):
    in_dm = False

    async def sync(self) -> None:
        focus = self.focus
        if (grip := focus.in_channel) is None:
            return
        match, screen = self.render()
        if self.shows(screen) or await self.edit_through(grip, screen):
            self.stage.delivered(match, self.seat)
        elif focus.in_channel is grip:
            focus.in_channel = None


class DmPanel(Panel):
    in_dm = True

    def __init__(
        self, stage: Stage, user_id: int, seat: int, inbox: Inbox | None, *, resumed: bool
    ) -> None:
        super().__init__(stage, user_id, seat)
        self.inbox = self._stored = inbox or Inbox()
        self._maybe_sent = resumed
        self._written_at = float("-inf")
        self._shown_timer: Timer | None = None
        self._notices = Notices(self)
        self._deleted_ids: tuple[int, ...] = ()
        self._turn: Turn | None = None
        self._litter_turn: Turn | None = None

    def poke(self) -> None:
        """News must not wait behind this panel's own less urgent request."""
        budget = self.services.budget
        if self._litter_turn:
            budget.withdraw(self._litter_turn)
        if self._turn and not self.inbox.is_sending and (self.focus.in_dm or self._needs_sending):
            budget.withdraw(self._turn)
        elif self._turn:
            budget.move(self._turn, self._urgency())
        super().poke()

    async def sync(self) -> None:
        self._follow_the_player()
        if not self.inbox.closed:
            try:
                await self._draw()
            except discord.HTTPException as error:
                await self.recover(error)
        await self._store()
        await self._notices.tell_of_closed_dms()
        await self._notices.remind()
        await self._store()
        await self._clear_litter()

    async def _store(self) -> None:
        inbox = self.inbox
        if inbox != self._stored and not self.is_retired:
            await tables.save_place(self.services.database, self.table_id, self.user_id, inbox)
            self._stored = inbox

    def _follow_the_player(self) -> None:
        """The message that the player last used becomes the panel."""
        inbox, focus = self.inbox, self.focus
        grip = focus.in_dm
        if grip and grip.message_id != inbox.message_id:
            if grip.at >= inbox.sent_at and grip.message_id not in self._deleted_ids:
                self._replace_message(grip.channel_id, grip.message_id, grip.at)
            else:
                # That answer was drawn on a message that a newer panel has replaced.
                focus.in_dm = None
                self.forget()
        if inbox.closed and focus.typed_at > inbox.sent_at:
            self.inbox = replace(self.inbox, closed=False)

    def _replace_message(self, channel_id: int, message_id: int, at: float) -> None:
        old = self.inbox
        litter = (*old.litter, (old.channel_id, old.message_id))
        self.inbox = replace(
            old,
            channel_id=channel_id,
            message_id=message_id,
            sent_at=at,
            closed=False,
            litter=tuple(place for place in litter if place[1] not in (0, message_id)),
        )

    def _urgency(self) -> Urgency:
        timer = self.stage.match.table.timer_of(self.seat)
        is_asked = timer is not None and timer != self._shown_timer
        if is_asked:
            return Urgency.PROMPT
        return Urgency.MOVE if self._needs_sending else Urgency.REFRESH

    @property
    def _needs_sending(self) -> bool:
        inbox = self.inbox
        return not inbox.message_id or inbox.is_sending or self.focus.typed_at > inbox.sent_at

    async def _draw(self) -> None:
        if self._needs_sending:
            await self._send()
            return
        if self.is_current:
            self._drawn(self.stage.match)
            return
        match, screen = self.render()
        if self.shows(screen) or await self._edit_freely(screen):
            self._drawn(match)
        else:
            bunch = BUNCH_SECONDS_WHILE_IN_CHANNEL if self.focus.in_channel else BUNCH_SECONDS
            due = self._written_at + bunch
            if self._urgency() is Urgency.REFRESH and due > self.services.clock.now():
                self.poke_at(due)
            else:
                await self._edit()

    def _drawn(self, match: Match) -> None:
        self._shown_timer = match.table.timer_of(self.seat)
        self.stage.delivered(match, self.seat)

    async def _edit_freely(self, screen: Screen) -> bool:
        focus = self.focus
        grip = focus.in_dm
        edited = await self.edit_through(grip, screen)
        if not edited and focus.in_dm is grip:
            focus.in_dm = None
        return edited

    async def _wait_for_turn(self) -> bool:
        self._turn = self.services.budget.queue(self._urgency())
        try:
            return await self._turn
        finally:
            self._turn = None

    async def _edit(self) -> None:
        if not await self._wait_for_turn():
            return
        match, screen = self.render()
        self._written_at = self.services.clock.now()
        with self.writing() as write:
            await self.services.api.edit(self.inbox.channel_id, self.inbox.message_id, screen)
            write.screen = screen
        self._drawn(match)

    async def _send(self) -> None:
        services = self.services
        channel_id = self.inbox.channel_id or await self._open_dm()
        self.inbox = replace(self.inbox, is_sending=True)
        await self._store()
        await self._wait_for_turn()
        match, screen = self.render()
        at = max(services.clock.now(), self.focus.typed_at)
        in_doubt, self._maybe_sent = self._maybe_sent, True
        with self.writing() as write:
            nonce = f"{self.table_id}-{self.seat}d{self.inbox.sends}"
            message_id = await services.api.send(channel_id, screen, nonce)
            # A repeated nonce returns the earlier message, as it was then.
            write.screen = None if in_doubt else screen
        self._maybe_sent = False
        self.focus.in_dm = None
        self._replace_message(channel_id, message_id, at)
        self.inbox = replace(self.inbox, sends=self.inbox.sends + 1, is_sending=False)
        self._drawn(match)
        if in_doubt:
            self.poke()

    async def _open_dm(self) -> int:
        services = self.services
        channel_id = await people.dm_channel(services.database, self.user_id)
        if not channel_id:
            await services.budget.take(self._urgency())
            channel_id = await services.api.open_dm(self.user_id)
            await people.save_dm_channel(services.database, self.user_id, channel_id)
        return channel_id

    async def recover(self, error: discord.HTTPException) -> None:
        if error.code == errors.UNKNOWN_MESSAGE or error.code in errors.CANNOT_EDIT:
            self.inbox = replace(self.inbox, message_id=0)
            self.poke()
        elif error.status in (403, 404) or error.code in _DM_REFUSALS:
            # Refused DMs count towards a ban, so none is tried again until the player writes.
            now = self.services.clock.now()
            self.inbox = replace(self.inbox, closed=True, sent_at=now, is_sending=False)
            if error.code == errors.UNKNOWN_CHANNEL:
                await people.save_dm_channel(self.services.database, self.user_id, 0)
        else:
            raise error

    async def _clear_litter(self) -> None:
        while self.inbox.litter and not self.is_poked:
            self._litter_turn = self.services.budget.queue(Urgency.REFRESH)
            may_send, self._litter_turn = await self._litter_turn, None
            if not may_send or self.is_poked:
                return
            (channel_id, message_id), *rest = self.inbox.litter
            self._deleted_ids = (*self._deleted_ids[-3:], message_id)
            with unless_refused():
                await self.services.api.delete(channel_id, message_id)
            self.inbox = replace(self.inbox, litter=tuple(rest))
            await self._store()
