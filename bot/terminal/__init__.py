"""What the host reads at a terminal, in the language of their locale."""

import locale
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.ui.text import Catalog, Language

_LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_chosen: ContextVar["Language | None"] = ContextVar("terminal_language", default=None)


def language() -> "Language":
    if chosen := _chosen.get():
        return chosen
    name = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), "")
    if not name and sys.platform == "win32":
        name = locale.setlocale(locale.LC_CTYPE)
    return "ja" if re.match(r"(?i)ja(panese)?(?![a-z])", name) else "en"


@contextmanager
def speaking(wanted: "Language") -> Iterator[None]:
    before = _chosen.set(wanted)
    try:
        yield
    finally:
        _chosen.reset(before)


@cache
def _catalog() -> "Catalog":
    # A command that has nothing to say should not wait for the players' text to be read.
    from bot.ui.text import Catalog

    return Catalog(*sorted(Path(__file__).parent.glob("*.toml")))


def say(key: str, /, **values: object) -> str:
    """In a template, `{chabudai}` is what this host types to run a command."""
    command = os.environ.get("CHABUDAI_COMMAND") or "chabudai"
    return _catalog()[language()](key, chabudai=command, **values)


def printable(name: object) -> str:
    """A name that a stranger chose, without the characters that would steer the terminal."""
    return "".join(char if char.isprintable() else " " for char in str(name))
