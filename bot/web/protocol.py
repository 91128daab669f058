"""What a page may send. All of it is read as if it were forged."""

from typing import Any, Literal

import msgspec

from bot.inputs.actions import MOST_TYPED_CHARACTERS
from bot.ui.markup import one_line
from bot.ui.text import Language
from engine.game import RefusedError, Tagged

MOST_BYTES = 4096
_DEEPEST, _LARGEST_NUMBER = 6, 10**9


class Ping(Tagged, frozen=True):
    pass


class Looking(Tagged, frozen=True):
    """Whether anyone has the page before them."""

    on: bool


class Numbered(Tagged, frozen=True):
    """It is answered with `Done`, and sent again after a reconnection until then."""

    id: str
    table: str


class Act(Numbered, frozen=True):
    prompt: int
    request: Any


class Ask(Numbered, frozen=True):
    """About a move in the making. With no question, that move is given up."""

    prompt: int
    question: Any


class Hint(Numbered, frozen=True):
    prompt: int


class Stamp(Numbered, frozen=True):
    name: str


class Speak(Numbered, frozen=True):
    language: Language


class Command(Numbered, frozen=True):
    name: Literal["pause", "back", "leave", "rematch", "challenge", "start", "no_rematch"]


Message = Ping | Looking | Act | Ask | Hint | Stamp | Speak | Command


def _cleaned(value: object, depth: int = 0) -> object:
    """Text as Discord's side takes it: on one line, and with no control characters."""
    if depth > _DEEPEST or (isinstance(value, int) and abs(value) > _LARGEST_NUMBER):
        raise RefusedError("unreadable_message")
    if isinstance(value, dict):
        return {key: _cleaned(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_cleaned(item, depth + 1) for item in value]
    if isinstance(value, str) and len(value) > MOST_TYPED_CHARACTERS:
        raise RefusedError("text_too_long", most=MOST_TYPED_CHARACTERS)
    return one_line(value) if isinstance(value, str) else value


def read_as(value: object, kind: Any) -> Any:
    try:
        return msgspec.convert(_cleaned(value), kind)
    except msgspec.ValidationError:
        raise RefusedError("unreadable_message") from None


def read(text: str) -> Message:
    """A request or a question inside it is still to be read, as its game's own type."""
    try:
        message: Message = _decode(text)
    except (msgspec.DecodeError, RecursionError):
        raise RefusedError("unreadable_message") from None
    return message


_decode = msgspec.json.Decoder(Message).decode
