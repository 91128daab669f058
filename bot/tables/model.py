"""A table and its log, as they are stored. Fields added later need a default."""

from typing import Any, Literal

from msgspec import Raw

from bot.ui.text import Language
from engine.game import Level, Record, Tagged
from engine.options import Options

Status = Literal["lobby", "playing", "finished", "closed"]
Cause = Literal["player", "cpu", "timeout", "table"]
CloseReason = Literal["empty", "expired", "abandoned", "ended", "lost", "time_up"]

NOTHING = Raw(b"null")


class Public(Tagged, frozen=True):
    """An ordinary table, shown in its channel."""


class Private(Tagged, frozen=True):
    """Played by one person on their panel, with nothing posted to a channel."""


class Guided(Tagged, frozen=True):
    """A private lesson, which is not recorded."""


class Puzzle(Tagged, frozen=True):
    """A private try at a day's puzzle, which has a board of its own."""

    replay_at: float


class NightRound(Tagged, frozen=True):
    night_id: str


Purpose = Public | Private | Guided | Puzzle | NightRound


class Player(Record, frozen=True, omit_defaults=True):
    user_id: int = 0
    """0 for a CPU, and for a person who asked to be forgotten."""
    name: str = ""
    language: Language = "ja"
    level: Level | None = None
    """Set for a seat that has been a CPU's from the start."""
    absence: Literal["silent", "left"] | None = None
    """Why a CPU is standing in for this person."""
    misses: int = 0
    preferences: tuple[str, ...] = ()
    called_until: float = 0.0
    """While a person is being called back to a woken table, no clock of theirs starts."""
    joined_at: int = 0
    """For someone who took a CPU's seat, the first log entry that is theirs."""
    hinted: bool = False

    @property
    def is_present(self) -> bool:
        """Whether a person is playing this seat now."""
        return self.level is None and self.absence is None


class Timer(Record, frozen=True):
    """The clock of one prompt."""

    seat: int
    prompt_id: int
    kind: str
    required: bool
    allowed: float
    started: float
    deadline: float
    left: float | None = None
    """The seconds that remain, while the prompt is set aside and its clock is stopped."""
    is_brief: bool = False


class Sleep(Record, frozen=True):
    since: float
    seat: int | None = None
    """Who called the break. None if everyone went quiet."""


class SoloPlace(Record, frozen=True):
    """How a solo score stood against the records when it was made."""

    earlier_best: int | None
    place: int
    """Of this score, among the best of each other player on the server."""
    players: int


class Onlookers(Record, frozen=True):
    """Who has answered a prompt without a seat. It is dropped with that prompt."""

    prompt_id: int
    marks: tuple[str, ...]
    """Digests that tell these people apart at this table, in place of their ids."""


class Table(Record, frozen=True, kw_only=True):
    id: str
    game: str
    guild_id: int
    channel_id: int
    language: Language
    created_at: float
    seed: bytes
    format: int = 1
    seq: int = 0
    changed_at: float = 0.0
    status: Status = "lobby"
    close_reason: CloseReason | None = None
    options: Options = Options()
    players: tuple[Player, ...] = ()
    awaited: tuple[int, ...] = ()
    """The people of a rematch. It starts by itself once all of them have joined."""
    thread_id: int = 0
    can_attach: bool = True
    can_thread: bool = False
    purpose: Purpose = Public()
    hints_allowed: bool = True
    state: Raw = NOTHING
    state_version: int = 0
    timers: tuple[Timer, ...] = ()
    solo_place: SoloPlace | None = None
    parent_id: int = 0
    """Set where `channel_id` is a thread."""
    clock_chosen: bool = False
    sleep: Sleep | None = None
    invited: tuple[int, ...] = ()
    invitees_only: bool = False
    latecomers: tuple[Player, ...] = ()
    """Onlookers who each take a CPU's seat at the next deal, first come first."""
    onlookers: Onlookers | None = None
    shut_out_at: float | None = None
    """Set while the bot is out of this table's server."""
    clock_ahead: float = 0.0
    """`Clock.ahead` at the last change."""

    def shown_time(self, moment: float) -> float:
        """One of this table's times, as people's own clocks will show it."""
        return moment - self.clock_ahead

    @property
    def is_open(self) -> bool:
        return self.status in ("lobby", "playing")

    @property
    def has_started(self) -> bool:
        return self.state_version > 0

    @property
    def is_public(self) -> bool:
        return isinstance(self.purpose, Public | NightRound)

    @property
    def is_guided(self) -> bool:
        return isinstance(self.purpose, Guided)

    @property
    def is_puzzle(self) -> bool:
        return isinstance(self.purpose, Puzzle)

    @property
    def is_scheduled(self) -> bool:
        """Whether it must end in time, and so keeps its clock, never sleeps and has no rematch."""
        return isinstance(self.purpose, Puzzle | NightRound)

    @property
    def night(self) -> str:
        """The id of the game night that this table is part of, if any."""
        return self.purpose.night_id if isinstance(self.purpose, NightRound) else ""

    @property
    def is_deserted(self) -> bool:
        return not any(player.is_present for player in self.players)

    @property
    def asleep_since(self) -> float | None:
        """Set while nothing moves until somebody wakes the table."""
        if self.status != "playing":
            return None
        if self.sleep is not None:
            return self.sleep.since
        if self.shut_out_at is not None:
            return self.shut_out_at
        return self.changed_at if self.is_deserted else None

    @property
    def is_asleep(self) -> bool:
        return self.asleep_since is not None

    @property
    def is_unhurried(self) -> bool:
        """Whether one person plays with no clock."""
        staying = sum(player.absence != "left" for player in self.people)
        return staying == 1 and not self.clock_chosen and not self.is_scheduled

    def waits_on(self, timer: Timer) -> bool:
        """Whether this prompt will never run out."""
        passes_by_itself = timer.is_brief and not self.is_guided
        return self.is_unhurried and not passes_by_itself and self.players[timer.seat].is_present

    @property
    def people(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.user_id)

    @property
    def expected(self) -> set[int]:
        """The users whom the table names, though they may have no seat."""
        return {*self.awaited, *self.invited, *(player.user_id for player in self.latecomers)}

    @property
    def cpu_seats(self) -> list[int]:
        """Those that are a CPU's own, and not one that it minds for somebody."""
        return [seat for seat, player in enumerate(self.players) if player.level]

    def seat_of(self, user_id: int) -> int | None:
        seats = (seat for seat, player in enumerate(self.players) if player.user_id == user_id)
        return next(seats, None) if user_id else None

    def timer_of(self, seat: int | None) -> Timer | None:
        return next((t for t in self.timers if t.seat == seat and t.left is None), None)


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


def table_of_nowhere(game: str, language: Language, players: tuple[Player, ...]) -> Table:
    """For showing a game away from any stored table."""
    ids: dict[str, Any] = {"id": "", "guild_id": 0, "channel_id": 0}
    return Table(game=game, language=language, players=players, created_at=0, seed=b"", **ids)
