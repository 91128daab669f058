"""A player's panel in their DM. At a result its message is left standing, and a new one follows."""

from contextlib import suppress

import discord

from bot.messages.message import LiveMessage, TableOwner
from bot.messages.panel import Inbox, Panel, restore_pending
from bot.messages.reminders import LOOKING_SECONDS, Reminders
from bot.screens.panel import private_scene, result_screen
from bot.store import people
from bot.tables.log import Entry
from bot.tables.match import Match
from bot.tables.model import Timer
from bot.ui.screen import Screen
from bot.ui.text import SHARED, Language
from bot.wire import errors
from bot.wire.api import SILENT, LatestScreen, Mark
from bot.wire.budget import Ticket, Urgency
from bot.wire.call import Call
from bot.wire.tokens import EditToken


class Results:
    """Those that are still to be left standing."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        joined_at = panel.owner.match.table.players[panel.seat].joined_at
        self._read_to = max(panel.place.results_to, joined_at)
        self.waiting: list[Entry] = []
        self.last_message_id = 0

    def next_screen(self, match: Match) -> Screen | None:
        panel, presenter = self._panel, self._panel.owner.presenter
        unread = [entry for entry in match.recent if entry.seq > self._read_to]
        self.pass_over(match)
        is_wanted = match.table.players[panel.seat].is_present and not panel.place.closed
        if not (self.waiting or (unread and is_wanted)):
            return None
        pictures = panel.shows_pictures
        scene = private_scene(presenter, match, panel.seat, panel.player, pictures=pictures)
        self.waiting += (entry for entry in unread if result_screen(presenter, match, entry, scene))
        return result_screen(presenter, match, self.waiting[0], scene) if self.waiting else None

    def pass_over(self, match: Match) -> None:
        self._read_to = max(self._read_to, match.table.seq)

    def leave_standing(self) -> None:
        panel, self.last_message_id = self._panel, self._panel.place.message_id
        panel.leave()
        panel.note(sent_at=panel.now(), results_to=self.waiting.pop(0).seq)


# With no token an edit is counted, so moves that do not ask the player anything are bunched.
BUNCH_SECONDS = 1.5
BUNCH_SECONDS_WHILE_IN_CHANNEL = 5.0


class DmPanel(Panel, LiveMessage[Inbox]):
    in_dm = True

    def __init__(
        self, owner: TableOwner, inbox: Inbox, user_id: int, seat: int, *, resumed: bool
    ) -> None:
        super().__init__(owner, inbox, user_id, seat)
        self._composed = self._delivered = owner.match
        self._shown_timer: Timer | None = None
        self._reminders, self._results = Reminders(self), Results(self)
        self._drawing = Ticket()
        self._barred_until = float("-inf")
        self._redrawn_for = owner.match.prompt_id(seat) if resumed else 0
        restore_pending(self)

    @property
    def _is_barred(self) -> bool:
        """Whether Discord lets the bot send no new message to a DM now."""
        return self.now() < self._barred_until

    @property
    def needs_sending(self) -> bool:
        return super().needs_sending and not self._is_barred

    @property
    def is_out_of_reach(self) -> bool:
        has_none = self._is_barred and not self.place.message_id
        return self.place.closed or has_none or super().is_out_of_reach

    def next_screen(self, match: Match) -> Screen:
        return self._results.next_screen(match) or self.render(match)

    async def answer(self, call: Call, match: Match) -> None:
        pressed = call.interaction.message
        if pressed is not None and pressed.id == self._results.last_message_id:
            # The second half of a double tap must not draw over a result.
            await call.acknowledge()
        else:
            await super().answer(call, match)

    def table_changed(self) -> None:
        if self.owner.session.is_on_page(self.user_id):
            self._results.pass_over(self.owner.match)
        super().table_changed()

    def wake(self) -> None:
        """News must not wait behind this panel's own less urgent request."""
        if self.state != "unconfirmed" and (self.token or self.state != "standing"):
            self._drawing.withdraw()
        else:
            self._drawing.set_urgency(self._urgency())
        super().wake()

    async def sync(self) -> None:
        restore_pending(self)
        self._follow_the_player()
        self.doubt_a_standing_turn()
        try:
            if not self.place.closed:
                await self.attempt(self.draw)
        except discord.HTTPException:
            if self.is_out_of_reach:
                await self._reminders.send_what_is_due()
            raise
        await self.store()
        await self.attempt(self._reminders.send_what_is_due)
        self.plan_ahead()
        if self._is_barred and self.state != "standing" and self.owner.is_open:
            self.wake_by(self._barred_until)
        await self.tidy_up()

    def _follow_the_player(self) -> None:
        """A message that the player has used becomes the panel, unless a newer one stands below."""
        inbox, token = self.place, self.token
        if token and token.message_id != inbox.message_id:
            is_fresh = token.at >= inbox.sent_at
            if is_fresh and token.message_id > inbox.message_id:
                self.stand_at(token.channel_id, token.message_id, token.at)
            else:
                if is_fresh:
                    self.discard(token.channel_id, token.message_id)
                self.token = None
                self.showing.forget()
        if inbox.closed and self.outdated_at > inbox.sent_at:
            self.note(closed=False)

    def stand_at(self, channel_id: int, message_id: int, at: float) -> None:
        if not self.place.message_id:
            self._reminders.buzzed_at = at
        self.note(closed=False)
        super().stand_at(channel_id, message_id, at)

    async def compose(self) -> Screen:
        self._composed = self.owner.match
        return self.next_screen(self._composed)

    def has_news(self) -> bool:
        """That takes a move: a mere restart leaves an old panel be."""
        has_moved = self._composed.last_move_at != self._delivered.last_move_at
        return self.owner.is_open and has_moved and not self._results.waiting

    def _urgency(self) -> Urgency:
        timer = self.owner.match.table.timer_of(self.seat)
        if timer is not None and timer != self._shown_timer and not self.is_set_aside:
            return Urgency.PROMPT
        return Urgency.REFRESH if self.state == "standing" else Urgency.MOVE

    def ticket(self) -> Ticket:
        self._drawing = Ticket(self._urgency())
        return self._drawing

    def gap(self) -> float:
        bunch = BUNCH_SECONDS_WHILE_IN_CHANNEL if self.player.in_channel else BUNCH_SECONDS
        return bunch if self._urgency() is Urgency.REFRESH else 0.0

    async def drawn(self) -> None:
        match, token = self._composed, self.token
        if not self._results.waiting:
            self._delivered, self._shown_timer = match, match.table.timer_of(self.seat)
            self.note_shown(match)
            return
        if self.showing.shows(self.next_screen(match)):
            self._results.leave_standing()
            await self._follow_up(token)
        self.wake()

    @property
    def _flags(self) -> int:
        """A new panel buzzes only after a deal or a result, and for someone who is not looking."""
        is_looking = self.is_set_aside or self.now() - self.player.at <= LOOKING_SECONDS
        return SILENT if is_looking or self.place.message_id else 0

    async def send(self, screen: Screen) -> None:
        if await self._follow_up(self.token):
            return
        try:
            if not self.place.channel_id:
                self.note(channel_id=await self._open_dm())
            await super().send(screen)
        except errors.NewDmsBarredError as error:
            self._barred_until = error.until
            self.note(is_sending=False)
            self.wake()

    async def post(self, screen: LatestScreen, earlier_try: Mark | None) -> int:
        inbox, send = self.place, self.services.api.send
        nonce, ticket = f"{self.owner.id}-{self.seat}d{inbox.number}", self.ticket()
        return await send(
            inbox.channel_id,
            screen,
            nonce,
            ticket,
            self._flags,
            is_dm=True,
            earlier_try=earlier_try,
        )

    async def _follow_up(self, token: EditToken | None) -> bool:
        """A follow-up is not counted, and its token can go on editing it."""
        if token is None or not token.is_valid(self.now()) or self.place.is_sending:
            return False
        self.note(is_sending=True)
        await self.store()
        screen, at, held = await self.compose(), self.now(), self.token
        with suppress(errors.ThrottledError), errors.unless_refused():
            with self.showing.writing() as write:
                sent = await self.services.api.follow_up(token, screen, self._flags)
                write.screen = screen
            self.discard(self.place.channel_id, self.place.message_id, token)
            self.stand_at(sent.channel_id, sent.message_id, at)
            if self.token is held:
                self.token = sent
            return True
        self.note(is_sending=False)
        return False

    async def _open_dm(self) -> int:
        services = self.services
        channel_id = await people.dm_channel(services.database, self.user_id)
        if not channel_id:
            channel_id = await services.api.open_dm(self.user_id, Ticket(self._urgency()))
            await people.save_dm_channel(services.database, self.user_id, channel_id)
        return channel_id

    async def recover(self, error: discord.HTTPException) -> None:
        if error.code in errors.DMS_CLOSED:
            # Refused DMs count towards a ban, so none is tried again until the player writes.
            self.note(closed=True, sent_at=self.now(), is_sending=False)
            self.wake()
            return
        if error.code == errors.UNKNOWN_CHANNEL:
            await people.save_dm_channel(self.services.database, self.user_id, 0)
            self.note(channel_id=0, message_id=0)
        await super().recover(error)

    async def withdraw(self, in_channel: EditToken | None, language: Language) -> None:
        """For a player who is no longer at the table: leave nothing that looks live."""
        api, inbox = self.services.api, self.place
        left = Screen(content=SHARED[language]("lobby.left"))
        for place in (inbox.reminder, (inbox.channel_id, inbox.message_id), *inbox.to_delete):
            if place and place[1]:
                with suppress(*errors.REQUEST_ERRORS):
                    await api.delete(*place, left)
        if in_channel:
            with suppress(*errors.REQUEST_ERRORS):
                await api.edit_by_token(in_channel, left)
