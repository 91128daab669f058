"""Discord's error codes, grouped by what the bot does about them."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord


class NotNowError(OSError):
    """Discord takes no such request for some time."""

    def __init__(self, until: float) -> None:
        super().__init__()
        self.until = until


class BannedError(NotNowError):
    """Of any request."""


class LimitedError(NotNowError):
    """Of one kind of request in one channel, for longer than anything sleeps."""


class ThrottledError(NotNowError):
    """Of a request through a token."""


class NewDmsBarredError(NotNowError):
    """Of opening a DM, or a new message in one. It is the bot that is barred, not by the player."""


REQUEST_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
TOO_MANY_OLD_EDITS = 30046
ALREADY_ANSWERED = 40060
MISSING_ACCESS = 50001
MISSING_PERMISSIONS = 50013
INVALID_BODY = 50035
THREAD_EXISTS = 160004
BLOCKED_BY_AUTOMOD = frozenset({200000, 200001, 240000})
# The thread is archived, or the message has had too many edits: a new message works.
CANNOT_EDIT = frozenset({50083, TOO_MANY_OLD_EDITS})
# The message is deleted, or was sent by the application that had the database before.
MESSAGE_LOST = frozenset({UNKNOWN_MESSAGE, 50005})
# Closed DMs, no shared server, or a deleted account.
DMS_CLOSED = frozenset({50007, 50278, 10013})
# Opening DMs too fast, and the anti-spam quarantine.
NEW_DMS_BARRED = frozenset({40003, 20026})
# No permission, uploads limited in this server, too large, and invalid.
FILES_REFUSED = frozenset({MISSING_PERMISSIONS, 400001, 40005, 50045, 50046})
# Sending is briefly disabled, and Cloudflare is in the way. Their statuses are not documented.
OUT_OF_SERVICE = frozenset({40004, 40333})


def is_passing(error: BaseException) -> bool:
    """Whether the same request may work in a moment."""
    if isinstance(error, discord.HTTPException):
        is_limited = error.status == 429 and error.code != TOO_MANY_OLD_EDITS
        return is_limited or error.status >= 500 or error.code in OUT_OF_SERVICE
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
