"""What a message is known to show, while several requests may be writing to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import blake2b

from msgspec.structs import replace

from bot.timing.clock import Clock
from bot.timing.jobs import Job
from bot.ui.screen import Screen

SPACING_SECONDS = 1.0
"""Between one edit of a message and the next that the bot starts: quicker ones can revert."""
# A busy table's screens would cost a write each move, and have changed by a restart anyway.
_SETTLED_SECONDS = 20.0


def _digest_of(screen: Screen) -> str:
    """Tells whether a screen is the one that an earlier process drew."""
    # A function's own repr holds its address, which differs in each process.
    pictures = [(p.alt, p.draw.__name__, p.args) for card in screen.cards if (p := card.picture)]
    cards = tuple(replace(card, picture=None) for card in screen.cards)
    described = repr((replace(screen, cards=cards), pictures))
    return blake2b(described.encode(errors="replace"), digest_size=8).hexdigest()


@dataclass(eq=False)
class Write:
    """A request on its way to the message."""

    screen: Screen | None = None
    """Set once the message is known to show it."""
    overlapped: bool = False


class Showing:
    def __init__(self, clock: Clock, job: Job, digest: str) -> None:
        """`job` keeps the message current."""
        self._clock, self._job, self._digest = clock, job, digest
        self.screen: Screen | None = None
        self.writes: list[Write] = []
        self.written_at = self.changed_at = float("-inf")

    @property
    def settles_at(self) -> float:
        return self.changed_at + _SETTLED_SECONDS

    def shows(self, screen: Screen) -> bool:
        if self.screen is None and self._digest and self._digest == _digest_of(screen):
            self.screen = screen
        return not self.writes and (self.screen is screen or self.screen == screen)

    def is_too_soon(self, free_at: float | None = None) -> bool:
        """To edit. If so, its job is woken when it may."""
        free_at = self.changed_at + SPACING_SECONDS if free_at is None else free_at
        if is_too_soon := self._clock.now() < free_at:
            self._job.wake_by(free_at)
        return is_too_soon

    def forget(self) -> None:
        self.screen, self._digest = None, ""

    def digest(self) -> str:
        """Empty if it is not known what the message shows."""
        if self.screen is not None and not self._digest and not self.writes:
            self._digest = _digest_of(self.screen)
        return self._digest

    @contextmanager
    def writing(self) -> Iterator[Write]:
        """Wraps every request that may change the message, and puts off its job until that ends.

        An answer cannot wait for another request, and two at once may land in either order. So
        after an overlap the message is drawn again.
        """
        write, self._digest = Write(), ""
        self.writes.append(write)
        for each in self.writes:
            each.overlapped |= len(self.writes) > 1
        try:
            yield write
        finally:
            self.writes.remove(write)
            self.written_at = self._clock.now()
            if write.screen is not self.screen:
                self.changed_at = self.written_at
            self.screen = None if write.overlapped else write.screen
            if write.overlapped or self._job.is_due:
                self._job.wake()
