"""Where a live message is, and when it is worked on: in its turn, and again after a failure."""

import logging
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Generic, Literal, Protocol, TypeVar

from msgspec.structs import replace

from bot.messages.services import Services
from bot.messages.showing import Showing
from bot.store.database import StorageError
from bot.timing.jobs import Job
from bot.ui.screen import Screen
from bot.wire import errors
from bot.wire.budget import Ticket, Urgency, WithdrawnError
from bot.wire.tokens import EditToken
from engine.game import Record, RefusedError

log = logging.getLogger(__name__)

_LONGEST_RETRY_SECONDS = 30.0
# A 403 counts toward a ban of the address.
_LONGEST_RETRY_IF_FORBIDDEN_SECONDS = 300.0
_REFUSALS_BEFORE_OUT_OF_REACH = 4
_REFUSALS_BEFORE_WAITING_FOR_A_CHANGE = 20


class Place(Record, frozen=True, omit_defaults=True):
    channel_id: int = 0
    message_id: int = 0
    sent_at: float = 0.0
    number: int = 0
    """How many messages it has been so far, which gives the next its nonce."""
    is_sending: bool = False
    """Set before each new message is sent, so that one is looked for after any failure."""
    after_id: int = 0
    """No message up to this id is the one that is looked for."""
    to_delete: tuple[tuple[int, int], ...] = ()
    """The channel and id of each message that has had its use."""
    shown: str = ""
    """A digest of its screen, so that a restart need not draw it again."""


P = TypeVar("P", bound=Place)


class Owner(Protocol):
    """A table or a game night."""

    services: Services
    id: str

    @property
    def is_open(self) -> bool: ...

    async def keep(self, user_id: int, place: Place) -> None: ...

    def message_tried(self) -> None: ...

    def message_raised(self, error: Exception) -> None: ...


class TrackedMessage(Job, ABC, Generic[P]):
    token: EditToken | None = None
    """One that can edit it with no counted request."""

    def __init__(self, owner: Owner, place: P, user_id: int = 0) -> None:
        """`user_id` is 0 for a message that is nobody's own."""
        super().__init__(owner.services.tasks, self._keep_current)
        self.owner, self.services, self.user_id = owner, owner.services, user_id
        self.now = owner.services.clock.now
        self.place = self._stored = place
        self.showing = Showing(owner.services.clock, self, place.shown)
        self.failures = self._refusals = 0
        self.outdated_at = float("-inf")
        self._deleting = Ticket()
        self._deleting_tokens: dict[int, EditToken] = {}

    @abstractmethod
    async def sync(self) -> None:
        """Make the message right. May raise any request's or the store's error."""

    @property
    def state(self) -> Literal["missing", "unconfirmed", "outdated", "standing"]:
        if self.place.is_sending or not self.place.message_id:
            return "unconfirmed" if self.place.is_sending else "missing"
        return "outdated" if self.outdated_at > self.place.sent_at else "standing"

    @property
    def needs_sending(self) -> bool:
        return self.state != "standing"

    @property
    def is_resting(self) -> bool:
        return super().is_resting and not self.showing.writes

    @property
    def is_out_of_reach(self) -> bool:
        """Whether Discord keeps refusing the message, so that it is no use to wait for it."""
        return self._refusals >= _REFUSALS_BEFORE_OUT_OF_REACH

    @property
    def shows_pictures(self) -> bool:
        return self.services.api.screens.takes_pictures(self.place.channel_id)

    def stub(self) -> Screen:
        """What is left of a message that has had its use, if another replies to it."""
        return Screen(content="-# ↓")

    def note(self, **fields: object) -> None:
        self.place = replace(self.place, **fields)

    async def store(self) -> None:
        if (place := self.place) != self._stored and self.phase != "stopped":
            await self.owner.keep(self.user_id, place)
            self._stored = place

    def redraw(self) -> None:
        """Something else has written to it, or deleted it."""
        self.showing.forget()
        self.wake()

    def move_down(self) -> None:
        """Have a new message take its place, below all else."""
        self.outdated_at = self.now()
        self.wake()

    def leave(self) -> None:
        """Let go of the message as it stands. A new one follows."""
        self.note(message_id=0, after_id=max(self.place.after_id, self.place.message_id))
        self.token = None
        self.redraw()

    def stand_at(self, channel_id: int, message_id: int, at: float) -> None:
        """It is this message from now on, and the one before is deleted."""
        old = self.place
        kept = tuple(each for each in old.to_delete if each[1] != message_id)
        self.note(channel_id=channel_id, message_id=message_id, sent_at=at, to_delete=kept)
        self.note(number=old.number + 1, is_sending=False)
        if old.message_id != message_id:
            self.discard(old.channel_id, old.message_id)
        self.wake()

    def discard(self, channel_id: int, message_id: int, token: EditToken | None = None) -> None:
        """Delete a message when nothing is more urgent. A token spares a counted request."""
        if message_id and (channel_id, message_id) not in self.place.to_delete:
            self.note(to_delete=(*self.place.to_delete, (channel_id, message_id)))
        if token:
            self._deleting_tokens[message_id] = replace(token, message_id=message_id)

    def wake(self) -> None:
        self._deleting.withdraw()
        self.is_due = True
        if not self.showing.writes:
            super().wake()

    def retry_now(self) -> None:
        self.failures = 0
        super().retry_now()

    async def _take_turn(self) -> None:
        await self.services.redraws.enter()

    def _has_run(self) -> None:
        self.owner.message_tried()

    async def _keep_current(self) -> None:
        had_pictures, self.is_due = self.shows_pictures, bool(self.showing.writes)
        try:
            if not self.is_due:
                await self.sync()
                self.failures = self._refusals = 0
        except errors.REQUEST_ERRORS as error:
            self._retry_later(error)
        except StorageError:
            raise
        except RefusedError:
            """Its owner is paused or gone, and is about to stop it."""
        except Exception as error:
            self.owner.message_raised(error)
        self.is_due |= had_pictures and not self.shows_pictures

    def _retry_later(self, error: Exception) -> None:
        is_refused = not errors.is_passing(error)
        is_first = not (self._refusals if is_refused else self.failures)
        if is_first and not isinstance(error, errors.NotNowError):
            log.warning("A message of %s is delayed: %s", self.owner.id, errors.describe(error))
        is_forbidden = getattr(error, "status", 0) == 403
        longest = _LONGEST_RETRY_IF_FORBIDDEN_SECONDS if is_forbidden else _LONGEST_RETRY_SECONDS
        delay = min(0.5 * 2 ** min(self.failures, 10), longest)
        self.failures += 1
        self._refusals += is_refused
        if self._refusals < _REFUSALS_BEFORE_WAITING_FOR_A_CHANGE or not is_refused:
            self.back_off(max(self.now() + delay, getattr(error, "until", 0)))

    async def edit_by_token(self, screen: Screen) -> bool:
        """False if the token is no good, or no longer. Raises ThrottledError if it will be."""
        if (token := self.token) and token.is_valid(self.now()):
            with errors.unless_refused(), self.showing.writing() as write:
                await self.services.api.edit_by_token(token, screen)
                write.screen = screen
                return True
        if self.token is token:
            self.token = None
        return False

    async def tidy_up(self) -> None:
        is_settled = self.now() >= self.showing.settles_at
        self.note(shown=self.showing.digest() if is_settled else "")
        if not is_settled and self.owner.is_open:
            self.wake_by(self.showing.settles_at)
        await self.store()
        with suppress(WithdrawnError):
            while self.place.to_delete and not self.is_due:
                # A reply goes before the message that it replies to.
                newest = max(self.place.to_delete, key=lambda each: each[1])
                freed_id = await self._delete(*newest)
                self.note(to_delete=tuple(each for each in self.place.to_delete if each != newest))
                self.discard(newest[0], freed_id)
                await self.store()

    async def _delete(self, channel_id: int, message_id: int) -> int:
        api = self.services.api
        if token := self._deleting_tokens.pop(message_id, None):
            with suppress(errors.ThrottledError), errors.unless_refused():
                return await api.delete_by_token(token, self.stub())
        self._deleting = Ticket(Urgency.REFRESH if self.user_id else Urgency.MOVE)
        with errors.unless_refused():
            return await api.delete(channel_id, message_id, self.stub(), self._deleting)
        return 0
