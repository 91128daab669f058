"""Every request that the bot makes. Those that Discord counts wait for the budget here."""

import io
from collections.abc import Awaitable, Callable
from typing import Any, Final

import discord
from discord import app_commands
from msgspec import Struct

from bot.ui.markup import clip
from bot.ui.screen import Form, Screen
from bot.wire.budget import Budget, Ticket
from bot.wire.views import embed_of, modal_of, picture_name, view_of
from bot.workers.pictures import PictureRenderer

EPHEMERAL = discord.MessageFlags(ephemeral=True).value
# Discord allows 15 minutes.
_TOKEN_SECONDS = 14.5 * 60

Answer = discord.InteractionResponseType
LatestScreen = Screen | Callable[[], Awaitable[Screen]]
"""A function is called once the budget allows the request, so that the wait makes nothing stale."""

_A_WEEK: Final = 10080
"""In minutes: the longest that a quiet thread stays open, which outlasts any turn."""


class EditToken(Struct, frozen=True):
    """An interaction's token, and the message that it can edit without a counted request."""

    channel_id: int
    message_id: int
    token: str
    at: float

    def is_valid(self, now: float) -> bool:
        return bool(self.token) and now - self.at < _TOKEN_SECONDS


class Api:
    def __init__(
        self, client: discord.Client, pictures: PictureRenderer, budget: Budget | None = None
    ) -> None:
        self._client = client
        self.pictures = pictures
        self._budget = budget

    async def _parts(self, latest: LatestScreen, files_as: str) -> dict[str, Any]:
        """Every part is stated, so that an edit clears whatever the screen no longer has."""
        screen = latest if isinstance(latest, Screen) else await latest()
        files = [
            discord.File(
                io.BytesIO(await self.pictures.png(card.picture)),
                picture_name(index),
                description=clip(card.picture.alt, 1024),
            )
            for index, card in enumerate(screen.cards)
            if card.picture
        ]
        files += [discord.File(io.BytesIO(file.data), file.name) for file in screen.downloads]
        pinged = [discord.Object(user_id) for user_id in screen.pings]
        return {
            "content": clip(screen.content, 2000),
            "embeds": [embed_of(card, index) for index, card in enumerate(screen.cards)],
            "view": view_of(screen.rows),
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, roles=False, replied_user=False, users=pinged or False
            ),
            files_as: files,
        }

    async def _to_send(self, screen: LatestScreen, flags: int = 0) -> dict[str, Any]:
        asked = discord.MessageFlags()
        asked.value = flags
        options = {
            "ephemeral": asked.ephemeral,
            "silent": asked.silent,
            "suppress_embeds": asked.suppress_embeds,
        }
        return await self._parts(screen, "files") | {name: on for name, on in options.items() if on}

    async def _to_edit(self, screen: LatestScreen) -> dict[str, Any]:
        return await self._parts(screen, "attachments")

    # Counted against Discord's global limit. Each raises WithdrawnError if its ticket is withdrawn.

    async def _wait_for_budget(self, ticket: Ticket | None = None) -> None:
        if self._budget is not None:
            await (ticket or Ticket()).wait_in(self._budget)

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)

    async def send(
        self, channel_id: int, screen: LatestScreen, nonce: str, ticket: Ticket | None = None
    ) -> int:
        """Post a message. Sending one nonce again within minutes returns the first message."""
        await self._wait_for_budget(ticket)
        channel = self._client.get_partial_messageable(channel_id)
        sent: discord.Message = await channel.send(nonce=nonce, **await self._to_send(screen))
        return sent.id

    async def edit(
        self, channel_id: int, message_id: int, screen: LatestScreen, ticket: Ticket | None = None
    ) -> None:
        await self._wait_for_budget(ticket)
        await self._message(channel_id, message_id).edit(**await self._to_edit(screen))

    async def delete(self, channel_id: int, message_id: int, ticket: Ticket | None = None) -> None:
        await self._wait_for_budget(ticket)
        await self._message(channel_id, message_id).delete()

    async def open_dm(self, user_id: int, ticket: Ticket | None = None) -> int:
        await self._wait_for_budget(ticket)
        return (await self._client.create_dm(discord.Object(user_id))).id

    async def open_thread(self, channel_id: int, message_id: int, name: str) -> None:
        """Start a thread on a message. The thread takes the message's id."""
        # discord.py needs the channel's server, which it may not have heard of yet.
        channel: Any = self._client.get_channel(channel_id)
        if channel is None:
            await self._wait_for_budget()
            channel = await self._client.fetch_channel(channel_id)
        await self._wait_for_budget()
        message = discord.PartialMessage(channel=channel, id=message_id)
        await message.create_thread(name=clip(name, 100), auto_archive_duration=_A_WEEK)

    async def rename_thread(self, thread_id: int, name: str) -> None:
        await self._wait_for_budget()
        thread = await self._client.fetch_channel(thread_id)
        if isinstance(thread, discord.Thread) and thread.name != name:
            await self._wait_for_budget()
            # An archived thread takes no change unless it is opened too.
            await thread.edit(name=clip(name, 100), archived=False)

    async def find_own_message(self, channel_id: int, mark: str, after: int) -> int:
        """The newest recent message of ours whose controls mention `mark`, or 0."""
        await self._wait_for_budget()
        found = [
            message.id
            async for message in self._client.get_partial_messageable(channel_id).history(limit=50)
            if message.author == self._client.user and not message.flags.ephemeral
            if message.id > after and mark in controls_of(message)
        ]
        return max(found, default=0)

    async def sync_commands(self, tree: app_commands.CommandTree[Any]) -> None:
        await self._wait_for_budget()
        await tree.sync()

    # Made through an interaction's token, and not counted.

    async def answer(
        self, interaction: discord.Interaction, kind: Answer, data: Screen | Form | None, flags: int
    ) -> int:
        """Give an interaction its first answer. Returns the message's id, if it has one."""
        response = interaction.response
        answered: discord.InteractionCallbackResponse[Any] | None
        if data is None:
            is_thinking = kind is Answer.deferred_channel_message
            answered = await response.defer(thinking=is_thinking, ephemeral=bool(flags & EPHEMERAL))
        elif isinstance(data, Form):
            answered = await response.send_modal(modal_of(data))
        elif kind is Answer.message_update:
            answered = await response.edit_message(**await self._to_edit(data))
        else:
            answered = await response.send_message(**await self._to_send(data, flags))
        if answered and isinstance(answered.resource, discord.Message):
            return answered.resource.id
        return (answered and answered.message_id) or 0

    async def edit_answer(self, interaction: discord.Interaction, screen: Screen) -> int:
        return (await interaction.edit_original_response(**await self._to_edit(screen))).id

    def _webhook(self, token: str) -> discord.Webhook:
        webhook = discord.Webhook.partial(
            self._client.application_id or 0, token, client=self._client
        )
        # Only a webhook of this type may send ephemeral messages.
        webhook.type = discord.WebhookType.application
        return webhook

    async def edit_by_token(self, token: EditToken, screen: Screen) -> None:
        parts = await self._to_edit(screen)
        await self._webhook(token.token).edit_message(token.message_id, **parts)

    async def follow_up(self, token: str, screen: Screen, flags: int = 0) -> int:
        parts = await self._to_send(screen, flags)
        sent: discord.WebhookMessage = await self._webhook(token).send(wait=True, **parts)
        return sent.id

    async def delete_follow_up(self, token: str, message_id: int) -> None:
        await self._webhook(token).delete_message(message_id)


def controls_of(message: discord.Message) -> str:
    """The custom ids of a message's buttons and menus, a line each."""
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return "\n".join(control.custom_id or "" for row in rows for control in row.children)
