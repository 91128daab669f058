"""Tries in one real channel what the bot otherwise only assumes of Discord, and cleans up."""

import asyncio
import secrets
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import discord
from msgspec.structs import replace

from bot.client import Chabudai
from bot.config import Config, PlayConfig, StorageConfig
from bot.hosting.check import Check, failed, noted, passed
from bot.hosting.discord_checks import Replies
from bot.hosting.login import cause_of
from bot.hosting.referee import load_referee
from bot.screens.panel import panel_screen
from bot.screens.panel_state import PanelState
from bot.screens.presenter import Presenter
from bot.screens.table import channel_screen
from bot.store.opening import open_database
from bot.tables import lobby
from bot.tables.match import Change, Match
from bot.tables.model import Player, table_of_nowhere
from bot.tables.writer import table_id_from
from bot.terminal import language, say
from bot.terminal.errors import ExplainedError
from bot.ui.screen import Download, Screen
from bot.wire import errors
from bot.wire.api import SILENT, controls_of
from bot.wire.gateway import USUAL_INTERVAL_SECONDS
from bot.wire.login import heartbeat_seconds
from bot.wire.parts import attachments_of, has_pictures, picture_hashes, to_edit, to_send
from bot.workers.pictures import PictureRenderer
from engine.game import Step
from engine.options import Options
from engine.rng import Rng


def _play_out(match: Match) -> Match:
    game, rng = match.game, Rng(match.table.seed)
    while match.prompts:
        seat = min(match.prompts)
        step = game.apply(match.state, seat, game.choose(match.view(seat), "random", rng))
        assert isinstance(step, Step)
        match = match.after(Change(match.table, step, "cpu", seat), time.time())
    return match


def _screens(presenter: Presenter) -> Iterator[Screen]:
    """The lobby, the channel's table, a player's panel and the result."""
    game, now = presenter.game, time.time()
    blank = table_of_nowhere(game.name, language(), (Player(1, "doctor", language()),))
    table = replace(blank, id=table_id_from("doctor", game.name), options=Options("quick"))
    waiting = Match(table, game)
    dealt = waiting.after(lobby.deal(game, table), now)
    yield channel_screen(presenter, waiting)
    yield channel_screen(presenter, dealt)
    yield panel_screen(presenter, dealt, 0, PanelState(), in_dm=True)
    yield channel_screen(presenter, _play_out(dealt))


async def sample_screens(config: Config) -> dict[str, list[Screen]]:
    """By game. The cogs are loaded into a bot that has a scratch database and never logs in."""
    with tempfile.TemporaryDirectory(prefix="chabudai-doctor-") as folder:
        storage = StorageConfig(url=str(Path(folder, "scratch.db")))
        scratch = replace(config, storage=storage, play=PlayConfig(cpu_workers=0))
        database = await open_database(storage)
        async with database, Chabudai(scratch, database, load_referee()) as bot:
            await bot.load_cogs()
            presenters = bot.services.presenters
            return {name: list(_screens(presenter)) for name, presenter in presenters.items()}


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

    async def attachment(self, screen: Screen) -> Check:
        message = await self._post(screen)
        hashes = await picture_hashes(screen, self._pictures)
        before, after = attachments_of(message, hashes), None
        parts = await to_edit(replace(screen, content="✓"), self._pictures, before)
        with errors.unless_refused():
            after = attachments_of(await message.edit(**parts), hashes)
        if before and after == before:
            return passed("live_attachment", "kept")
        return noted("live_attachment", "lost")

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
    steps: list[tuple[str, Callable[[], Awaitable[Check]]]] = [
        *(("live_screens", partial(trial.screens, game, games[game])) for game in games),
        ("live_attachment", partial(trial.attachment, pictured)),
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
