"""What a finished match is remembered by. It is worked out once, against the records of the day."""

from typing import Literal

from msgspec import Raw

from bot.tables.log import NOTHING
from engine.game import Record

HighlightKind = Literal["title", "record", "first_win", "comeback", "streak"]
"""The rarest first."""


class Highlight(Record, frozen=True):
    kind: HighlightKind
    seat: int
    figure: int = 0


class Ending(Record, frozen=True):
    day: str
    """In the server's time zone."""
    showpiece: Raw = NOTHING
    """The winner's best `feat_fact`, in the format of the table's state."""
    highlights: tuple[Highlight, ...] = ()
    sitting: int = 1
    """How many matches have been played in a row, by rematch."""
    tally: tuple[int, ...] = ()
    """What each seat's player has gained over those."""
    next_regular: str = ""
    """Whom a lone winner is offered."""
