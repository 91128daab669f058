"""Messages that notify one player, which an edit of their panel cannot do."""

import logging
from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.live.inbox import Inbox
from bot.live.message import MessageOwner
from bot.live.notices import mute_button
from bot.store import nudges
from bot.tables.model import Timer
from bot.tables.names import thread_title
from bot.tables.panel_state import PanelState
from bot.tables.scene import Scene
from bot.tables.screens import private_scene, public_scene
from bot.tables.timers import warning_seconds
from bot.ui.markup import day_and_time
from bot.ui.screen import Row, Screen, mentioning
from bot.ui.text import duration
from bot.wire import errors
from bot.wire.budget import Ticket, Urgency
from bot.wire.errors import unless_refused
from engine.options import SLOW_SECONDS

log = logging.getLogger(__name__)

# Someone who acted this recently is still looking, and needs no notification.
LOOKING_SECONDS = 25.0
# A message would move the buttons under the finger of someone who is tapping.
_TAPPING_SECONDS = 10.0


def _mute_row(sender_id: int, scene: Scene) -> tuple[Row, ...]:
    return ((mute_button(sender_id, scene.text),),) if sender_id else ()


class Reminders:
    """Each method is given the player's inbox, and returns it with what was sent noted."""

    def __init__(self, owner: MessageOwner, user_id: int, seat: int) -> None:
        self._owner = owner
        self._api = owner.services.api
        self._user_id = user_id
        self._seat = seat
        self._token = ""
        """The one that sent the standing reminder, and so can delete it."""
        self.buzzed_at = 0.0
        """When a new panel, or the pointer to one, last notified the player."""
        self.goes_by_dm = True
        """Otherwise each is a mention in the channel."""

    async def point_to_channel(self, inbox: Inbox) -> Inbox:
        """Say once where to find the panel, if it cannot be in the DM."""
        table = self._owner.match.table
        if self.goes_by_dm or inbox.told_closed or not table.is_open:
            return inbox
        key = "dm.closed" if inbox.closed else "dm.barred"
        await self._ping_in_channel(key, f"{table.id}-{self._seat}c")
        self.buzzed_at = self._owner.services.clock.now()
        return replace(inbox, told_closed=True)

    def _timer(self) -> Timer | None:
        """Of the prompt that is worth a notification: a turn or, at a slow pace, any."""
        table = self._owner.match.table
        timer = table.timer_of(self._seat)
        if timer is None or table.is_asleep or not table.players[self._seat].is_present:
            return None
        return timer if timer.required or timer.allowed >= SLOW_SECONDS else None

    def _prompt_id(self) -> int:
        return timer.prompt_id if (timer := self._timer()) else 0

    async def take_back(self, inbox: Inbox) -> Inbox:
        """Remove the reminder of a turn that is over."""
        if inbox.reminder is None or inbox.reminded_of == self._prompt_id():
            return inbox
        if self._token:
            channel_id, message_id = inbox.reminder
            with suppress(errors.ThrottledError), unless_refused():
                await self._api.delete_follow_up(self._token, message_id, channel_id)
                return replace(inbox, reminder=None)
        return replace(inbox, reminder=None, litter=(*inbox.litter, inbox.reminder))

    async def remind(self, inbox: Inbox, state: PanelState) -> Inbox:
        """Announce a turn that follows a wait, once. Raises if the DM is refused."""
        timer = self._timer()
        if timer is None or timer.prompt_id == inbox.reminded_of:
            return inbox
        if timer.started - max(state.at, self.buzzed_at) <= LOOKING_SECONDS:
            return inbox
        key = "your_turn" if timer.required else "your_answer"
        return await self._notify(inbox, state, key, f"r{timer.prompt_id}")

    async def warn(self, inbox: Inbox, state: PanelState) -> Inbox:
        """Announce once that a turn is near its end."""
        moment, now = self._owner.warning_time(self._seat), self._owner.services.clock.now()
        if moment is None or moment > now or self._prompt_id() in (0, inbox.warned_of):
            return inbox
        inbox = replace(inbox, warned_of=self._prompt_id())
        if now - state.at <= _TAPPING_SECONDS:
            return inbox
        return await self._notify(inbox, state, "deadline", f"l{self._prompt_id()}")

    async def call_back(self, inbox: Inbox, state: PanelState) -> Inbox:
        """Say that the table has been woken, to all but whoever woke it."""
        table = self._owner.match.table
        until = table.players[self._seat].called_until
        if until <= inbox.called_until or table.status != "playing":
            return inbox
        notes = (note for entry in reversed(self._owner.match.recent) for note in entry.notes)
        waker = next((note.seat for note in notes if note.kind in ("woken", "reinvited")), None)
        sender_id, mark = 0 if waker is None else table.players[waker].user_id, int(until) % 10**8
        if waker != self._seat and await self._may_nudge(sender_id, f"{table.id} {until}"):
            inbox = await self._notify(inbox, state, "woken", f"w{mark}", sender_id)
        return replace(inbox, called_until=until)

    async def _may_nudge(self, sender_id: int, occasion: str) -> bool:
        database, now = self._owner.services.database, self._owner.services.clock.now()
        return not sender_id or bool(
            await nudges.take(database, sender_id, [self._user_id], occasion, now)
        )

    async def tell_of_ending(self, inbox: Inbox, state: PanelState) -> Inbox:
        """The edit of a panel is not enough where a manager has ended the match."""
        table = self._owner.match.table
        is_gone = table.players[self._seat].absence == "left"
        if table.close_reason != "ended" or inbox.told_ended or is_gone:
            return inbox
        inbox = await self._notify(inbox, state, "ended", "e")
        return replace(inbox, told_ended=True, reminder=None)

    async def _notify(
        self, inbox: Inbox, state: PanelState, key: str, mark: str, sender_id: int = 0
    ) -> Inbox:
        """One reminder stands at a time. `sender_id` is the person who has caused it, if any."""
        nonce = f"{self._owner.match.table.id}-{self._seat}{mark}"
        self._token = ""
        reminder = None
        if self.goes_by_dm and inbox.channel_id:
            reminder = await self._send_dm(inbox.channel_id, state, key, nonce, sender_id)
        reminder = reminder or await self._ping_in_channel(f"dm.{key}", nonce, sender_id)
        litter = (*inbox.litter, inbox.reminder) if inbox.reminder else inbox.litter
        return replace(inbox, reminded_of=self._prompt_id(), reminder=reminder, litter=litter)

    def _line(self, key: str, scene: Scene) -> str:
        text, table = scene.text, self._owner.match.table
        timer = table.timer_of(self._seat)
        return text(
            key,
            game=thread_title(table, text),
            date=timer and day_and_time(table.shown_time(timer.deadline)),
            time=timer and duration(warning_seconds(timer), text),
        )

    async def _ping_in_channel(
        self, key: str, nonce: str, sender_id: int = 0
    ) -> tuple[int, int] | None:
        table, channel_id = self._owner.match.table, self._owner.channel_id
        if table.unlisted:
            return None
        scene = public_scene(self._owner.presenter, table)
        is_playable = table.is_open and key not in ("dm.closed", "dm.barred")
        line = self._line(key, scene) + scene.text("dm.tap_hand") * is_playable
        screen = mentioning([self._user_id], line, *_mute_row(sender_id, scene))
        with unless_refused():
            ticket = Ticket(Urgency.PROMPT)
            return channel_id, await self._api.send(channel_id, screen, nonce, ticket)
        return None

    async def _send_dm(
        self, channel_id: int, state: PanelState, key: str, nonce: str, sender_id: int
    ) -> tuple[int, int] | None:
        """None if Discord refuses it, unless that is because the player's DMs are closed."""
        owner = self._owner
        scene = private_scene(owner.presenter, owner.match, self._seat, state)
        screen = Screen(content=self._line(f"dm.{key}", scene), rows=_mute_row(sender_id, scene))
        if (token := state.in_dm) and token.is_valid(owner.services.clock.now()):
            with suppress(errors.ThrottledError), unless_refused():
                message_id = await self._api.follow_up(token.token, screen, 0, channel_id)
                self._token = token.token
                return channel_id, message_id
        try:
            ticket = Ticket(Urgency.PROMPT)
            return channel_id, await self._api.send_dm(channel_id, screen, nonce, ticket)
        except errors.NewDmsBarredError:
            return None
        except discord.HTTPException as error:
            if errors.is_passing(error) or error.code in errors.DMS_CLOSED:
                raise
            log.warning("A reminder of table %s was refused: %s", owner.match.table.id, error)
            return None
