"""Watches each HTTP attempt, which is below what discord.py shows its callers.

It gives each a time-out, notices an outage or a ban, and raises where discord.py would sleep with
a stale screen in hand. Cancelling discord.py's own sleeps instead would leave its locks held.
"""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from types import SimpleNamespace
from typing import Any

import discord
from aiohttp import (
    ClientResponse,
    ClientSession,
    TraceConfig,
    TraceRequestEndParams,
    TraceRequestExceptionParams,
    TraceRequestStartParams,
)
from cachetools import TLRUCache
from yarl import URL

from bot.timing.downtime import REQUESTS, Downtime
from bot.timing.jobs import Job, Tasks
from bot.wire import errors
from bot.wire.waits import Backoff, expiring

log = logging.getLogger(__name__)

REQUEST_SECONDS = 15.0
LONGEST_SLEEP_SECONDS = 30.0
"""For a counted request. It is the least that discord.py can be set to."""
_LONGEST_TOKEN_SLEEP_SECONDS = 0.5
_FAILURES_IN_AN_OUTAGE = 3
# A quiet bot learns of an outage late, so it is taken to have begun up to this much earlier.
_UNNOTICED_SECONDS = 60.0
_PROBE_SECONDS = 5.0
_FIRST_BAN_SECONDS, _LONGEST_BAN_SECONDS = 15.0, 900.0
_WEBSOCKET = 101
_MESSAGE_ID = re.compile(r"/messages/\d+")


class TokenLimitError(OSError):
    """A token has met a limit. If this was the last request to fit in, `reply` is its reply."""

    def __init__(self, seconds: float, reply: dict[str, Any] | None) -> None:
        super().__init__()
        self.seconds, self.reply = seconds, reply


class RequestWatch:
    def __init__(
        self, tasks: Tasks, downtime: Downtime, probe: Callable[[], Awaitable[None]]
    ) -> None:
        """`probe` makes some harmless request."""
        self._clock = clock = tasks.clock
        self._downtime, self._probe = downtime, probe
        self._ban = Backoff(clock, _FIRST_BAN_SECONDS, _LONGEST_BAN_SECONDS)
        self._limited: TLRUCache[str, float] = expiring(clock)
        self._failures = 0
        self._failing_since = self._worked_at = clock.now()
        self._probing = Job(tasks, self._probe_while_down)

    def add_to(self, trace: TraceConfig) -> TraceConfig:
        trace.on_request_start.append(self._started)
        trace.on_request_end.append(self._answered)
        trace.on_request_exception.append(self._raised)
        return trace

    async def _started(
        self, _: ClientSession, attempt: SimpleNamespace, params: TraceRequestStartParams
    ) -> None:
        if self._ban.is_on:
            raise errors.BannedError(self._ban.until)
        if self._limited and (until := self._limited.get(_route(params.method, params.url))):
            raise errors.LimitedError(until)
        attempt.timing, attempt.is_answered = AsyncExitStack(), False
        await attempt.timing.enter_async_context(asyncio.timeout(REQUEST_SECONDS))

    async def _raised(
        self, _: ClientSession, attempt: SimpleNamespace, params: TraceRequestExceptionParams
    ) -> None:
        error = params.exception
        try:
            await attempt.timing.__aexit__(type(error), error, error.__traceback__)
        except TimeoutError:
            self._failed("no reply in time")
            raise
        if isinstance(error, Exception) and not attempt.is_answered:
            self._failed(errors.describe(error))

    async def _answered(
        self, _: ClientSession, attempt: SimpleNamespace, params: TraceRequestEndParams
    ) -> None:
        response = params.response
        if response.status != _WEBSOCKET:
            await response.read()
        attempt.is_answered = True
        await attempt.timing.aclose()
        if response.status == _WEBSOCKET:
            return
        by_token = "/webhooks/" in params.url.path
        is_exempt = by_token or "/interactions/" in params.url.path
        body = {} if response.ok else await _json(response)
        status, code, wait = response.status, body.get("code"), body.get("retry_after")
        if status == 429 and (
            wait is None or (body.get("global") and wait > LONGEST_SLEEP_SECONDS)
        ):
            self._banned(wait or 0.0)
            raise errors.BannedError(self._ban.until)
        if status >= 500 or code in errors.OUT_OF_SERVICE or (status == 401 and not is_exempt):
            self._failed(f"status {status}, code {code or 0}")
        else:
            self._worked()
        if code == errors.TOO_MANY_OLD_EDITS or (status >= 500 and is_exempt):
            raise discord.HTTPException(response, body)
        if by_token:
            await _raise_at_a_limit(response, wait)
        elif status == 429 and wait and wait > LONGEST_SLEEP_SECONDS and not is_exempt:
            route = _route(params.method, params.url)
            log.warning("Discord takes no %s for %.0f s", route, wait)
            until = self._limited[route] = self._clock.now() + wait
            raise errors.LimitedError(until)

    def _worked(self) -> None:
        if self._ban.is_on:
            return
        self._failures, self._worked_at = 0, self._clock.now()
        if self._downtime.has(REQUESTS):
            log.warning("Discord takes requests again, and clocks run")
            self._downtime.end(REQUESTS)

    def _failed(self, why: str) -> None:
        self._count_failure()
        if self._failures >= _FAILURES_IN_AN_OUTAGE:
            self._begin_outage(f"Every request to Discord fails ({why})")

    def _banned(self, at_least: float) -> None:
        self._count_failure()
        self._ban.start(at_least)
        self._begin_outage("Discord has banned this address for a while, so no request is sent")

    def _count_failure(self) -> None:
        if not self._failures:
            self._failing_since = max(self._worked_at, self._clock.now() - _UNNOTICED_SECONDS)
        self._failures += 1

    def _begin_outage(self, why: str) -> None:
        if not self._downtime.has(REQUESTS):
            log.warning("%s. Clocks are on hold", why)
            self._downtime.begin(REQUESTS, self._failing_since)
            self._probe_later()

    def _probe_later(self) -> None:
        self._probing.wake_at(max(self._clock.now() + _PROBE_SECONDS, self._ban.until))

    async def _probe_while_down(self) -> None:
        if self._downtime.has(REQUESTS):
            self._probe_later()
            await self._probe()


def _route(method: str, url: URL) -> str:
    """A limit is kept for a channel, and not for one of its messages."""
    return f"{method} {_MESSAGE_ID.sub('/messages/N', url.path)}"


async def _json(response: ClientResponse) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(body := await response.json(content_type=None), dict):
            return body
    return {}


async def _raise_at_a_limit(response: ClientResponse, retry_after: float | None) -> None:
    """discord.py also sleeps after the last request that fits in, before it gives the reply."""
    if retry_after is not None and retry_after > _LONGEST_TOKEN_SLEEP_SECONDS:
        raise TokenLimitError(retry_after, None)
    if response.ok and response.headers.get("X-RateLimit-Remaining") == "0":
        seconds = float(response.headers.get("X-RateLimit-Reset-After", 0))
        raise TokenLimitError(seconds, await _json(response))
