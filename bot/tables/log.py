"""One change of a table, as its log keeps it. Fields added later need a default."""

from typing import Literal

from msgspec import Raw

from engine.game import Record

Cause = Literal["player", "cpu", "timeout", "table"]

NOTHING = Raw(b"null")


class Note(Record, frozen=True, omit_defaults=True):
    """Something public that the table did, outside the game's rules."""

    kind: Literal[
        "started",
        "timeout",
        "silent",
        "left",
        "returned",
        "hint",
        "break",
        "asleep",
        "woken",
        "reinvited",
        "joined",
        "stamp",
    ]
    seat: int | None = None
    detail: str = ""


class StoredEvent(Record, frozen=True, array_like=True):
    audience: tuple[int, ...] | None
    fact: Raw


class Entry(Record, frozen=True, omit_defaults=True):
    """One change of a table. Its notes are told before its events."""

    seq: int
    at: float
    cause: Cause
    seat: int | None = None
    action: Raw = NOTHING
    version: int = 0
    notes: tuple[Note, ...] = ()
    events: tuple[StoredEvent, ...] = ()

    @property
    def is_public(self) -> bool:
        return bool(self.notes) or any(event.audience is None for event in self.events)

    @property
    def seats_told(self) -> set[int]:
        """Who made it, and who was told of it privately."""
        told = {seat for event in self.events for seat in event.audience or ()}
        return told if self.seat is None else {*told, self.seat}
