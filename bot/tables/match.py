"""A loaded table: its snapshot, the decoded game state and its latest log entries."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from msgspec import Raw, Struct
from msgspec.structs import replace

from bot.tables.log import NOTHING, Cause, Entry, Note, StoredEvent
from bot.tables.model import Table
from bot.tables.timers import retime
from engine import saves
from engine.game import AnyGame, Outcome, Prompt, Step
from engine.words.deciding import Rulings

RECENT_ENTRIES = 24
_RETOLD = 16


def worth_keeping(entries: Sequence[Entry]) -> tuple[Entry, ...]:
    """The latest public entries, and among them each seat's latest private ones.

    So no number of hidden actions can push anything off another's screen.
    """
    kept, public, private = [], 0, Counter[int]()
    for entry in reversed(entries):
        if entry.is_public:
            kept.append(entry)
            if (public := public + 1) == RECENT_ENTRIES:
                break
        elif not kept or any(private[seat] < RECENT_ENTRIES for seat in entry.seats_told):
            kept.append(entry)
            private.update(entry.seats_told)
    return tuple(reversed(kept))


class Change(Struct, frozen=True):
    """What one write makes of a table."""

    table: Table
    step: Step[Any, Any] | None = None
    cause: Cause = "table"
    seat: int | None = None
    action: object = None
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True)
class Match:
    table: Table
    game: AnyGame
    state: Any = None
    recent: tuple[Entry, ...] = ()
    rulings: Rulings = field(default_factory=Rulings, repr=False)
    """Whether each of the server's own words is allowed, by its sound key."""
    retold: dict[int, dict[object, Any]] = field(default_factory=dict, compare=False, repr=False)
    """A cache of the latest entries in words, by sequence number, which each change hands on."""

    @cached_property
    def prompts(self) -> dict[int, Prompt[Any]]:
        if self.table.status != "playing":
            return {}
        return {prompt.seat: prompt for prompt in self.game.prompts(self.state)}

    @cached_property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.state) if self.table.has_started else None

    @property
    def public_entries(self) -> list[Entry]:
        return [entry for entry in self.recent if entry.is_public]

    @property
    def last_public_at(self) -> float:
        """What a screen may go by, as the table's `changed_at` counts hidden actions too."""
        return next((entry.at for entry in reversed(self.recent) if entry.is_public), 0.0)

    @property
    def last_move_at(self) -> float:
        """Of the latest that everyone saw."""
        return next((e.at for e in reversed(self.recent) if e.events and e.is_public), 0.0)

    def prompt_id(self, seat: int | None) -> int:
        prompt = None if seat is None else self.prompts.get(seat)
        return prompt.id if prompt else 0

    def view(self, seat: int | None) -> Any:
        return self.game.view(self.state, seat)

    def heard(self, entry: Entry, seat: int | None) -> Iterator[Any]:
        """The notes and facts of an entry that a seat, or a spectator, may know."""
        if seat is not None and entry.seq < self.table.players[seat].joined_at:
            seat = None
        yield from entry.notes
        for event in entry.events:
            if event.audience is None or seat in event.audience:
                yield saves.decode_fact(self.game, event.fact, entry.version)

    def after(self, change: Change, now: float) -> "Match":
        """The match as it will be once the change is stored. Its last entry logs the change."""
        game, step = self.game, change.step
        table = replace(change.table, seq=self.table.seq + 1, changed_at=now)
        state = self.state if step is None else step.state
        if step is not None:
            stored = Raw(saves.encode(game.with_bans(state, ())))
            table = replace(table, state=stored, state_version=game.version)
        if table.status == "playing" and game.outcome(state) is not None:
            table = replace(table, status="finished")
        prompts = game.prompts(state) if table.status == "playing" else ()
        asked = {(timer.seat, timer.prompt_id) for timer in self.table.timers}
        turns = table.turns + any(p.required and (p.seat, p.id) not in asked for p in prompts)
        table = replace(table, turns=turns, timers=retime(table, prompts, now) if prompts else ())
        if table.onlookers and all(p.id != table.onlookers.prompt_id for p in prompts):
            table = replace(table, onlookers=None)
        entry = Entry(
            seq=table.seq,
            at=now,
            cause=change.cause,
            seat=change.seat,
            action=NOTHING if change.action is None else Raw(saves.encode(change.action)),
            version=game.version,
            notes=change.notes,
            events=tuple(
                StoredEvent(event.audience, Raw(saves.encode(event.fact)))
                for event in (step.events if step else ())
            ),
        )
        retold = {seq: told for seq, told in self.retold.items() if seq > table.seq - _RETOLD}
        return Match(table, game, state, worth_keeping((*self.recent, entry)), self.rulings, retold)
