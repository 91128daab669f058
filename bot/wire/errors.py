"""Discord's error codes, grouped by what the bot does about them."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

REQUEST_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
ALREADY_ANSWERED = 40060
MISSING_PERMISSIONS = 50013
THREAD_EXISTS = 160004
BLOCKED_BY_AUTOMOD = frozenset({200000, 200001, 240000})
# The thread is archived, or the message has had too many edits: a new message works.
CANNOT_EDIT = frozenset({50083, 30046})
# The channel or server is gone, closed to the bot, or locked.
PLACE_LOST = frozenset({UNKNOWN_CHANNEL, 10004, 50001, MISSING_PERMISSIONS, 160005})

_OPENING_DMS_TOO_FAST = 40003


def is_passing(error: BaseException) -> bool:
    """Whether the same request may work in a moment."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429 or error.code == _OPENING_DMS_TOO_FAST
    return isinstance(error, REQUEST_ERRORS)


def describe(error: BaseException) -> str:
    """For the log. A connection error's own text can hold a URL with an interaction token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


@contextmanager
def unless_refused() -> Iterator[None]:
    """For requests that a table can do without: only a passing failure is raised."""
    try:
        yield
    except discord.HTTPException as error:
        if is_passing(error):
            raise
