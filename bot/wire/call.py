"""One interaction: who is asking, what they sent, and the ways to answer."""

import asyncio
import logging
from typing import Any

import discord

from bot.clock import Clock, Tasks
from bot.refusals import RefusedError
from bot.ui.markup import one_line
from bot.ui.screen import Form, Screen
from bot.ui.text import SHARED, language_of
from bot.wire import errors
from bot.wire.api import EPHEMERAL, Answer, Api, EditToken
from bot.wire.views import submitted_values

log = logging.getLogger(__name__)

# Discord waits 3 s from the tap, and both trips take some of that.
_DEFER_AFTER_SECONDS = 1.5


class Call:
    """Answers never raise for a Discord failure, and a slow one is deferred by itself."""

    def __init__(
        self, interaction: discord.Interaction, api: Api, clock: Clock, tasks: Tasks
    ) -> None:
        data: Any = interaction.data or {}
        self.interaction = interaction
        self.at = clock.now()
        self.user_id = interaction.user.id
        self.name = one_line(interaction.user.display_name)
        self.guild_id = interaction.guild_id or 0
        self.channel_id = interaction.channel_id or 0
        self.language = language_of(interaction.locale)
        self.text = SHARED[self.language]
        self.control: str = data.get("custom_id", "")
        self.values: tuple[str, ...] = tuple(map(str, data.get("values", ())))
        self.inputs = submitted_values(data.get("components", []))
        self.answered = False
        self.answering = asyncio.Event()
        """Set as the first answer leaves, by when the request has had its effect."""
        self._api = api
        self._thinking = False
        self._order = asyncio.Lock()
        self._alarm = clock.call_at(
            self.at + _DEFER_AFTER_SECONDS, lambda: tasks.spawn(self.acknowledge())
        )

    @property
    def on_private_message(self) -> bool:
        """Whether a control was used on a message that only the caller can see."""
        message = self.interaction.message
        return message is not None and (not self.guild_id or message.flags.ephemeral)

    @property
    def is_manager(self) -> bool:
        permissions = self.interaction.permissions
        return bool(self.guild_id) and (permissions.manage_guild or permissions.administrator)

    def require_server(self) -> None:
        if not self.guild_id:
            raise RefusedError("server_only")

    def require_manager(self) -> None:
        self.require_server()
        if not self.is_manager:
            raise RefusedError("managers_only")

    def bot_may(self, permission: str) -> bool:
        """Whether the bot has one of discord.py's named permissions where the caller is."""
        granted = self.interaction.app_permissions
        unrestricted = not self.guild_id or not granted.value or granted.administrator
        return unrestricted or bool(getattr(granted, permission))

    def input(self, name: str) -> str:
        """What was typed into one box of a modal."""
        return "".join(self.inputs.get(name, ())[:1])

    async def private(self, screen: Screen) -> EditToken | None:
        """Answer with a new message for the caller alone."""
        return await self._show(screen, Answer.channel_message, EPHEMERAL if self.guild_id else 0)

    async def aside(self, screen: Screen) -> None:
        """Like `private`, but even in a DM it can be dismissed, and so buries no panel."""
        await self._show(screen, Answer.channel_message, EPHEMERAL)

    async def tell(self, line: str) -> None:
        await self.aside(Screen(content=line))

    async def public(self, screen: Screen) -> EditToken | None:
        """Answer for the whole channel to see. A command that was deferred stays private."""
        was_deferred = self.answered
        token = await self._show(screen, Answer.channel_message, 0)
        return None if was_deferred else token

    async def update(self, screen: Screen) -> EditToken | None:
        """Replace the message whose control was used; after a command, answer privately."""
        if self.interaction.message is None:
            return await self.private(screen)
        return await self._show(screen, Answer.message_update, 0)

    async def form(self, form: Form) -> None:
        async with self._order:
            in_time = not self.answered
            if in_time:
                await self._first(Answer.modal, form)
        if not in_time:
            await self.tell(self.text("refusal.press_again"))

    async def acknowledge(self) -> EditToken | None:
        """Answer without showing anything yet. Does nothing if there has been an answer."""
        async with self._order:
            if self.interaction.message is None:
                if not self.answered:
                    self._thinking = True
                    await self._first(
                        Answer.deferred_channel_message, None, EPHEMERAL if self.guild_id else 0
                    )
                return None
            if self.answered or await self._first(Answer.deferred_message_update, None) is None:
                return None
            return self._token(self.interaction.message.id)

    def _token(self, message_id: int | None) -> EditToken | None:
        if not message_id:
            return None
        return EditToken(self.channel_id, message_id, self.interaction.token, self.at)

    async def _show(self, screen: Screen, kind: Answer, flags: int) -> EditToken | None:
        async with self._order:
            if not self.answered:
                message_id = await self._first(kind, screen, flags)
                if message_id == 0 and kind is Answer.message_update and self.interaction.message:
                    message_id = self.interaction.message.id
                return self._token(message_id)
            try:
                if kind is Answer.message_update or self._thinking:
                    self._thinking = False
                    return self._token(await self._api.edit_answer(self.interaction, screen))
                await self._api.follow_up(self.interaction.token, screen, flags)
            except errors.REQUEST_ERRORS as error:
                log.warning("Could not finish an answer: %s", errors.describe(error))
            return None

    async def _first(self, kind: Answer, data: Screen | Form | None, flags: int = 0) -> int | None:
        """The answer's message id, 0 if it has none or it is unknown, or None on failure."""
        self._alarm.cancel()
        self.answering.set()
        try:
            message_id: int | None = await self._api.answer(self.interaction, kind, data, flags)
        except discord.InteractionResponded:
            message_id = 0
        except errors.REQUEST_ERRORS as error:
            # discord.py retries after a 5xx, which may have come after the answer took effect.
            message_id = 0 if getattr(error, "code", 0) == errors.ALREADY_ANSWERED else None
            if message_id is None:
                log.warning("Could not answer an interaction: %s", errors.describe(error))
        self.answered = True
        return message_id
