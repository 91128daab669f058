"""Messages that notify one player, which an edit of their panel cannot do."""

from msgspec.structs import replace

from bot.live.inbox import Inbox
from bot.live.message import MessageOwner
from bot.tables.model import Timer
from bot.tables.names import thread_title
from bot.tables.panel_state import PanelState
from bot.tables.scene import Scene
from bot.tables.screens import private_scene, public_scene
from bot.ui.screen import Screen
from bot.wire.budget import Ticket, Urgency
from bot.wire.errors import unless_refused
from engine.options import SLOW_SECONDS

# Someone who acted this recently is still looking, and needs no notification.
_LOOKING_SECONDS = 25.0
_SHARE_LEFT_AT_A_WARNING = 1 / 6


class Reminders:
    """Each method is given the player's inbox, and returns it with what was sent noted."""

    def __init__(self, owner: MessageOwner, user_id: int, seat: int) -> None:
        self._owner = owner
        self._api = owner.services.api
        self._user_id = user_id
        self._seat = seat
        self._token = ""
        """The one that sent the standing reminder, and so can delete it."""

    async def tell_of_closed_dms(self, inbox: Inbox) -> Inbox:
        table = self._owner.match.table
        if not inbox.closed or inbox.told_closed or not table.is_open:
            return inbox
        await self._ping_in_channel("dm.closed", f"{table.id}-{self._seat}c")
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
            with unless_refused():
                await self._api.delete_follow_up(self._token, inbox.reminder[1])
                return replace(inbox, reminder=None)
        return replace(inbox, reminder=None, litter=(*inbox.litter, inbox.reminder))

    async def remind(self, inbox: Inbox, state: PanelState) -> Inbox:
        """Announce a turn that follows a wait, once. Raises if the DM is refused."""
        timer = self._timer()
        if timer is None or timer.prompt_id == inbox.reminded_of:
            return inbox
        if timer.started - max(state.at, inbox.sent_at) <= _LOOKING_SECONDS:
            return inbox
        key = "your_turn" if timer.required else "your_answer"
        return await self._notify(inbox, state, key, f"r{timer.prompt_id}")

    def warning_time(self, inbox: Inbox) -> float | None:
        """When to announce the deadline of a slow turn, if that is still to do."""
        timer = self._timer()
        if timer is None or timer.allowed < SLOW_SECONDS or timer.prompt_id == inbox.warned_of:
            return None
        if not timer.required or self._owner.match.table.waits_on(timer):
            return None
        return timer.deadline - timer.allowed * _SHARE_LEFT_AT_A_WARNING

    async def warn(self, inbox: Inbox, state: PanelState) -> Inbox:
        moment = self.warning_time(inbox)
        if moment is None or moment > self._owner.services.clock.now():
            return inbox
        inbox = await self._notify(inbox, state, "deadline", f"l{self._prompt_id()}")
        return replace(inbox, warned_of=self._prompt_id())

    async def call_back(self, inbox: Inbox, state: PanelState) -> Inbox:
        """Say that the table has been woken, to all but whoever woke it."""
        table = self._owner.match.table
        until = table.players[self._seat].called_until
        if until <= inbox.called_until or table.status != "playing":
            return inbox
        woken = (
            n for e in reversed(self._owner.match.recent) for n in e.notes if n.kind == "woken"
        )
        if next((note.seat for note in woken), None) != self._seat:
            inbox = await self._notify(inbox, state, "woken", f"w{int(until) % 10**8}")
        return replace(inbox, called_until=until)

    async def tell_of_ending(self, inbox: Inbox, state: PanelState) -> Inbox:
        """The edit of a panel is not enough where a manager has ended the match."""
        table = self._owner.match.table
        is_gone = table.players[self._seat].absence == "left"
        if table.close_reason != "ended" or inbox.told_ended or is_gone:
            return inbox
        inbox = await self._notify(inbox, state, "ended", "e")
        return replace(inbox, told_ended=True, reminder=None)

    async def _notify(self, inbox: Inbox, state: PanelState, key: str, mark: str) -> Inbox:
        """One reminder stands at a time."""
        nonce = f"{self._owner.match.table.id}-{self._seat}{mark}"
        self._token = ""
        if inbox.closed:
            reminder = await self._ping_in_channel(f"dm.{key}", nonce)
        else:
            reminder = inbox.channel_id, await self._send_dm(inbox.channel_id, state, key, nonce)
        litter = (*inbox.litter, inbox.reminder) if inbox.reminder else inbox.litter
        return replace(inbox, reminded_of=self._prompt_id(), reminder=reminder, litter=litter)

    def _line(self, key: str, scene: Scene) -> str:
        text = scene.text
        return text(
            key,
            game=thread_title(self._owner.match.table, text),
            deadline=scene.deadline(self._seat),
        )

    async def _ping_in_channel(self, key: str, nonce: str) -> tuple[int, int] | None:
        table, channel_id = self._owner.match.table, self._owner.channel_id
        if table.unlisted:
            return None
        scene = public_scene(self._owner.presenter, table)
        is_playable = table.is_open and key != "dm.closed"
        line = self._line(key, scene) + scene.text("dm.tap_hand") * is_playable
        screen = Screen(content=f"<@{self._user_id}> {line}", pings=(self._user_id,))
        with unless_refused():
            ticket = Ticket(Urgency.PROMPT)
            return channel_id, await self._api.send(channel_id, screen, nonce, ticket)
        return None

    async def _send_dm(self, channel_id: int, state: PanelState, key: str, nonce: str) -> int:
        owner = self._owner
        scene = private_scene(owner.presenter, owner.match, self._seat, state)
        screen = Screen(content=self._line(f"dm.{key}", scene))
        if (token := state.in_dm) and token.is_valid(owner.services.clock.now()):
            with unless_refused():
                message_id = await self._api.follow_up(token.token, screen)
                self._token = token.token
                return message_id
        return await self._api.send(channel_id, screen, nonce, Ticket(Urgency.PROMPT))
