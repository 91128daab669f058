"""One line of the doctor's report."""

from typing import NamedTuple

from bot.terminal import say


class Check(NamedTuple):
    name: str
    ok: bool
    detail: str
    note: bool = False
    """It passed, and the host may still want to act on it."""


def passed(name: str, key: str, /, **values: object) -> Check:
    """Its detail is the text `name.key`, as for the two below."""
    return Check(name, True, say(f"{name}.{key}", **values))


def noted(name: str, key: str, /, **values: object) -> Check:
    return passed(name, key, **values)._replace(note=True)


def failed(name: str, key: str, /, **values: object) -> Check:
    return passed(name, key, **values)._replace(ok=False)
