"""Tries in one real channel what the bot otherwise only assumes of Discord, and cleans up."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord
from msgspec.structs import replace

from bot.config import Config
from bot.errors import ExplainedError
from bot.hosting.check import Check, failed, noted, passed
from bot.hosting.discord_checks import Replies
from bot.hosting.login import cause_of
from bot.hosting.samples import sample_screens
from bot.terminal import say
from bot.ui.screen import Download, Screen
from bot.wire import errors
from bot.wire.api import SILENT, controls_of
from bot.wire.gateway import USUAL_INTERVAL_SECONDS
from bot.wire.kept_pictures import attachments_of
from bot.wire.login import heartbeat_seconds
from bot.wire.parts import has_pictures, picture_hashes, to_edit, to_send
from bot.workers.pictures import PictureRenderer

_STEP_SECONDS = 120
_Place = discord.TextChannel | discord.Thread | discord.VoiceChannel


def _shows(message: discord.Message, screen: Screen) -> bool:
    controls = sum(len(row) if isinstance(row, tuple) else 1 for row in screen.rows)
    return (
        len(message.embeds) == len(screen.cards)
        and sum(bool(embed.image.url) for embed in message.embeds)
        == sum(bool(card.picture) for card in screen.cards)
        and len(controls_of(message).splitlines()) == controls
    )


class _Trial:
    def __init__(self, channel: _Place, pictures: PictureRenderer) -> None:
        self._channel, self._pictures = channel, pictures
        self._posted: dict[int, discord.Message] = {}
        self._threads: list[discord.Thread] = []

    async def _post(
        self, screen: Screen, nonce: str = "", place: _Place | None = None
    ) -> discord.Message:
        parts = to_send(await to_edit(screen, self._pictures), SILENT)
        nonce = nonce or secrets.token_hex(8)
        message: discord.Message = await (place or self._channel).send(nonce=nonce, **parts)
        self._posted[message.id] = message
        return message

    async def screens(self, game: str, screens: list[Screen]) -> Check:
        """Each kind is posted, and then edited into the next kind."""
        for screen, following in zip(screens, [*screens[1:], screens[0]], strict=True):
            posted = await self._post(screen)
            edited = await posted.edit(**await to_edit(following, self._pictures))
            if not (_shows(posted, screen) and _shows(edited, following)):
                return failed("live_screens", "altered", game=game)
        return passed("live_screens", "shown", game=game, count=len(screens))

    async def attachment(self, screen: Screen, *, is_relied_on: bool) -> Check:
        message = await self._post(screen)
        hashes = await picture_hashes(screen, self._pictures)
        before, after = attachments_of(message, hashes), None
        parts = await to_edit(replace(screen, content="✓"), self._pictures, before)
        with errors.unless_refused():
            after = attachments_of(await message.edit(**parts), hashes)
        if before and after == before:
            return passed("live_attachment", "kept")
        return (
            failed("live_attachment", "lost") if is_relied_on else noted("live_attachment", "off")
        )

    async def download(self) -> Check:
        file = Download("doctor.txt", say("live_channel.marker").encode())
        message = await self._post(Screen(downloads=(file,)))
        if [each.size for each in message.attachments] == [len(file.data)]:
            return passed("live_file", "sent")
        return failed("live_file", "lost")

    async def nonce(self) -> Check:
        nonce, screen = secrets.token_hex(8), Screen(content=say("live_channel.marker"))
        first, second = await self._post(screen, nonce), await self._post(screen, nonce)
        return (
            passed("live_nonce", "once") if first.id == second.id else failed("live_nonce", "twice")
        )

    async def history(self, screen: Screen) -> Check:
        posted = await self._post(screen)
        async for message in self._channel.history(limit=50):
            if message.id == posted.id and controls_of(message) == controls_of(posted):
                return passed("live_history", "found")
        return failed("live_history", "missing")

    async def thread(self) -> Check:
        if not isinstance(self._channel, discord.TextChannel):
            return noted("live_thread", "impossible")
        screen = Screen(content=say("live_channel.marker"))
        starter = await self._post(screen)
        thread = await starter.create_thread(name="chabudai doctor", auto_archive_duration=10080)
        self._threads.append(thread)
        await self._post(screen, place=thread)
        is_alike = thread.id == starter.id
        return passed("live_thread", "made") if is_alike else failed("live_thread", "other_id")

    async def clean_up(self) -> Check:
        left = len(self._posted)
        for message in reversed(self._posted.values()):
            with suppress(*errors.REQUEST_ERRORS):
                with suppress(discord.NotFound):
                    await message.delete()
                left -= 1
        kept = 0
        for thread in self._threads:
            try:
                await thread.delete()
            except discord.Forbidden:
                kept += 1
                await thread.edit(archived=True)
            except discord.NotFound:
                continue
        if left:
            return failed("live_cleanup", "left", count=left)
        if kept:
            return noted("live_cleanup", "thread", count=len(self._posted))
        return passed("live_cleanup", "done", count=len(self._posted))


async def _heartbeat() -> Check:
    seconds = await heartbeat_seconds()
    if seconds == USUAL_INTERVAL_SECONDS:
        return passed("live_gateway", "usual", seconds=seconds)
    return noted("live_gateway", "other", seconds=seconds, usual=USUAL_INTERVAL_SECONDS)


def _rate_limits(replies: Replies) -> Check:
    routes = "; ".join(f"{route}: {window}" for route, window in replies.limits.items())
    return passed("live_rate_limits", "seen", routes=routes or "-", count=replies.throttled)


async def _attempt(name: str, step: Callable[[], Awaitable[Check]]) -> Check:
    try:
        async with asyncio.timeout(_STEP_SECONDS):
            return await step()
    except errors.REQUEST_ERRORS as error:
        return Check(name, False, say("live_channel.refused", cause=cause_of(error)))


async def check_live(
    client: discord.Client, config: Config, channel_id: int, replies: Replies
) -> AsyncIterator[Check]:
    try:
        async with asyncio.timeout(_STEP_SECONDS):
            channel = await client.fetch_channel(channel_id)
        if not isinstance(channel, _Place):
            yield failed("live_channel", "unfit")
            return
        games = await sample_screens(config)
    except errors.REQUEST_ERRORS as error:
        yield failed("live_channel", "unseen", cause=cause_of(error))
        return
    except ExplainedError as error:
        yield Check("live_screens", False, str(error))
        return
    pictured = next(each for screens in games.values() for each in screens if has_pictures(each))
    trial = _Trial(channel, pictures := PictureRenderer())
    reuses = config.discord.reuse_pictures
    steps: list[tuple[str, Callable[[], Awaitable[Check]]]] = [
        *(("live_screens", partial(trial.screens, game, games[game])) for game in games),
        ("live_attachment", partial(trial.attachment, pictured, is_relied_on=reuses)),
        ("live_file", trial.download),
        ("live_nonce", trial.nonce),
        ("live_history", partial(trial.history, next(iter(games.values()))[0])),
        ("live_thread", trial.thread),
        ("live_gateway", _heartbeat),
    ]
    try:
        for name, step in steps:
            yield await _attempt(name, step)
    finally:
        pictures.close()
        cleaned = await _attempt("live_cleanup", trial.clean_up)
    yield cleaned
    yield _rate_limits(replies)
