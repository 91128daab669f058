"""One message that is kept equal to a screen. Nothing else writes to that message.

It is only ever told that it may be stale. It draws from the table as that then is, so a backlog
collapses into one request, and a failed request is simply made again.
"""

import logging
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Protocol

from bot.clock import Alarm
from bot.refusals import RefusedError
from bot.services import Services
from bot.store.database import StorageError
from bot.tables.match import Match
from bot.tables.presenter import AnyPresenter
from bot.ui.digest import digest_of
from bot.ui.screen import Screen
from bot.wire import errors
from bot.wire.api import EditToken

log = logging.getLogger(__name__)

SPACING_SECONDS = 1.0
"""Between one edit of a message and the next that the bot starts: quicker ones can revert."""
OLD_MESSAGE_SECONDS = 50 * 60.0
"""Discord limits the edits of messages over an hour old, so one this old is replaced instead."""

# A busy table's screens would cost a write each move, and have changed by a restart anyway.
_SETTLED_SECONDS = 20.0
_LONGEST_RETRY_SECONDS = 30.0
# A 403 counts toward a ban of the address.
_LONGEST_RETRY_IF_FORBIDDEN_SECONDS = 300.0
_REFUSALS_BEFORE_OUT_OF_REACH = 4
_REFUSALS_BEFORE_WAITING_FOR_A_CHANGE = 20


class MessageOwner(Protocol):
    """What a message needs of the live table that it shows."""

    services: Services
    presenter: AnyPresenter
    match: Match

    @property
    def channel_id(self) -> int: ...

    def delivered(self, match: Match, seat: int | None) -> None: ...

    def warning_time(self, seat: int) -> float | None: ...

    def message_tried(self) -> None: ...

    def message_rested(self) -> None: ...


@dataclass(eq=False)
class Write:
    """A request on its way to the message."""

    screen: Screen | None = None
    """Set once the message is known to show it."""
    overlapped: bool = False


class LiveMessage(ABC):
    def __init__(self, owner: MessageOwner) -> None:
        self.owner = owner
        self.services = owner.services
        self.table_id = owner.match.table.id
        self.is_retired = False
        self.is_stale = False
        """Whether `sync` is due to run, or to run again."""
        self.written_at = float("-inf")
        self._changed_at = float("-inf")
        self._shown: Screen | None = None
        self._digest = ""
        """Of what the message shows, once worked out or read from the store."""
        self._writes: list[Write] = []
        self._running = False
        self._failures = self._refusals = 0
        self._alarm: Alarm | None = None
        self._alarm_at = 0.0

    @abstractmethod
    async def sync(self) -> None:
        """Make the message right. May raise any request's or the store's error."""

    @property
    def is_syncing(self) -> bool:
        return self._running or bool(self._writes)

    @property
    def is_resting(self) -> bool:
        return not (self.is_syncing or self._alarm)

    @property
    def channel_id(self) -> int:
        return self.owner.channel_id

    @property
    def message_id(self) -> int:
        return 0

    @property
    def shows_pictures(self) -> bool:
        return self.services.api.screens.takes_pictures(self.channel_id)

    @property
    def is_out_of_reach(self) -> bool:
        """Whether Discord keeps refusing the message, so that it is no use to wait for it."""
        return self._refusals >= _REFUSALS_BEFORE_OUT_OF_REACH

    def shows(self, screen: Screen) -> bool:
        if self._shown is None and self._digest and self._digest == digest_of(screen):
            self._shown = screen
        return not self._writes and (self._shown is screen or self._shown == screen)

    def forget(self) -> None:
        self._shown, self._digest = None, ""

    def digest(self) -> str:
        """Empty if it is not known what the message shows."""
        if self._shown is not None and not self._digest and not self._writes:
            self._digest = digest_of(self._shown)
        return self._digest

    def settled_digest(self) -> str:
        """`digest`, to be stored. Empty until the message has stood for a while."""
        settled_at = self._changed_at + _SETTLED_SECONDS
        if self.services.clock.now() >= settled_at:
            return self.digest()
        if self.owner.match.table.is_open:
            self.mark_stale_by(settled_at)
        return ""

    @contextmanager
    def writing(self) -> Iterator[Write]:
        """Wraps every request that may change the message, and puts off `sync` until it ends.

        An answer cannot wait for another request, and two at once may land in either order. So
        after an overlap the message is drawn again.
        """
        write, self._digest = Write(), ""
        self._writes.append(write)
        for each in self._writes:
            each.overlapped |= len(self._writes) > 1
        try:
            yield write
        finally:
            self._writes.remove(write)
            self.written_at = self.services.clock.now()
            if write.screen is not self._shown:
                self._changed_at = self.written_at
            self._shown = None if write.overlapped else write.screen
            if write.overlapped or self.is_stale:
                self.mark_stale()

    def waits_for_spacing(self) -> bool:
        """True if an edit would come too soon after the last. `sync` then runs when it may."""
        free_at = self._changed_at + SPACING_SECONDS
        if is_too_soon := self.services.clock.now() < free_at:
            self.mark_stale_at(free_at)
        return is_too_soon

    async def edit_through(self, token: EditToken | None, screen: Screen) -> bool:
        """Edit without spending the budget. False if the token is no good, or no longer.

        Raises ThrottledError where it will be good again.
        """
        if token is None or not token.is_valid(self.services.clock.now()):
            return False
        with errors.unless_refused(), self.writing() as write:
            await self.services.api.edit_by_token(token, screen)
            write.screen = screen
        return write.screen is not None

    def mark_stale(self) -> None:
        self.is_stale = True
        is_backing_off = self._failures and self._alarm
        if not (self._running or self._writes or self.is_retired or is_backing_off):
            self._cancel_alarm()
            self._running = True
            self.services.tasks.spawn(self._run())

    def retry_now(self) -> None:
        """Cut short the wait after a failure, as its cause may have gone."""
        if self._failures:
            self._failures = 0
            self.mark_stale()

    def mark_stale_at(self, moment: float) -> None:
        def ring() -> None:
            self._alarm = None
            self.mark_stale()

        self._cancel_alarm()
        self._alarm, self._alarm_at = self.services.clock.call_at(moment, ring), moment

    def mark_stale_by(self, moment: float) -> None:
        """Unless `sync` is to run sooner, and so can ask again."""
        if (self._alarm is None or moment < self._alarm_at) and not self.is_stale:
            self.mark_stale_at(moment)

    def retire(self) -> None:
        """Leave the message as it is from now on."""
        self.is_retired = True
        self._cancel_alarm()

    def _cancel_alarm(self) -> None:
        if self._alarm is not None:
            self._alarm.cancel()
            self._alarm = None

    async def _run(self) -> None:
        try:
            await self.services.redraws.enter()
            if not (self._writes or self.is_retired):
                self.is_stale = False
                with suppress(RefusedError), self.services.writer.guard(self.table_id):
                    await self._sync_or_retry()
        finally:
            self._running = False
        self.owner.message_tried()
        if self.is_stale and not self.is_retired:
            self.mark_stale()
        elif self.is_resting:
            self.owner.message_rested()

    async def _sync_or_retry(self) -> None:
        had_pictures = self.shows_pictures
        try:
            await self.sync()
        except (StorageError, *errors.REQUEST_ERRORS) as error:
            self._retry_later(error)
        else:
            self._failures = self._refusals = 0
            if had_pictures and not self.shows_pictures:
                self.mark_stale()

    def _retry_later(self, error: Exception) -> None:
        is_stored = not isinstance(error, StorageError)
        is_refused = is_stored and not errors.is_passing(error)
        is_news = not self._refusals if is_refused else not self._failures
        if is_news and not isinstance(error, errors.NotNowError):
            why = errors.describe(error) if is_stored else error
            log.warning("A message of table %s is delayed: %s", self.table_id, why)
        is_forbidden = getattr(error, "status", 0) == 403
        longest = _LONGEST_RETRY_IF_FORBIDDEN_SECONDS if is_forbidden else _LONGEST_RETRY_SECONDS
        delay = min(0.5 * 2 ** min(self._failures, 10), longest)
        self._failures += 1
        self._refusals += is_refused
        if self._refusals < _REFUSALS_BEFORE_WAITING_FOR_A_CHANGE or not is_refused:
            self.mark_stale_at(max(self.services.clock.now() + delay, getattr(error, "until", 0)))
