"""Messages and modals as plain, hashable values, so that an unchanged one is never sent again."""

from collections.abc import Callable, Hashable, Iterable
from typing import Literal

from msgspec import Struct

Style = Literal["primary", "secondary", "success", "danger", "link"]

NEUTRAL = 0x8D6E4B
WARNING = 0xE0A030
GUIDANCE = 0x4C9BD6


class Button(Struct, frozen=True):
    """`danger` is for buttons that leave, end or delete something, and for no others."""

    label: str
    id: str
    """For a `link`, its address."""
    style: Style = "secondary"
    emoji: str = ""
    disabled: bool = False


class Option(Struct, frozen=True):
    label: str
    value: str
    description: str = ""
    chosen: bool = False


class Select(Struct, frozen=True):
    id: str
    placeholder: str
    options: tuple[Option, ...] = ()
    least: int = 1
    most: int = 1
    of: Literal["options", "users", "channels"] = "options"


Row = tuple[Button, ...] | Select


def button_rows(buttons: Iterable[Button], width: int = 5) -> tuple[Row, ...]:
    flat = tuple(buttons)
    return tuple(flat[start : start + width] for start in range(0, len(flat), width))


class Picture(Struct, frozen=True):
    """A PNG still to be drawn: `draw(*args)` runs off the event loop, and is cached."""

    alt: str
    draw: Callable[..., bytes]
    args: tuple[Hashable, ...]


class Field(Struct, frozen=True):
    name: str
    text: str
    inline: bool = False


class Card(Struct, frozen=True, kw_only=True):
    """An embed."""

    title: str = ""
    text: str = ""
    fields: tuple[Field, ...] = ()
    picture: Picture | None = None
    footer: str = ""
    colour: int = NEUTRAL


class Download(Struct, frozen=True):
    name: str
    data: bytes


class Screen(Struct, frozen=True, kw_only=True):
    content: str = ""
    cards: tuple[Card, ...] = ()
    rows: tuple[Row, ...] = ()
    downloads: tuple[Download, ...] = ()
    pings: tuple[int, ...] = ()
    """The only users whom a mention in `content` notifies."""

    @property
    def is_empty(self) -> bool:
        return not (self.content or self.cards)


def mentioning(user_ids: Iterable[int], line: str = "", *rows: Row) -> Screen:
    """A message that notifies just these users."""
    pings = tuple(user_ids)
    content = " ".join((*(f"<@{user_id}>" for user_id in pings), line)).strip()
    return Screen(content=content, rows=rows, pings=pings)


class TextBox(Struct, frozen=True):
    name: str
    label: str
    value: str = ""
    placeholder: str = ""
    description: str = ""
    required: bool = True
    max_length: int = 100
    multiline: bool = False


class Menu(Struct, frozen=True):
    name: str
    label: str
    options: tuple[Option, ...]
    description: str = ""
    least: int = 1
    most: int = 1


class Form(Struct, frozen=True):
    """A modal. Its submission arrives like a press of a control with this `id`."""

    id: str
    title: str
    inputs: tuple[TextBox | Menu, ...]
