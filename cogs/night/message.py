"""Keeps a night's one message equal to its screen. Only the night's runner writes to it."""

from functools import partial
from zlib import crc32

import discord
from msgspec.structs import replace

from bot.live import message as live_message
from bot.nights import storage
from bot.nights.model import Night, Post
from bot.services import Services
from bot.ui.screen import Screen
from bot.wire import errors
from bot.wire.api import SILENT
from bot.wire.call import Call
from cogs.night.screens import TEXT, Screens, control


def _digest(screen: Screen) -> int:
    return crc32(repr(screen).encode())


class NightMessage:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._maybe_sent = True
        self._written_at = float("-inf")
        self.id = 0
        self.must_move = False

    def _screen(self, night: Night) -> Screen | None:
        return Screens(night, self._services.presenters[night.game], night.language).public()

    async def _store(self, night: Night, post: Post) -> Post:
        await storage.change(self._services.database, night.id, partial(replace, post=post))
        self.id = post.message_id
        return post

    async def answer_with(self, call: Call, night: Night) -> None:
        """Make the first message the answer to the command. Failing that, `show` posts it."""
        screen = self._screen(night)
        if call.answered or screen is None:
            await call.tell(TEXT[call.language]("night.opened"))
        elif token := await call.public(screen):
            self._written_at = self._services.clock.now()
            await self._store(night, Post(token.message_id, 1, token.at, digest=_digest(screen)))
            self._maybe_sent = False

    async def show(self, night: Night) -> float | None:
        """Returns when to come again, if it is too soon to write. Raises a request's error."""
        post, screen, now = night.post, self._screen(night), self._services.clock.now()
        self.id = post.message_id
        if screen is None:
            await self._delete(night, post.message_id)
        elif _digest(screen) != post.digest or self.must_move:
            if now < (free_at := self._written_at + live_message.SPACING_SECONDS):
                return free_at
            self._written_at = now
            is_old = now - post.sent_at > live_message.OLD_MESSAGE_SECONDS
            # A round's tables have buried it by the time they end.
            self.must_move |= is_old or post.rounds_done != night.rounds_done
            if self.must_move or not await self._edit(night, screen):
                post = await self._send(night, screen)
                if not post.digest:
                    return now
        if post.replaced_id:
            await self._delete(night, post.replaced_id)
            await storage.change(self._services.database, night.id, _without_litter)
        return None

    async def _edit(self, night: Night, screen: Screen) -> bool:
        try:
            await self._services.api.edit(night.channel_id, night.post.message_id, screen)
        except discord.HTTPException as error:
            if error.code not in errors.MESSAGE_LOST | errors.CANNOT_EDIT:
                raise
            self.must_move = True
            return False
        await self._store(night, replace(night.post, digest=_digest(screen)))
        return True

    async def _send(self, night: Night, screen: Screen) -> Post:
        api, old = self._services.api, night.post
        in_doubt, self._maybe_sent = self._maybe_sent, True
        await self._delete(night, old.replaced_id)
        found = 0
        if in_doubt:
            # A nonce is remembered for minutes only, and the bot may have been down for longer.
            with errors.unless_refused():
                mark = control(night.id)
                found = await api.find_own_message(night.channel_id, mark, old.message_id)
        nonce, flags = f"{night.id}-n{old.number}", SILENT if old.number else 0
        post = Post(
            message_id=found or await api.send(night.channel_id, screen, nonce, flags=flags),
            number=old.number + 1,
            sent_at=self._services.clock.now(),
            rounds_done=night.rounds_done,
            # An earlier try's message shows what was true then.
            digest=0 if in_doubt else _digest(screen),
            replaced_id=old.message_id,
        )
        await self._store(night, post)
        self._maybe_sent = self.must_move = False
        return post

    async def _delete(self, night: Night, message_id: int) -> None:
        if message_id:
            with errors.unless_refused():
                await self._services.api.delete(night.channel_id, message_id)


def _without_litter(night: Night) -> Night:
    return replace(night, post=replace(night.post, replaced_id=0))
