"""Messages that notify one player, which an edit of their panel cannot do."""

from typing import TYPE_CHECKING

import discord
from msgspec.structs import replace

from bot.tables.delivery.surface import unless_refused
from bot.tables.screens import private_scene, public_scene
from bot.ui.screen import Screen
from bot.wire.budget import Urgency

if TYPE_CHECKING:
    from bot.tables.delivery.panels import DmPanel

# Someone who acted this recently is still looking, and needs no notification.
_LOOKING_SECONDS = 25.0


class Notices:
    """Notes what it has sent in the panel's inbox, which the panel then stores."""

    def __init__(self, panel: "DmPanel") -> None:
        self._panel = panel
        self._stage = panel.stage
        self._services = panel.services
        self._reminder_token = ""

    async def tell_of_closed_dms(self) -> None:
        panel, table = self._panel, self._stage.match.table
        if panel.inbox.closed and not panel.inbox.told_closed and table.is_open:
            await self._ping_in_channel("dm.closed", f"{table.id}-{panel.seat}c")
            panel.inbox = replace(panel.inbox, told_closed=True)

    async def remind(self) -> None:
        """Announce a turn that follows a wait, once, and take that back when it is over."""
        panel, table = self._panel, self._stage.match.table
        timer = table.timer_of(panel.seat) if table.players[panel.seat].is_present else None
        prompt_id = timer.prompt_id if timer and timer.required else 0
        if panel.inbox.reminder and prompt_id != panel.inbox.reminded_of:
            await self._take_back(panel.inbox.reminder)
        if timer is None or prompt_id in (0, panel.inbox.reminded_of):
            return
        if timer.started - max(panel.focus.at, panel.inbox.sent_at) > _LOOKING_SECONDS:
            reminder = await self._send_reminder(f"{table.id}-{panel.seat}r{prompt_id}")
            panel.inbox = replace(panel.inbox, reminded_of=prompt_id, reminder=reminder)

    async def _ping_in_channel(self, key: str, nonce: str) -> tuple[int, int] | None:
        table, channel_id = self._stage.match.table, self._stage.channel_id
        if table.unlisted:
            return None
        user_id, text = self._panel.user_id, public_scene(self._stage.presenter, table).text
        line = text(key, user=f"<@{user_id}>", game=text("game.title"))
        await self._services.budget.take(Urgency.PROMPT)
        with unless_refused():
            screen = Screen(content=line, pings=(user_id,))
            return channel_id, await self._services.api.send(channel_id, screen, nonce)
        return None

    async def _send_reminder(self, nonce: str) -> tuple[int, int] | None:
        panel, services = self._panel, self._services
        self._reminder_token = ""
        if panel.inbox.closed:
            return await self._ping_in_channel("dm.ping", nonce)
        text = private_scene(self._stage.presenter, self._stage.match, panel.seat, panel.focus).text
        screen = Screen(content=text("dm.your_turn", game=text("game.title")))
        channel_id = panel.inbox.channel_id
        if (grip := panel.focus.in_dm) and grip.holds(services.clock.now()):
            with unless_refused():
                message_id = await services.api.follow_up(grip.token, screen)
                self._reminder_token = grip.token
                return channel_id, message_id
        await services.budget.take(Urgency.PROMPT)
        try:
            return channel_id, await services.api.send(channel_id, screen, nonce)
        except discord.HTTPException as error:
            await panel.recover(error)
            panel.poke()
        return None

    async def _take_back(self, reminder: tuple[int, int]) -> None:
        panel = self._panel
        litter: tuple[tuple[int, int], ...] = (reminder,)
        if self._reminder_token:
            with unless_refused():
                await self._services.api.delete_follow_up(self._reminder_token, reminder[1])
                litter = ()
        panel.inbox = replace(panel.inbox, reminder=None, litter=panel.inbox.litter + litter)
