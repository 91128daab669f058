"""The one way to keep a message equal to a screen.

It is only ever woken. It then draws what is true by that time, so a backlog collapses into one
request, and a failed request is simply made again.
"""

from abc import abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Protocol, TypeVar

import discord
from msgspec.structs import replace

from bot.messages.tracked import Owner, P, TrackedMessage
from bot.screens.presenter import Presenter
from bot.session.session import Session
from bot.store.database import StorageError
from bot.tables.match import Match
from bot.ui.screen import Screen
from bot.wire import errors
from bot.wire.api import LatestScreen, Mark
from bot.wire.budget import Ticket, WithdrawnError

T = TypeVar("T")

OLD_MESSAGE_SECONDS = 50 * 60.0
"""Discord limits the edits of messages over an hour old, so one this old is replaced instead."""


class LiveMessage(TrackedMessage[P]):
    _counted_at = float("-inf")

    @abstractmethod
    async def compose(self) -> Screen:
        """What to show now. With nothing to show, the message is deleted."""

    @abstractmethod
    async def post(self, screen: LatestScreen, earlier_try: Mark | None) -> int:
        """Send a new message, and return its id."""

    async def drawn(self) -> None:
        """It shows what was last composed."""

    def has_news(self) -> bool:
        """Whether what was last composed is worth a new message, in place of an old one."""
        return True

    def gap(self) -> float:
        """The least seconds from the last counted request to the next edit."""
        return 0.0

    @property
    def own_control(self) -> str:
        """Part of a custom id by which it is found again, and which no other message has."""
        return self.owner.id

    def ticket(self) -> Ticket:
        return Ticket()

    async def sync(self) -> None:
        await self.attempt(self.draw)
        await self.tidy_up()

    async def attempt(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            with suppress(WithdrawnError):
                await work()
        except discord.HTTPException as error:
            await self.recover(error)

    async def recover(self, error: discord.HTTPException) -> None:
        """Raises the error if there is nothing to do but try again."""
        if error.code in errors.MESSAGE_LOST:
            self.leave()
        elif error.code in errors.CANNOT_EDIT and self.state == "standing":
            LiveMessage.move_down(self)
        else:
            raise error

    async def draw(self) -> None:
        screen = await self.compose()
        is_old = self.now() - self.place.sent_at > OLD_MESSAGE_SECONDS
        if screen.is_empty:
            if self.place.message_id:
                self.discard(self.place.channel_id, self.place.message_id)
                await self.drawn()
                self.leave()
        elif self.needs_sending:
            await self.send(screen)
        elif self.showing.shows(screen):
            await self.drawn()
        elif is_old and self.state == "standing" and self.has_news():
            self.move_down()
        elif self.place.message_id and not self.showing.is_too_soon():
            await self._edit(screen)

    async def _write(self, screen: Screen, request: Callable[[LatestScreen], Awaitable[T]]) -> T:
        async def latest() -> Screen:
            nonlocal screen
            self._counted_at = self.now()
            if self.is_due and not (newer := await self.compose()).is_empty:
                screen = newer
            return screen

        with self.showing.writing() as write:
            result = await request(latest)
            write.screen = screen
        return result

    async def edit_freely(self, screen: Screen) -> bool:
        with suppress(errors.ThrottledError):
            return await self.edit_by_token(screen)
        return False

    async def _edit(self, screen: Screen) -> None:
        if not await self.edit_freely(screen):
            if self.showing.is_too_soon(self._counted_at + self.gap()):
                return
            edit = partial(self.services.api.edit, self.place.channel_id, self.place.message_id)
            await self._write(screen, lambda latest: edit(latest, self.ticket()))
        await self.drawn()

    async def send(self, screen: Screen) -> None:
        place, started_at = self.place, self.now()
        after_id = max(place.after_id, place.message_id, *(id_ for _, id_ in place.to_delete))
        earlier_try = Mark(self.own_control, after_id) if place.is_sending else None
        self.note(is_sending=True)
        await self.store()
        message_id = await self._write(screen, lambda latest: self.post(latest, earlier_try))
        if earlier_try:
            self.showing.forget()
        self.token = None
        self.stand_at(self.place.channel_id, message_id, max(started_at, self._counted_at))

    async def keep_digest(self) -> None:
        """At shutdown, as it may not yet have stood long enough for that."""
        place = replace(self.place, shown=self.showing.digest())
        if place != self.place:
            with suppress(StorageError):
                await self.owner.keep(self.user_id, place)


class TableOwner(Owner, Protocol):
    session: Session
    presenter: Presenter
    match: Match

    @property
    def channel_id(self) -> int: ...
