"""Turns a screen into one request, within what Discord takes in that channel and message."""

import logging
import math
import re
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

import discord
from cachetools import TTLCache
from msgspec.structs import replace

from bot.timing.clock import Clock
from bot.ui.screen import Card, Screen
from bot.wire import errors
from bot.wire.parts import (
    Attachments,
    KeptPictures,
    Parts,
    attachments_of,
    has_lost_a_picture,
    has_pictures,
    picture_hashes,
    to_edit,
    without_pictures,
)
from bot.wire.stillness import Stillness
from bot.wire.views import MenuIds
from bot.wire.watch import TokenLimitError
from bot.workers.pictures import PictureRenderer

# What a player wrote has its backticks escaped, and so never matches.
_COMMAND = re.compile(r"(?<!\\)`/([a-z-]+)`")


def _with_mentions(screen: Screen, ids: Mapping[str, int]) -> Screen:
    """Makes each `/command` a mention, which can be tapped whatever its local name."""

    def mention(found: re.Match[str]) -> str:
        return f"</{found[1]}:{ids[found[1]]}>" if found[1] in ids else found[0]

    linked = partial(_COMMAND.sub, mention)

    def in_card(card: Card) -> Card:
        fields = tuple(replace(field, text=linked(field.text)) for field in card.fields)
        return replace(card, text=linked(card.text), fields=fields)

    return replace(screen, content=linked(screen.content), cards=tuple(map(in_card, screen.cards)))


log = logging.getLogger(__name__)

Request = Callable[[Parts], Awaitable[object]]
"""Its result is the message, or an interaction's response that may hold it."""

_WITHOUT_PICTURES_SECONDS = 60.0


def _message_in(result: object) -> discord.Message | None:
    found = getattr(result, "resource", result)
    return found if isinstance(found, discord.Message) else None


class ScreenWriter:
    def __init__(self, pictures: PictureRenderer, clock: Clock, *, reuses_pictures: bool) -> None:
        self.menu_ids = MenuIds()
        self.stillness = Stillness(clock)
        self.command_ids: dict[str, int] = {}
        self._pictures = pictures
        self._reuses_pictures = reuses_pictures
        self._kept = KeptPictures()
        self._without_pictures = TTLCache[int, bool](math.inf, _WITHOUT_PICTURES_SECONDS, clock.now)

    def takes_pictures(self, channel_id: int) -> bool:
        return channel_id not in self._without_pictures

    def stop_pictures(self, channel_id: int) -> None:
        """For a minute, after which they are tried again."""
        self._without_pictures[channel_id] = True

    def try_pictures(self, channel_id: int) -> None:
        self._without_pictures.pop(channel_id, None)

    async def write(
        self, channel_id: int, message_id: int, screen: Screen, request: Request
    ) -> int:
        """Show a screen on a message or, with 0, a new one. Returns its id, or 0 if unknown."""
        screen = _with_mentions(screen, self.command_ids)
        screen = replace(screen, rows=self.menu_ids.applied(message_id, screen.rows))
        write, kept = self._kept.begin(message_id)
        try:
            with self.stillness.editing(message_id, screen.rows):
                result = await self._attempt(channel_id, screen, request, kept)
        finally:
            was_alone = self._kept.end(message_id, write) or not message_id
        message = _message_in(result)
        if message and not message_id:
            self.stillness.posted(message.id, screen.rows)
            if not message.flags.ephemeral:
                self.stillness.shifted(channel_id, message.id)
        if message and was_alone and self._reuses_pictures and has_pictures(screen):
            hashes = await picture_hashes(screen, self._pictures)
            self._kept.by_message[message.id] = attachments_of(message, hashes)
        return message.id if message else getattr(result, "message_id", None) or 0

    async def _attempt(
        self, channel_id: int, screen: Screen, request: Request, kept: Attachments
    ) -> object:
        """With the pictures kept if that works, or else uploaded, or else in text."""
        if has_pictures(screen) and self.takes_pictures(channel_id):
            try:
                return await self._with_pictures(screen, request, kept)
            except discord.HTTPException as error:
                if error.code not in errors.FILES_REFUSED:
                    if kept and error.code == errors.INVALID_BODY:
                        return await self._attempt(channel_id, screen, request, {})
                    raise
                log.warning("Channel %d refused a picture, and gets text: %s", channel_id, error)
                self.stop_pictures(channel_id)
        return await request(await to_edit(without_pictures(screen), self._pictures))

    async def _with_pictures(self, screen: Screen, request: Request, kept: Attachments) -> object:
        """Discord can accept an edit and still lose a kept picture, which only its reply shows."""
        parts = await to_edit(screen, self._pictures, kept)
        try:
            result = await request(parts)
        except TokenLimitError as limit:
            embeds = map(discord.Embed.from_dict, (limit.reply or {}).get("embeds", ()))
            if limit.reply and has_lost_a_picture(parts, embeds):
                self._stop_reusing()
                # So it counts as not made, and is made again when or where that is possible.
                limit.reply = None
            raise
        if (message := _message_in(result)) and has_lost_a_picture(parts, message.embeds):
            self._stop_reusing()
            return await request(await to_edit(screen, self._pictures))
        return result

    def _stop_reusing(self) -> None:
        if self._reuses_pictures:
            log.warning("An edit lost a picture that it was to keep. Each is uploaded from now on")
        self._reuses_pictures = False
        self._kept.by_message.clear()
