"""What a game gives the touch table, beside the modules that draw it in a browser."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct

from bot.screens.scene import Scene
from engine.words.referee import Words


class Shown(Struct, frozen=True, kw_only=True, rename="camel"):
    """Base of what is sent to a page."""


class Answer(NamedTuple):
    shown: object
    pending: object | None = None
    """The request that the player has only to confirm. It is played if time runs out."""


@dataclass(frozen=True)
class Touch:
    """Its functions are pure, and any of them may raise RefusedError."""

    folder: Path
    """It has `table.js` and `table.css`."""
    show: Callable[[Any, Scene], Shown]
    """What a page draws of a view. It must tell no more than a panel, or the channel, would.

    It is kept while the view and the players stay the same, so it may read no clock.
    """
    has_result: Callable[[Any], bool]
    """Whether a view stands at the end of a game or hand."""
    waits_for: Callable[[Any], int | None]
    """A seat whose clock, and whose prompt's id, anyone may know."""
    question_type: Any
    """What a page may ask about a move before making it."""
    answer: Callable[[Any, Scene, Any, Words], Answer]
    hint: Callable[[Any, Any, Scene], object]
    """Presents what the game's adviser found."""
    constants: object = None
    """What never changes, and so is sent once."""
    any_time: tuple[type, ...] = ()
    """The requests that need no prompt's id. Making one twice must be harmless."""
    preferences: Callable[[Any], dict[str, bool]] = lambda request: {}
    """Those that a request sets for the player's later tables."""
