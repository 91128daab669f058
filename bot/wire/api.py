"""Every request that the bot makes. Those that Discord counts wait for the budget here."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from typing import Any, Final, NamedTuple

import discord
from msgspec.structs import replace

from bot.timing.clock import Clock
from bot.ui.markup import clip
from bot.ui.screen import Form, Screen
from bot.wire import errors
from bot.wire.budget import Budget, Ticket
from bot.wire.parts import Parts, to_send
from bot.wire.tokens import EditToken, LateAnswers, Replies
from bot.wire.views import modal_of, view_with_new_id
from bot.wire.waits import Backoff, expiring
from bot.wire.watch import TokenLimitError
from bot.wire.writing import Request, ScreenWriter
from bot.workers.pictures import PictureRenderer

log = logging.getLogger(__name__)

EPHEMERAL = discord.MessageFlags(ephemeral=True).value
SILENT = discord.MessageFlags(suppress_notifications=True).value
_FIRST_DM_BACKOFF_SECONDS, _LONGEST_DM_BACKOFF_SECONDS = 30.0, 3600.0

Answer = discord.InteractionResponseType
LatestScreen = Screen | Callable[[], Awaitable[Screen]]
"""A function is called once the budget allows the request, so that the wait makes nothing stale."""

_A_WEEK: Final = 10080
"""In minutes: the longest that a quiet thread stays open, which outlasts any turn."""


class Mark(NamedTuple):
    """What tells one of our messages from the others: part of a custom id, and its age."""

    control: str
    after_id: int = 0


class Api:
    def __init__(
        self, client: discord.Client, budget: Budget, clock: Clock, *, reuses_pictures: bool
    ) -> None:
        self._client, self.budget, self._clock = client, budget, clock
        self.pictures = PictureRenderer()
        self.screens = ScreenWriter(self.pictures, clock, reuses_pictures=reuses_pictures)
        self.late_answers = LateAnswers(clock)
        self._replies = Replies()
        self._throttled = expiring(clock)
        self._opening_dms = Backoff(clock, _FIRST_DM_BACKOFF_SECONDS, _LONGEST_DM_BACKOFF_SECONDS)
        self._sending_dms = Backoff(clock, _FIRST_DM_BACKOFF_SECONDS, _LONGEST_DM_BACKOFF_SECONDS)

    async def _write(
        self, channel_id: int, message_id: int, latest: LatestScreen, request: Request
    ) -> int:
        screen = latest if isinstance(latest, Screen) else await latest()
        self.late_answers.drop(message_id)
        return await self.screens.write(channel_id, message_id, screen, request)

    # Counted against Discord's global limit. Each raises WithdrawnError if its ticket is withdrawn.

    async def wait_for_budget(self, ticket: Ticket | None = None) -> None:
        await (ticket or Ticket()).wait_in(self.budget)

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)

    async def send(
        self,
        channel_id: int,
        screen: LatestScreen,
        nonce: str,
        ticket: Ticket | None = None,
        flags: int = 0,
        *,
        is_dm: bool = False,
        earlier_try: Mark | None = None,
    ) -> int:
        """Post a message once. A repeat of a nonce returns the first message, as it was then.

        Discord remembers a nonce for minutes only, so an `earlier_try` is looked for first.
        Raises NewDmsBarredError for a DM while the whole bot backs off.
        """
        with errors.unless_refused():
            if earlier_try and (found := await self._find(channel_id, earlier_try)):
                return found
        await self.wait_for_budget(ticket)
        send = self._client.get_partial_messageable(channel_id).send
        with _backing_off(self._sending_dms) if is_dm else nullcontext():
            return await self._write(
                channel_id, 0, screen, lambda parts: send(nonce=nonce, **to_send(parts, flags))
            )

    async def edit(
        self, channel_id: int, message_id: int, screen: LatestScreen, ticket: Ticket | None = None
    ) -> None:
        await self.wait_for_budget(ticket)
        message = self._message(channel_id, message_id)
        await self._write(channel_id, message_id, screen, lambda parts: message.edit(**parts))

    async def delete(
        self, channel_id: int, message_id: int, stub: Screen, ticket: Ticket | None = None
    ) -> int:
        """Or shrink it to the stub, if it has a reply. Returns a stub that can go now, or 0."""
        if self._replies.depend_on(message_id):
            await self.edit(channel_id, message_id, stub, ticket)
            return self._shrunk(channel_id, message_id)
        await self.wait_for_budget(ticket)
        await self._message(channel_id, message_id).delete()
        return self._deleted(channel_id, message_id)

    def _shrunk(self, channel_id: int, message_id: int) -> int:
        self.screens.stillness.shifted(channel_id, message_id)
        self._replies.note_stub(message_id)
        return 0

    def _deleted(self, channel_id: int, message_id: int) -> int:
        self.screens.stillness.shifted(channel_id, message_id)
        return self._replies.note_deleted(message_id)

    async def open_dm(self, user_id: int, ticket: Ticket | None = None) -> int:
        await self.wait_for_budget(ticket)
        with _backing_off(self._opening_dms):
            return (await self._client.create_dm(discord.Object(user_id))).id

    async def look_at(self, channel_id: int, ticket: Ticket | None = None) -> None:
        """Raises unless the bot can see the channel, which no permission bit proves."""
        await self.wait_for_budget(ticket)
        await self._client.fetch_channel(channel_id)

    async def probe(self) -> None:
        """A request that is made only to see whether requests work."""
        with suppress(*errors.REQUEST_ERRORS):
            await self._client.application_info()

    async def open_thread(self, channel_id: int, message_id: int, name: str) -> None:
        """Start a thread on a message. The thread takes the message's id."""
        # discord.py needs the channel's server, which it may not have heard of yet.
        channel: Any = self._client.get_channel(channel_id)
        if channel is None:
            await self.wait_for_budget()
            channel = await self._client.fetch_channel(channel_id)
        await self.wait_for_budget()
        message = discord.PartialMessage(channel=channel, id=message_id)
        await message.create_thread(name=clip(name, 100), auto_archive_duration=_A_WEEK)

    async def _find(self, channel_id: int, mark: Mark) -> int:
        await self.wait_for_budget()
        found = [
            message.id
            async for message in self._client.get_partial_messageable(channel_id).history(limit=50)
            if message.author == self._client.user and not message.flags.ephemeral
            if message.id > mark.after_id and mark.control in controls_of(message)
        ]
        return max(found, default=0)

    # Made through an interaction's token, and not counted.

    async def answer(
        self, interaction: discord.Interaction, kind: Answer, data: Screen | Form | None, flags: int
    ) -> int:
        """Give an interaction its first answer. Returns the message's id, if it has one."""
        response = interaction.response
        channel_id, pressed = interaction.channel_id or 0, _pressed_id(interaction)
        if isinstance(data, Screen) and kind is Answer.message_update:
            return await self._write(channel_id, pressed, data, partial(_update, interaction))
        if isinstance(data, Screen):
            return await self._write(
                channel_id, 0, data, lambda parts: response.send_message(**to_send(parts, flags))
            )
        if data is None:
            is_thinking = kind is Answer.deferred_channel_message
            answered = await response.defer(thinking=is_thinking, ephemeral=bool(flags & EPHEMERAL))
        else:
            answered = await response.send_modal(modal_of(data))
        return (answered and answered.message_id) or 0

    async def _write_by_token(
        self, channel_id: int, message_id: int, screen: Screen, request: Request
    ) -> int:
        return await self._within_token_limits(
            channel_id, lambda: self._write(channel_id, message_id, screen, request)
        )

    async def _within_token_limits(
        self, channel_id: int, request: Callable[[], Awaitable[int | None]]
    ) -> int:
        """Raises ThrottledError, and never waits: the caller may have a quicker way."""
        if not (until := self._throttled.get(channel_id)):
            try:
                return await request() or 0
            except TokenLimitError as limit:
                # One of the limits is shared by all the tokens of a channel.
                until = self._throttled[channel_id] = self._clock.now() + limit.seconds
                if limit.reply is not None:
                    return int(limit.reply.get("id", 0))
        raise errors.ThrottledError(until)

    async def change_control(
        self, interaction: discord.Interaction, control: str, new_id: str | None
    ) -> None:
        """After a deferred answer, give the control that was used a new id, or remove it."""
        assert interaction.message is not None
        view = view_with_new_id(interaction.message, control, new_id)

        async def edit() -> None:
            await interaction.edit_original_response(view=view)

        await self._within_token_limits(interaction.channel_id or 0, edit)

    def _webhook(self, token: str) -> discord.Webhook:
        webhook = discord.Webhook.partial(
            self._client.application_id or 0, token, client=self._client
        )
        # Only a webhook of this type may send ephemeral messages.
        webhook.type = discord.WebhookType.application
        return webhook

    async def edit_by_token(self, token: EditToken, screen: Screen) -> int:
        edit = partial(self._webhook(token.token).edit_message, token.message_name)
        return await self._write_by_token(
            token.channel_id, token.message_id, screen, lambda parts: edit(**parts)
        )

    async def follow_up(self, token: EditToken, screen: Screen, flags: int) -> EditToken:
        """Returns the token for the new message."""
        send = partial(self._webhook(token.token).send, wait=True)
        message_id = await self._write_by_token(
            token.channel_id, 0, screen, lambda parts: send(**to_send(parts, flags))
        )
        if token.original_id:
            self._replies.add(token.original_id, message_id)
        return replace(token, message_id=message_id)

    async def delete_by_token(self, token: EditToken, stub: Screen) -> int:
        """As `delete` does."""
        if self._replies.depend_on(token.message_id):
            await self.edit_by_token(token, stub)
            return self._shrunk(token.channel_id, token.message_id)
        delete, name = self._webhook(token.token).delete_message, token.message_name
        await self._within_token_limits(token.channel_id, lambda: delete(name))
        return self._deleted(token.channel_id, token.message_id)


@contextmanager
def _backing_off(backoff: Backoff) -> Iterator[None]:
    if not backoff.is_on:
        try:
            yield
            return
        except discord.HTTPException as error:
            if error.code not in errors.NEW_DMS_BARRED:
                raise
            if backoff.start():
                log.warning(
                    "Discord bars this bot from starting DMs: %s. No player has closed theirs. "
                    "They are pointed to their panel in the channel until DMs work again",
                    error,
                )
    raise errors.NewDmsBarredError(backoff.until)


async def _update(interaction: discord.Interaction, parts: Parts) -> object:
    """A screen can take a second request, and an interaction has only one first answer."""
    if interaction.response.is_done():
        return await interaction.edit_original_response(**parts)
    return await interaction.response.edit_message(**parts)


def _pressed_id(interaction: discord.Interaction) -> int:
    return interaction.message.id if interaction.message else 0


def controls_of(message: discord.Message) -> str:
    """The custom ids of a message's buttons and menus, a line each."""
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return "\n".join(control.custom_id or "" for row in rows for control in row.children)
