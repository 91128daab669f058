"""Interactions: how they reach the bot, and what it may do with their tokens."""

import asyncio
import secrets
import time
from collections import OrderedDict
from dataclasses import dataclass, field
from enum import IntEnum

from bot.playground import limits, messages, payloads
from bot.playground.errors import Code, refusal
from bot.playground.messages import Draft
from bot.playground.model import EPHEMERAL, LOADING, Attachment, Channel, Json, Message, User
from bot.playground.world import World

TOKEN_SECONDS = 15 * 60
_MOST_TOKENS = 100_000


class Trigger(IntEnum):
    COMMAND = 2
    COMPONENT = 3
    MODAL = 5


class Response(IntEnum):
    MESSAGE = 4
    THINKING = 5
    ACKNOWLEDGE = 6
    UPDATE = 7
    MODAL = 9


class NoAnswerError(Exception):
    """The bot did not answer in time: Discord would show "This interaction failed"."""


@dataclass(eq=False)
class Interaction:
    world: World = field(repr=False)
    trigger: Trigger
    user: User
    channel: Channel
    data: Json
    source: Message | None = None
    """The message whose control was used, also if that was by way of a modal."""
    uploads: list[Attachment] = field(default_factory=list, repr=False)
    id: int = 0
    token: str = field(default_factory=lambda: secrets.token_hex(16), repr=False)
    started: float = field(default_factory=time.monotonic, repr=False)
    answered: asyncio.Event = field(default_factory=asyncio.Event, repr=False)
    response: Response | None = None
    seconds: float = 0
    """From the click to the first response."""
    answer: Json = field(default_factory=dict, repr=False)
    """The data of the first response, which later edits leave as it was."""
    message: Message | None = None
    """The original response: a new message or, after an update, the one that was pressed."""
    modal: Json | None = None
    followups: list[Message] = field(default_factory=list)

    async def reply(self, timeout: float = 10) -> Message:
        """The message that the person reads in answer, waiting for it if the bot deferred."""

        def arrived() -> Message | None:
            message = self.message
            if self.response is Response.ACKNOWLEDGE:
                if self.followups:
                    return self.followups[0]
                clicked = time.time() - (time.monotonic() - self.started)
                return message if message and (message.edited or 0) > clicked else None
            return message if message and not message.flags & LOADING else None

        return await self.world.until(arrived, timeout)

    def to_payload(self) -> Json:
        channel, guild = self.channel, self.channel.guild
        data = {
            "id": str(self.id),
            "application_id": str(self.world.bot.id),
            "type": self.trigger,
            "token": self.token,
            "version": 1,
            "data": self.data,
            "channel_id": str(channel.id),
            "channel": payloads.channel(channel),
            "context": channel.context,
            "locale": self.user.locale,
            "app_permissions": str(channel.bot_permissions.value),
            "attachment_size_limit": limits.FILE_BYTES,
            "authorizing_integration_owners": {"0": str(guild.id if guild else 0)},
            "entitlements": [],
        }
        if self.source:
            data["message"] = payloads.message(self.source, self.world.url)
        if guild is None:
            return data | {"user": payloads.user(self.user)}
        permissions = {"permissions": str(channel.permissions_of(self.user))}
        return data | {
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": guild.locale, "features": []},
            "guild_locale": guild.locale,
            "member": payloads.member(self.user, guild) | permissions,
        }

    def respond(self, kind: int, draft: Draft) -> None:
        """Take the first response."""
        if self.response:
            raise refusal(Code.ALREADY_ACKNOWLEDGED)
        limits.require(kind in tuple(Response), f"unsupported response type {kind}")
        if kind == Response.MODAL:
            limits.require(self.trigger != Trigger.MODAL, "a modal cannot answer a modal")
            limits.check_modal(draft.body)
            self.modal = draft.body
        elif kind in (Response.ACKNOWLEDGE, Response.UPDATE):
            limits.require(self.source, "this interaction has no message to update")
            if kind == Response.UPDATE:
                messages.edit(self.world, self._existing(self.source), draft)
            self.message = self.source
        elif kind == Response.THINKING:
            flags = draft.body.get("flags", 0) | LOADING
            limits.require(flags | EPHEMERAL == LOADING | EPHEMERAL, "a defer takes one flag only")
            waiting = Message(self.world.new_id(), self.channel, self.world.bot, flags=flags)
            self.message = self._publish(waiting)
        else:
            self.message = self._post(draft)
        self.response, self.answer = Response(kind), draft.body
        self.seconds = time.monotonic() - self.started
        self.world.traffic.answer_seconds.append(self.seconds)
        self.answered.set()

    def follow_up(self, draft: Draft) -> Message:
        if self.message and self.message.flags & LOADING and not self.message.deleted:
            # It takes the place of "thinking", and is as public or private as that was.
            return messages.edit(self.world, self.message, draft)
        return self._post(draft)

    def find(self, name: str) -> Message:
        """`@original`, or by its id a message that this token has sent."""
        if name == "@original":
            return self._existing(self.message)
        own = (m for m in (self.message, *self.followups) if m and m is not self.source)
        return self._existing(next((m for m in own if str(m.id) == name), None))

    def _existing(self, message: Message | None) -> Message:
        if message is None or message.deleted or message.channel.deleted:
            raise refusal(Code.UNKNOWN_MESSAGE)
        return message

    def _post(self, draft: Draft) -> Message:
        return self._publish(messages.compose(self.world, self.channel, draft, messages.PING_USERS))

    def _publish(self, message: Message) -> Message:
        if self.channel.deleted:
            raise refusal(Code.UNKNOWN_CHANNEL)
        if message.flags & EPHEMERAL:
            message.only_for = self.user
        if self.response:
            self.followups.append(message)
            message.reply_to = self.message
        elif self.trigger is Trigger.COMMAND:
            message.invoked = self.user, self.data["name"]
        self.world.publish(message)
        return message


class Interactions:
    """Those whose tokens still live."""

    def __init__(self, answer_seconds: float) -> None:
        self._answer_seconds = answer_seconds
        self._by_token: OrderedDict[str, Interaction] = OrderedDict()

    async def run(self, interaction: Interaction) -> Interaction:
        """Send it to the bot and wait for the first response."""
        world = interaction.world
        interaction.id = world.new_id()
        self._forget_expired()
        self._by_token[interaction.token] = interaction
        guild = interaction.channel.guild
        world.gateway.dispatch(guild, "INTERACTION_CREATE", interaction.to_payload())
        try:
            async with asyncio.timeout(self._answer_seconds):
                await interaction.answered.wait()
        except TimeoutError:
            if not interaction.response:
                self._by_token.pop(interaction.token, None)
                world.traffic.unanswered += 1
                raise NoAnswerError(f"{interaction.user.name}: {interaction.data}") from None
        return interaction

    def age(self, seconds: float, channel: Channel | None) -> None:
        for interaction in self._by_token.values():
            if interaction.response and channel in (None, interaction.channel):
                interaction.started -= seconds

    def awaiting_response(self, token: str) -> Interaction:
        interaction = self._by_token.get(token)
        if interaction is None or (
            not interaction.response
            and time.monotonic() - interaction.started > self._answer_seconds
        ):
            raise refusal(Code.UNKNOWN_INTERACTION)
        return interaction

    def channel_of(self, token: str) -> Channel | None:
        interaction = self._by_token.get(token)
        return interaction.channel if interaction else None

    def webhook(self, token: str) -> Interaction:
        self._forget_expired()
        interaction = self._by_token.get(token)
        if interaction is None or time.monotonic() - interaction.started > TOKEN_SECONDS:
            raise refusal(Code.INVALID_WEBHOOK_TOKEN)
        guild = interaction.channel.guild
        if not interaction.response or (guild and not guild.has_bot):
            raise refusal(Code.UNKNOWN_WEBHOOK)
        return interaction

    def _forget_expired(self) -> None:
        oldest_alive = time.monotonic() - TOKEN_SECONDS
        tokens = self._by_token
        while tokens and (
            len(tokens) > _MOST_TOKENS or next(iter(tokens.values())).started < oldest_alive
        ):
            tokens.popitem(last=False)
