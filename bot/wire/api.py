"""The requests that the bot makes. This module alone uses discord.py's HTTP layer directly."""

import io
from typing import Any

import discord
import msgspec
from discord.http import MultipartParameters
from discord.webhook.async_ import async_context
from msgspec import Struct

from bot.ui.markup import clip
from bot.ui.screen import Screen
from bot.wire.easel import Easel
from bot.wire.payloads import Json, message_payload, picture_name

EPHEMERAL = 1 << 6
# Discord allows 15 minutes.
_TOKEN_SECONDS = 14.5 * 60
_THREAD_ARCHIVE_MINUTES: Any = 1440


class Grip(Struct, frozen=True):
    """An interaction's hold on a message. Requests made through it are not counted."""

    channel_id: int
    message_id: int
    token: str
    at: float

    def holds(self, now: float) -> bool:
        return bool(self.token) and now - self.at < _TOKEN_SECONDS


def _parameters(payload: Json, files: list[discord.File]) -> MultipartParameters:
    if not files:
        return MultipartParameters(payload=payload, multipart=None, files=None)
    parts: list[Json] = [{"name": "payload_json", "value": msgspec.json.encode(payload).decode()}]
    parts += [
        {
            "name": f"files[{index}]",
            "value": file.fp.read(),
            "filename": file.filename,
            "content_type": "application/octet-stream",
        }
        for index, file in enumerate(files)
    ]
    return MultipartParameters(payload=None, multipart=parts, files=files)


class Api:
    def __init__(self, client: discord.Client, easel: Easel) -> None:
        self._client = client
        self.easel = easel

    async def _message(self, screen: Screen, **extra: object) -> tuple[Json, list[discord.File]]:
        files = [
            discord.File(
                io.BytesIO(await self.easel.png(card.picture)),
                picture_name(index),
                description=clip(card.picture.alt, 1024),
            )
            for index, card in enumerate(screen.cards)
            if card.picture
        ]
        files += [discord.File(io.BytesIO(file.data), file.name) for file in screen.downloads]
        attachments = [file.to_dict(index) for index, file in enumerate(files)]
        return message_payload(screen) | {"attachments": attachments} | extra, files

    # Counted against the global limit: take from the budget first.

    async def send(self, channel_id: int, screen: Screen, nonce: str) -> int:
        """Post a message. Sending one nonce again within minutes returns the first message."""
        message = await self._message(screen, nonce=nonce, enforce_nonce=True)
        sent = await self._client.http.send_message(channel_id, params=_parameters(*message))
        return int(sent["id"])

    async def edit(self, channel_id: int, message_id: int, screen: Screen) -> None:
        params = _parameters(*await self._message(screen))
        await self._client.http.edit_message(channel_id, message_id, params=params)

    async def delete(self, channel_id: int, message_id: int) -> None:
        await self._client.http.delete_message(channel_id, message_id)

    async def open_dm(self, user_id: int) -> int:
        return int((await self._client.http.start_private_message(user_id))["id"])

    async def open_thread(self, channel_id: int, message_id: int, name: str) -> None:
        """Start a thread on a message. The thread takes the message's id."""
        await self._client.http.start_thread_with_message(
            channel_id,
            message_id,
            name=clip(name, 100),
            auto_archive_duration=_THREAD_ARCHIVE_MINUTES,
        )

    async def find_own_message(self, channel_id: int, mark: str, after: int) -> int:
        """The newest recent message of ours whose controls mention `mark`, or 0."""
        user = self._client.user
        recent = await self._client.http.logs_from(channel_id, 50)
        found = [
            int(message["id"])
            for message in recent
            if user and int(message["author"]["id"]) == user.id
            if mark in str(message.get("components")) and not message.get("flags", 0) & EPHEMERAL
        ]
        return max((message_id for message_id in found if message_id > after), default=0)

    # Made through an interaction's token, and not counted.

    @property
    def _session(self) -> Any:
        return self._client.http._HTTPClient__session  # type: ignore[attr-defined]

    @property
    def _application_id(self) -> int:
        return self._client.application_id or 0

    async def answer(
        self, interaction: discord.Interaction, kind: int, data: Screen | Json | None, flags: int
    ) -> int:
        """Give an interaction its first answer. Returns the message's id, if it has one."""
        files: list[discord.File] = []
        if isinstance(data, Screen):
            data, files = await self._message(data)
        if flags:
            data = (data or {}) | {"flags": flags}
        payload = {"type": kind} if data is None else {"type": kind, "data": data}
        answered: Any = await async_context.get().create_interaction_response(
            interaction.id,
            interaction.token,
            session=self._session,
            params=_parameters(payload, files),
        )
        if not isinstance(answered, dict):
            return 0
        message = (answered.get("resource") or {}).get("message") or {}
        stated = answered.get("interaction", {}).get("response_message_id")
        return int(message.get("id") or stated or 0)

    async def edit_original(self, token: str, screen: Screen) -> int:
        params = _parameters(*await self._message(screen))
        edited = await async_context.get().edit_original_interaction_response(
            self._application_id, token, session=self._session, **params._asdict()
        )
        return int(edited["id"])

    async def follow_up(self, token: str, screen: Screen, flags: int = 0) -> int:
        params = _parameters(*await self._message(screen, flags=flags))
        sent = await async_context.get().execute_webhook(
            self._application_id, token, session=self._session, wait=True, **params._asdict()
        )
        return int(sent["id"]) if sent else 0

    async def delete_follow_up(self, token: str, message_id: int) -> None:
        await async_context.get().delete_webhook_message(
            self._application_id, token, message_id, session=self._session
        )
