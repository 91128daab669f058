"""A player's panel in their DM."""

from contextlib import suppress

import discord
import msgspec
from msgspec.structs import replace

from bot.live.inbox import Inbox
from bot.live.message import OLD_MESSAGE_SECONDS, MessageOwner
from bot.live.panel import Panel
from bot.live.reminders import LOOKING_SECONDS, Reminders
from bot.store import people
from bot.tables import queries
from bot.tables.match import Match
from bot.tables.model import Entry, Timer
from bot.tables.panel_state import PanelState
from bot.tables.presenter import Show
from bot.tables.screens import private_scene, result_screen
from bot.ui.screen import Screen
from bot.wire import errors
from bot.wire.api import SILENT, EditToken
from bot.wire.budget import Ticket, Urgency, WithdrawnError
from bot.wire.call import Call

# With no token an edit is counted, so moves that do not ask the player anything are bunched.
BUNCH_SECONDS = 1.5
BUNCH_SECONDS_WHILE_IN_CHANNEL = 5.0
_IN_SIGHT_SECONDS = 600.0


class DmPanel(Panel):
    """At a result, its message is left standing to show that, and a new one takes over."""

    in_dm = True

    def __init__(
        self, owner: MessageOwner, user_id: int, seat: int, inbox: Inbox | None, *, resumed: bool
    ) -> None:
        super().__init__(owner, user_id, seat)
        self.inbox = self._stored = inbox or Inbox()
        self._digest = self.inbox.shown
        self._deleting_tokens: dict[int, str] = {}
        """For old panels that a token can delete without a counted request."""
        self._maybe_sent = resumed
        self._edited_at = float("-inf")
        self._shown_timer: Timer | None = None
        self._drawn_to = owner.match.last_move_at
        self._reminders = Reminders(owner, user_id, seat)
        self._reminders.buzzed_at = self.inbox.sent_at
        self._repost_asked_at = float("-inf")
        self._drawing, self._deleting = Ticket(), Ticket()
        self._read_to = max(self.inbox.results_to, owner.match.table.players[seat].joined_at)
        self._results: list[Entry] = []
        """Those with a result that is still to be left standing."""
        self._result_id = 0
        self._barred_until = float("-inf")
        self._redrawn_for = owner.match.prompt_id(seat) if resumed else 0

    @property
    def channel_id(self) -> int:
        return self.inbox.channel_id

    @property
    def message_id(self) -> int:
        return self.inbox.message_id

    @property
    def _is_barred(self) -> bool:
        """Whether Discord lets the bot send no new message to a DM now."""
        return self.services.clock.now() < self._barred_until

    @property
    def is_out_of_reach(self) -> bool:
        has_none = self._is_barred and not self.inbox.message_id
        return self.inbox.closed or has_none or super().is_out_of_reach

    def _restore_step(self) -> None:
        """Bring back a move that was waiting at Confirm when its state was last in memory."""
        match, kept = self.owner.match, self.inbox.unconfirmed
        if kept and kept[0] == match.prompt_id(self.seat) and not self.state.at:
            with suppress(msgspec.DecodeError):
                step = msgspec.json.decode(kept[1], type=self.owner.presenter.step_type)
                state = self.services.panel_states.touch(self.table_id, self.user_id)
                state.show(Show(step), kept[0])

    def unconfirmed_move(self) -> object | None:
        self._restore_step()
        presenter, match = self.owner.presenter, self.owner.match
        if not (self.state.shown.step and match.prompt_id(self.seat)):
            return None
        scene = private_scene(presenter, match, self.seat, self.state)
        return presenter.unconfirmed_move(match.view(self.seat), scene) if scene.step else None

    def _note_unconfirmed(self) -> None:
        kept = None
        if self.unconfirmed_move() is not None:
            kept = self.state.prompt_id, msgspec.json.encode(self.state.shown.step).decode()
        if kept != self.inbox.unconfirmed:
            self.inbox = replace(self.inbox, unconfirmed=kept)

    async def _remove(self, state: PanelState) -> None:
        inbox = self.inbox
        for place in ((inbox.channel_id, inbox.message_id), inbox.reminder, *inbox.litter):
            if place and place[1]:
                with suppress(*errors.REQUEST_ERRORS):
                    await self.services.api.delete(*place)

    def next_screen(self, match: Match) -> Screen:
        presenter, is_present = self.owner.presenter, match.table.players[self.seat].is_present
        unread = [entry for entry in match.recent if entry.seq > self._read_to]
        self._read_to = max(self._read_to, match.table.seq)
        if self._results or (unread and is_present and not self.inbox.closed):
            scene = private_scene(
                presenter, match, self.seat, self.state, pictures=self.shows_pictures
            )
            self._results += (e for e in unread if result_screen(presenter, match, e, scene))
            if self._results and (
                screen := result_screen(presenter, match, self._results[0], scene)
            ):
                return screen
        return super().next_screen(match)

    def _latest(self) -> tuple[Match, Screen]:
        return self.owner.match, self.next_screen(self.owner.match)

    async def answer(self, call: Call, match: Match) -> None:
        pressed = call.interaction.message
        if pressed is not None and pressed.id == self._result_id:
            # The second half of a double tap must not draw over a result.
            await call.acknowledge()
        else:
            await super().answer(call, match)

    def repost(self) -> None:
        """Replace the panel by a new message, which stands below all else."""
        self._repost_asked_at = self.services.clock.now()
        self.mark_stale()

    def mark_stale(self) -> None:
        """News must not wait behind this panel's own less urgent request."""
        self._deleting.withdraw()
        if not self.inbox.is_sending and (self.state.in_dm or self._needs_sending):
            self._drawing.withdraw()
        else:
            self._drawing.set_urgency(self._urgency())
        super().mark_stale()

    async def sync(self) -> None:
        self._note_unconfirmed()
        self._follow_the_player()
        self._doubt_a_standing_turn()
        try:
            if not self.inbox.closed:
                with suppress(WithdrawnError):
                    await self._draw()
        except discord.HTTPException as error:
            if self.is_out_of_reach:
                await self.notify()
            await self.recover(error)
        if (shown := self.settled_digest()) != self.inbox.shown:
            self.inbox = replace(self.inbox, shown=shown)
        await self._store()
        try:
            await self.notify()
        except discord.HTTPException as error:
            await self.recover(error)
        await self._store()
        self.plan_ahead()
        if self._is_barred and self._needs_sending and self.owner.match.table.is_open:
            self.mark_stale_by(self._barred_until)
        with suppress(WithdrawnError):
            await self._delete_old_messages()

    async def notify(self) -> None:
        """Send or take back whatever reminders the table now calls for."""
        reminders = self._reminders
        reminders.goes_by_dm = not self.is_out_of_reach
        self.inbox = await reminders.point_to_channel(self.inbox)
        self.inbox = await reminders.take_back(self.inbox)
        standing = self.inbox.reminder
        self.inbox = await reminders.call_back(self.inbox, self.state)
        may_be_far_above = self.services.clock.now() - self.inbox.sent_at > _IN_SIGHT_SECONDS
        if self.inbox.reminder != standing and may_be_far_above and not self.inbox.closed:
            self.repost()
        self.inbox = await reminders.remind(self.inbox, self.state)
        self.inbox = await reminders.warn(self.inbox, self.state)
        self.inbox = await reminders.tell_of_ending(self.inbox, self.state)

    async def _store(self) -> None:
        inbox = self.inbox
        if inbox != self._stored and not self.is_retired:
            await queries.save_place(self.services.database, self.table_id, self.user_id, inbox)
            self._stored = inbox

    def _follow_the_player(self) -> None:
        """A message that the player has used becomes the panel, unless a newer one stands below."""
        inbox, state = self.inbox, self.state
        token = state.in_dm
        if token and token.message_id != inbox.message_id:
            is_fresh = token.at >= inbox.sent_at
            if is_fresh and token.message_id > inbox.message_id:
                self._replace_message(token.channel_id, token.message_id, token.at)
            else:
                used = (token.channel_id, token.message_id)
                if is_fresh and used not in inbox.litter:
                    self.inbox = replace(inbox, litter=(*inbox.litter, used))
                state.in_dm = None
                self.forget()
        if inbox.closed and self._repost_asked_at > inbox.sent_at:
            self.inbox = replace(self.inbox, closed=False)

    def _replace_message(self, channel_id: int, message_id: int, at: float) -> None:
        old = self.inbox
        if not old.message_id:
            self._reminders.buzzed_at = at
        to_delete = (*old.litter, (old.channel_id, old.message_id))
        self.inbox = replace(
            old,
            channel_id=channel_id,
            message_id=message_id,
            sent_at=at,
            closed=False,
            litter=tuple(place for place in to_delete if place[1] not in (0, message_id)),
        )

    def _urgency(self) -> Urgency:
        timer = self.owner.match.table.timer_of(self.seat)
        is_asked = timer is not None and timer != self._shown_timer
        if is_asked:
            return Urgency.PROMPT
        return Urgency.MOVE if self._needs_sending else Urgency.REFRESH

    @property
    def _needs_sending(self) -> bool:
        inbox = self.inbox
        return not inbox.message_id or inbox.is_sending or self._repost_asked_at > inbox.sent_at

    @property
    def _is_old(self) -> bool:
        """Whether to replace the panel. That takes a move: a mere restart leaves it be."""
        match = self.owner.match
        is_news = match.last_move_at != self._drawn_to
        has_moved = match.table.is_open and is_news and not self._results
        return has_moved and self.services.clock.now() - self.inbox.sent_at > OLD_MESSAGE_SECONDS

    async def _draw(self) -> None:
        match, screen = self._latest()
        if (
            self._needs_sending or (self._is_old and not self.shows(screen))
        ) and not self._is_barred:
            try:
                if not await self._find_sent() and not await self._send_by_token(self.state.in_dm):
                    await self._send()
            except errors.NewDmsBarredError as error:
                self._barred_until = error.until
                self.inbox = replace(self.inbox, is_sending=False)
                self.mark_stale()
        elif not self.inbox.message_id or (not self.shows(screen) and self.waits_for_spacing()):
            return
        elif self.shows(screen) or await self._edit_freely(screen):
            await self._drawn(match)
        else:
            bunch = BUNCH_SECONDS_WHILE_IN_CHANNEL if self.state.in_channel else BUNCH_SECONDS
            due = self._edited_at + bunch
            if self._urgency() is Urgency.REFRESH and due > self.services.clock.now():
                self.mark_stale_at(due)
            else:
                await self._edit()

    async def _drawn(self, match: Match) -> None:
        if not self._results:
            self._shown_timer = match.table.timer_of(self.seat)
            self._drawn_to = match.last_move_at
            self.owner.delivered(match, self.seat)
            return
        if self.shows(self.next_screen(match)):
            await self._leave_result_standing()
        self.mark_stale()

    async def _leave_result_standing(self) -> None:
        token, self.state.in_dm = self.state.in_dm, None
        self._result_id, now = self.inbox.message_id, self.services.clock.now()
        self.inbox = replace(
            self.inbox, message_id=0, sent_at=now, results_to=self._results.pop(0).seq
        )
        self.forget()
        await self._store()
        await self._send_by_token(token)

    async def _find_sent(self) -> bool:
        """Take up a panel whose sending was cut short. Left alone, it would stand stale below."""
        inbox, found = self.inbox, 0
        if inbox.is_sending and inbox.channel_id:
            with errors.unless_refused():
                after = max([inbox.message_id, *(message_id for _, message_id in inbox.litter)])
                found = await self.services.api.find_own_message(
                    inbox.channel_id, self.table_id, after
                )
        if found:
            self._replace_message(inbox.channel_id, found, self.services.clock.now())
            self.inbox = replace(self.inbox, sends=inbox.sends + 1, is_sending=False)
            self.forget()
            self.mark_stale()
        return bool(found)

    async def _send_by_token(self, token: EditToken | None) -> bool:
        """A follow-up is not counted, and its token can go on editing it."""
        clock, api, flags = self.services.clock, self.services.api, self._flags()
        if token is None or not token.is_valid(clock.now()) or self.inbox.is_sending:
            return False
        self.inbox = replace(self.inbox, is_sending=True)
        await self._store()
        (_, screen), at, held = self._latest(), clock.now(), self.state.in_dm
        with suppress(errors.ThrottledError), errors.unless_refused(), self.writing() as write:
            message_id = await api.follow_up(token.token, screen, flags, token.channel_id)
            write.screen = screen
            self._deleting_tokens = {token.message_id: token.token}
            self._replace_message(token.channel_id, message_id, at)
            self.inbox = replace(self.inbox, is_sending=False)
            if self.state.in_dm is held:
                self.state.in_dm = replace(token, message_id=message_id)
            self.mark_stale()
            return True
        return False

    async def _edit_freely(self, screen: Screen) -> bool:
        state = self.state
        token = state.in_dm
        with suppress(errors.ThrottledError):
            if await self.edit_through(token, screen):
                return True
            if state.in_dm is token:
                state.in_dm = None
        return False

    def _flags(self) -> int:
        """A new panel buzzes only after a deal or a result, and for someone who is not looking."""
        is_looking = self.services.clock.now() - self.state.at <= LOOKING_SECONDS
        return SILENT if is_looking or self.inbox.message_id else 0

    def _new_ticket(self) -> Ticket:
        self._drawing = Ticket(self._urgency())
        return self._drawing

    async def _edit(self) -> None:
        inbox, (match, screen) = self.inbox, self._latest()

        async def latest() -> Screen:
            nonlocal match, screen
            match, screen = self._latest()
            self._edited_at = self.services.clock.now()
            return screen

        with self.writing() as write:
            ticket = self._new_ticket()
            await self.services.api.edit(inbox.channel_id, inbox.message_id, latest, ticket)
            write.screen = screen
        await self._drawn(match)

    async def _send(self) -> None:
        services = self.services
        channel_id = self.inbox.channel_id or await self._open_dm()
        self.inbox = replace(self.inbox, channel_id=channel_id, is_sending=True)
        await self._store()
        (match, screen), at = self._latest(), 0.0

        async def latest() -> Screen:
            nonlocal match, screen, at
            match, screen = self._latest()
            at = max(services.clock.now(), self._repost_asked_at)
            return screen

        in_doubt, self._maybe_sent = self._maybe_sent, True
        with self.writing() as write:
            nonce = f"{self.table_id}-{self.seat}d{self.inbox.sends}"
            ticket, flags = self._new_ticket(), self._flags()
            message_id = await services.api.send_dm(channel_id, latest, nonce, ticket, flags)
            # A repeated nonce returns the earlier message, as it was then.
            write.screen = None if in_doubt else screen
        self._maybe_sent = False
        self.state.in_dm = None
        self._replace_message(channel_id, message_id, at)
        self.inbox = replace(self.inbox, sends=self.inbox.sends + 1, is_sending=False)
        await self._drawn(match)
        if in_doubt:
            self.mark_stale()

    async def _open_dm(self) -> int:
        services = self.services
        channel_id = await people.dm_channel(services.database, self.user_id)
        if not channel_id:
            channel_id = await services.api.open_dm(self.user_id, Ticket(self._urgency()))
            await people.save_dm_channel(services.database, self.user_id, channel_id)
        return channel_id

    async def recover(self, error: discord.HTTPException) -> None:
        if error.code == errors.UNKNOWN_MESSAGE:
            self.inbox = replace(self.inbox, message_id=0)
        elif error.code in errors.CANNOT_EDIT and not self._needs_sending:
            self.repost()
        elif error.code in errors.DMS_CLOSED:
            # Refused DMs count towards a ban, so none is tried again until the player writes.
            now = self.services.clock.now()
            self.inbox = replace(self.inbox, closed=True, sent_at=now, is_sending=False)
        elif error.code == errors.UNKNOWN_CHANNEL:
            await people.save_dm_channel(self.services.database, self.user_id, 0)
            self.inbox = replace(self.inbox, channel_id=0, message_id=0)
            raise error
        else:
            raise error
        self.mark_stale()

    async def _delete_old_messages(self) -> None:
        while self.inbox.litter and not self.is_stale:
            (channel_id, message_id), *rest = self.inbox.litter
            await self._delete(channel_id, message_id)
            self.inbox = replace(self.inbox, litter=tuple(rest))
            await self._store()

    async def _delete(self, channel_id: int, message_id: int) -> None:
        api = self.services.api
        if token := self._deleting_tokens.pop(message_id, None):
            with suppress(errors.ThrottledError), errors.unless_refused():
                await api.delete_follow_up(token, message_id, channel_id)
                return
        self._deleting = Ticket(Urgency.REFRESH)
        with errors.unless_refused():
            await api.delete(channel_id, message_id, self._deleting)
