"""Interaction tokens, and what the bot must remember of the messages that they have sent."""

from collections.abc import Callable
from typing import cast

from cachetools import LRUCache
from msgspec import Struct

from bot.timing.clock import Alarm, Clock

# Discord allows 15 minutes.
TOKEN_SECONDS = 14.5 * 60
_KEPT_MESSAGES = 5000


class _Original:
    """In place of a message's id. discord.py would percent-encode the @ of a string."""

    def __str__(self) -> str:
        return "@original"


class EditToken(Struct, frozen=True):
    """An interaction's token, and the message that it can edit without a counted request."""

    channel_id: int
    message_id: int
    token: str
    at: float
    original_id: int
    """The token's first message: the one that was pressed, or its answer."""

    def is_valid(self, now: float) -> bool:
        return bool(self.token) and now - self.at < TOKEN_SECONDS

    @property
    def message_name(self) -> int:
        """A token may give the id only of a message that it has sent."""
        return cast(int, _Original()) if self.message_id == self.original_id else self.message_id


class Replies:
    """A follow-up is shown as a reply to its token's first message.

    If that is deleted, "Original message was deleted" stands above the follow-up. So it shrinks
    to a stub instead, until its last reply has gone.
    """

    def __init__(self) -> None:
        self._by_original: LRUCache[int, set[int]] = LRUCache(_KEPT_MESSAGES)
        self._originals: LRUCache[int, int] = LRUCache(_KEPT_MESSAGES)
        self._stubs: LRUCache[int, bool] = LRUCache(_KEPT_MESSAGES)

    def add(self, original_id: int, reply_id: int) -> None:
        self._by_original.setdefault(original_id, set()).add(reply_id)
        self._originals[reply_id] = original_id

    def depend_on(self, message_id: int) -> bool:
        return bool(self._by_original.get(message_id))

    def note_stub(self, message_id: int) -> None:
        self._stubs[message_id] = True

    def note_deleted(self, message_id: int) -> int:
        """Returns the stub that can go now, or 0."""
        original_id = self._originals.pop(message_id, 0)
        self._by_original.get(original_id, set()).discard(message_id)
        is_free = not self.depend_on(original_id) and self._stubs.pop(original_id, False)
        return original_id if is_free else 0


class LateAnswers:
    """Those that wait for a limit to pass. A newer write to a message replaces its late edit."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._edits: LRUCache[int, Alarm] = LRUCache(_KEPT_MESSAGES)

    def add(self, message_id: int, moment: float, send: Callable[[], None]) -> None:
        """With 0 for an answer that edits no message that others write to."""
        self.drop(message_id)
        alarm = self._clock.call_at(moment, send)
        if message_id:
            self._edits[message_id] = alarm

    def drop(self, message_id: int) -> None:
        if alarm := self._edits.pop(message_id, None):
            alarm.cancel()
