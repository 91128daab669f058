"""Messages that notify one player, which an edit of their panel cannot do."""

from msgspec.structs import replace

from bot.live.inbox import Inbox
from bot.live.message import MessageOwner
from bot.tables.panel_state import PanelState
from bot.tables.screens import private_scene, public_scene
from bot.ui.screen import Screen
from bot.wire.budget import Ticket, Urgency
from bot.wire.errors import unless_refused

# Someone who acted this recently is still looking, and needs no notification.
_LOOKING_SECONDS = 25.0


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

    def _turn(self) -> tuple[int, float]:
        """The id of the prompt that the player must answer and when it began, or zeros."""
        table = self._owner.match.table
        timer = table.timer_of(self._seat) if table.players[self._seat].is_present else None
        return (timer.prompt_id, timer.started) if timer and timer.required else (0, 0.0)

    async def take_back(self, inbox: Inbox) -> Inbox:
        """Remove the reminder of a turn that is over."""
        if inbox.reminder is None or inbox.reminded_of == self._turn()[0]:
            return inbox
        if self._token:
            with unless_refused():
                await self._api.delete_follow_up(self._token, inbox.reminder[1])
                return replace(inbox, reminder=None)
        return replace(inbox, reminder=None, litter=(*inbox.litter, inbox.reminder))

    async def remind(self, inbox: Inbox, state: PanelState) -> Inbox:
        """Announce a turn that follows a wait, once. Raises if the DM is refused."""
        prompt_id, started = self._turn()
        is_looking = started - max(state.at, inbox.sent_at) <= _LOOKING_SECONDS
        if prompt_id in (0, inbox.reminded_of) or is_looking:
            return inbox
        nonce = f"{self._owner.match.table.id}-{self._seat}r{prompt_id}"
        self._token = ""
        if inbox.closed:
            reminder = await self._ping_in_channel("dm.ping", nonce)
        else:
            reminder = inbox.channel_id, await self._send_dm(inbox.channel_id, state, nonce)
        return replace(inbox, reminded_of=prompt_id, reminder=reminder)

    async def _ping_in_channel(self, key: str, nonce: str) -> tuple[int, int] | None:
        table, channel_id = self._owner.match.table, self._owner.channel_id
        if table.unlisted:
            return None
        text = public_scene(self._owner.presenter, table).text
        line = text(key, user=f"<@{self._user_id}>", game=text("game.title"))
        screen = Screen(content=line, pings=(self._user_id,))
        with unless_refused():
            ticket = Ticket(Urgency.PROMPT)
            return channel_id, await self._api.send(channel_id, screen, nonce, ticket)
        return None

    async def _send_dm(self, channel_id: int, state: PanelState, nonce: str) -> int:
        owner = self._owner
        text = private_scene(owner.presenter, owner.match, self._seat, state).text
        screen = Screen(content=text("dm.your_turn", game=text("game.title")))
        if (token := state.in_dm) and token.is_valid(owner.services.clock.now()):
            with unless_refused():
                message_id = await self._api.follow_up(token.token, screen)
                self._token = token.token
                return message_id
        return await self._api.send(channel_id, screen, nonce, Ticket(Urgency.PROMPT))
