"""Logs in, says why that failed, and waits out an outage."""

import asyncio
import logging
import ssl
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import TypeVar

import aiohttp
import discord
import tenacity

from bot.config import DiscordConfig
from bot.terminal import printable, say
from bot.terminal.errors import BadInputError, ExplainedError
from bot.ui.markup import clip
from bot.wire import errors
from bot.wire.login import log_in

log = logging.getLogger(__name__)

T = TypeVar("T")

PATIENCE_SECONDS = 20.0
FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 2.0, 300.0
_SPARE_LOGINS = 10
_AUTHENTICATION_FAILED = 4004


class OutageError(ExplainedError):
    """Discord cannot be used now, and may be later."""


def cause_of(error: BaseException) -> str:
    """In one line, as a proxy may answer with a whole web page."""
    return clip(printable(errors.describe(error)), 120)


def _untrusted(error: BaseException) -> str:
    cause = getattr(getattr(error, "certificate_error", error), "verify_message", "")
    has_no_roots = not ssl.create_default_context().cert_store_stats()["x509_ca"]
    key = "certificate_on_mac" if sys.platform == "darwin" and has_no_roots else "certificate"
    return say(f"discord.{key}", cause=cause, python="{}.{}".format(*sys.version_info))


@contextmanager
def explaining_failure() -> Iterator[None]:
    try:
        yield
    except discord.PrivilegedIntentsRequired:
        raise BadInputError(say("discord.no_intent")) from None
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if getattr(error, "code", _AUTHENTICATION_FAILED) != _AUTHENTICATION_FAILED:
            raise ExplainedError(say("discord.closed", cause=error)) from None
        raise BadInputError(say("discord.refused", steps=say("discord.token_steps"))) from None
    except ssl.SSLCertVerificationError as error:
        raise ExplainedError(_untrusted(error)) from None
    except (*errors.REQUEST_ERRORS, discord.GatewayNotFound) as error:
        is_lasting = isinstance(error, aiohttp.InvalidURL) or (
            isinstance(error, discord.HTTPException) and not errors.is_passing(error)
        )
        kind = ExplainedError if is_lasting else OutageError
        raise kind(say("discord.unreachable", cause=cause_of(error))) from None


def require_token(settings: DiscordConfig) -> None:
    if not settings.token:
        raise BadInputError(say("discord.no_token", steps=say("discord.token_steps")))


async def _log_in(client: discord.Client, settings: DiscordConfig) -> None:
    try:
        with explaining_failure():
            async with asyncio.timeout(PATIENCE_SECONDS):
                await log_in(client, settings)
    except (KeyError, TypeError, ValueError) as error:
        raise ExplainedError(say("discord.strange", cause=cause_of(error))) from None


@asynccontextmanager
async def visiting(
    settings: DiscordConfig, trace: aiohttp.TraceConfig | None = None
) -> AsyncIterator[discord.AutoShardedClient]:
    """A client that is logged in but never joins the gateway, so a running bot is undisturbed."""
    intents, trace = discord.Intents(guilds=True), trace or aiohttp.TraceConfig()
    client = discord.AutoShardedClient(intents=intents, http_trace=trace)
    async with client:
        try:
            await _log_in(client, settings)
            yield client
        finally:
            # Ctrl-C in the middle of this would leave discord.py's session open.
            await asyncio.shield(client.close())


async def spare_the_last_logins(client: discord.AutoShardedClient) -> None:
    """Keeps a supervisor that restarts the bot without pause from costing it its token."""
    with suppress(*errors.REQUEST_ERRORS, discord.GatewayNotFound, KeyError):
        async with asyncio.timeout(PATIENCE_SECONDS):
            logins = await client.fetch_session_start_limits()
        if logins.remaining <= _SPARE_LOGINS < logins.total:
            raise OutageError(say("discord.few_logins", left=logins.remaining))


def _tell_of_waiting(state: tenacity.RetryCallState) -> None:
    why = state.outcome and state.outcome.exception()
    log.warning("%s", say("discord.retry", why=why, seconds=state.upcoming_sleep))


async def outlasting_outages(attempt: Callable[[], Awaitable[T]]) -> T:
    return await tenacity.AsyncRetrying(
        sleep=asyncio.sleep,
        retry=tenacity.retry_if_exception_type(OutageError),
        wait=tenacity.wait_exponential(FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS),
        before_sleep=_tell_of_waiting,
    )(attempt)
