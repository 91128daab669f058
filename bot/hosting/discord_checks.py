"""The doctor's checks of the application and its servers. They only read."""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from email.utils import parsedate_to_datetime

import discord
from aiohttp import ClientSession, TraceRequestEndParams

from bot.config import DiscordConfig
from bot.hosting.check import Check, failed, noted, passed
from bot.hosting.login import PATIENCE_SECONDS, cause_of
from bot.hosting.permissions import check_server, invite_link
from bot.terminal import printable, say
from bot.wire import errors
from bot.wire.budget import pacing
from bot.wire.commands import registered, slash_ids

# What a busy bot beside the doctor leaves of Discord's limit.
REQUESTS_A_SECOND = 5
_MOST_DRIFT_SECONDS = 5


class Replies:
    """Paces the doctor's requests, and notes what the headers of their replies say."""

    def __init__(self) -> None:
        self.trace = pacing(REQUESTS_A_SECOND)
        self.trace.on_request_end.append(self._note)
        self.drift: float | None = None
        """How far this machine's clock is ahead of Discord's."""
        self.limits: dict[str, str] = {}
        """By route, the requests allowed and the window in which they are."""
        self.throttled = 0

    async def _note(self, _: ClientSession, __: object, params: TraceRequestEndParams) -> None:
        headers = params.response.headers
        with suppress(KeyError, ValueError):
            drift = time.time() - parsedate_to_datetime(headers["Date"]).timestamp()
            # A slow reply looks like drift, so the best one counts.
            self.drift = drift if self.drift is None else min(drift, self.drift, key=abs)
        self.throttled += params.response.status == 429
        if "/channels/" in params.url.path and (limit := headers.get("X-RateLimit-Limit")):
            path = re.sub(r"\d+", "N", params.url.path.partition("/channels/")[2])
            # Only a route's first reply shows its whole window.
            window = f"{limit} / {headers.get('X-RateLimit-Reset-After')} s"
            self.limits.setdefault(f"{params.method} /channels/{path}", window)


def check_clock(drift: float | None) -> Check:
    if drift is None:
        return noted("clock", "unknown")
    if abs(drift) > _MOST_DRIFT_SECONDS:
        return failed("clock", "ahead" if drift > 0 else "behind", seconds=round(abs(drift)))
    return passed("clock", "right", seconds=_MOST_DRIFT_SECONDS)


def check_intents(application: discord.AppInfo, settings: DiscordConfig) -> Check:
    flags = application.flags
    if not settings.message_content:
        return passed("intents", "unneeded")
    if flags.gateway_message_content or flags.gateway_message_content_limited:
        return passed("intents", "granted")
    return failed("intents", "withheld")


def check_install_types(application: discord.AppInfo) -> Check:
    if application.user_integration_config and not application.guild_integration_config:
        return failed("install_types", "no_guild")
    if application.bot_require_code_grant:
        return failed("install_types", "code_grant")
    if application.user_integration_config:
        return noted("install_types", "user")
    return passed("install_types", "guild")


def check_interactions(application: discord.AppInfo) -> Check:
    if application.interactions_endpoint_url:
        return failed("interactions", "diverted")
    return passed("interactions", "gateway")


async def check_commands(client: discord.Client, in_use: list[str], *, has_run: bool) -> Check:
    """`in_use` are those of a bot that is running here."""
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            known = slash_ids(await registered(client))
    except errors.REQUEST_ERRORS as error:
        return failed("commands", "unread", cause=cause_of(error))
    if not known:
        return failed("commands", "none") if has_run else passed("commands", "not_yet")
    if missing := [f"/{name}" for name in in_use if name not in known]:
        return failed("commands", "missing", names=say("comma").join(missing))
    return passed("commands", "registered", count=len(known))


async def _check_server(client: discord.Client, listed: discord.Guild) -> Check:
    assert client.user is not None
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            guild = await client.fetch_guild(listed.id, with_counts=False)
            me = await guild.fetch_member(client.user.id)
            return check_server(me, await guild.fetch_channels())
    except errors.REQUEST_ERRORS as error:
        return failed("permissions", "unread", server=printable(listed.name), cause=cause_of(error))


async def check_servers(client: discord.Client) -> AsyncIterator[Check]:
    try:
        async with asyncio.timeout(3 * PATIENCE_SECONDS):
            servers = [each async for each in client.fetch_guilds(limit=None, with_counts=False)]
    except errors.REQUEST_ERRORS as error:
        yield failed("permissions", "unlisted", cause=cause_of(error))
        return
    if not servers:
        yield noted("permissions", "no_servers", link=invite_link(client.application_id or 0))
    for server in servers:
        yield await _check_server(client, server)
