"""What is stored of a table's message in its channel."""

from bot.messages.pages import Position
from bot.messages.tracked import Place

CHANNEL = 0
"""Stands for the channel where a user id is expected."""


class Post(Place, frozen=True):
    """The message that holds the current page."""

    start: Position = (0, 0)
    shown_to: Position = (0, 0)
    thread_tried: bool = False
    calls: tuple[int, ...] = ()
    """The messages that called people to the lobby. They go with it if it never starts."""
    join_notices: tuple[int, ...] = ()
    """Only the last one stays, and only until the match starts."""
    told_latecomers: bool = False
