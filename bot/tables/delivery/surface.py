"""One message that is kept equal to a screen.

A surface is only ever told to look again. It draws from the table as it then is, so a backlog
collapses into one request, and a failed request is simply made again.
"""

import logging
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Protocol

import discord

from bot.clock import Alarm
from bot.refusals import RefusedError
from bot.services import Services
from bot.store.database import StorageError
from bot.tables.match import Match
from bot.tables.presenter import AnyPresenter
from bot.ui.screen import Screen
from bot.wire import errors
from bot.wire.api import Grip

log = logging.getLogger(__name__)

_LONGEST_RETRY_SECONDS = 30.0


class Stage(Protocol):
    """What a surface needs of its table's room."""

    services: Services
    presenter: AnyPresenter
    match: Match

    @property
    def channel_id(self) -> int: ...

    def delivered(self, match: Match, seat: int | None) -> None: ...

    def surface_rested(self) -> None: ...


@dataclass
class Write:
    """Set `screen` once it is known to be on the message."""

    screen: Screen | None = None


class Surface(ABC):
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.services = stage.services
        self.table_id = stage.match.table.id
        self.is_retired = False
        self._shown: int | None = None
        self._writers = 0
        self._landed_at = float("-inf")
        self._waits = 0
        self._crossed = False
        self._running = False
        self._again = False
        self._failures = 0
        self._alarm: Alarm | None = None

    @abstractmethod
    async def sync(self) -> None:
        """Make the message right. May raise any request's or the store's error."""

    @property
    def is_resting(self) -> bool:
        return not (self._running or self._writers or self._waits or self._alarm)

    @property
    def is_poked(self) -> bool:
        """Whether `sync` will be run again as soon as it returns."""
        return self._again

    def shows(self, screen: Screen) -> bool:
        return self._shown == hash(screen)

    def forget(self) -> None:
        self._shown = None

    def drawn_elsewhere(self, screen: Screen | None, since: float) -> None:
        """Another process has written the message. Any write of ours since may be over or under."""
        self._crossed |= self._writers > 0
        self._shown = None if screen is None or self._landed_at >= since else hash(screen)

    @contextmanager
    def writing(self) -> Iterator[Write]:
        """Wraps every write, an interaction's answer too. Two at once may land in any order."""
        write = Write()
        self._writers += 1
        self._crossed |= self._writers > 1
        try:
            yield write
        finally:
            self._writers -= 1
            self._landed_at = self.services.clock.now()
            self._shown = None if self._crossed or write.screen is None else hash(write.screen)
            if self._crossed and not self._writers:
                self._crossed = False
                self.poke()

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Put off drawing while a token is on its way."""
        self._waits += 1
        try:
            yield
        finally:
            self._waits -= 1
            self.poke()

    async def edit_through(self, grip: Grip | None, screen: Screen) -> bool:
        """Edit without spending the budget. False if the token is no good, or no longer."""
        if grip is None or not grip.holds(self.services.clock.now()):
            return False
        try:
            with self.writing() as write:
                await self.services.api.edit_original(grip.token, screen)
                write.screen = screen
        except discord.HTTPException as error:
            if errors.is_passing(error):
                raise
            return False
        return True

    def poke(self) -> None:
        if self._running:
            self._again = True
        elif not self.is_retired and not (self._failures and self._alarm):
            self._silence()
            self._running = True
            self.services.tasks.spawn(self._run())

    def poke_at(self, moment: float) -> None:
        def ring() -> None:
            self._alarm = None
            self.poke()

        self._silence()
        self._alarm = self.services.clock.call_at(moment, ring)

    def retire(self) -> None:
        """Leave the message as it is from now on."""
        self.is_retired = True
        self._silence()

    def _silence(self) -> None:
        if self._alarm is not None:
            self._alarm.cancel()
            self._alarm = None

    async def _run(self) -> None:
        try:
            await self.services.turnstile.enter()
            self._again = False
            # An answer in flight is drawing this message, and pokes when it is done.
            if not (self._writers or self._waits or self.is_retired):
                with suppress(RefusedError), self.services.host.guard(self.table_id):
                    await self._sync_or_retry()
        finally:
            self._running = False
        if self._again:
            self.poke()
        elif self.is_resting:
            self.stage.surface_rested()

    async def _sync_or_retry(self) -> None:
        try:
            await self.sync()
            self._failures = 0
        except (StorageError, *errors.REQUEST_ERRORS) as error:
            if not isinstance(error, StorageError) and not errors.is_passing(error):
                raise
            if not self._failures:
                why = error if isinstance(error, StorageError) else errors.describe(error)
                log.warning("A message of table %s is delayed: %s", self.table_id, why)
            delay = min(0.5 * 2 ** min(self._failures, 10), _LONGEST_RETRY_SECONDS)
            self._failures += 1
            self.poke_at(self.services.clock.now() + delay)


@contextmanager
def unless_refused() -> Iterator[None]:
    """For requests that a table can do without: only a passing failure is raised."""
    try:
        yield
    except discord.HTTPException as error:
        if errors.is_passing(error):
            raise
