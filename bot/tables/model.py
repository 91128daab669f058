"""A table and its log, as they are stored. Fields added later need a default."""

from typing import Any, Literal

from msgspec import Raw

from bot.tables.ending import Ending
from bot.tables.log import NOTHING
from bot.tables.purpose import Guided, NightRound, Public, Purpose, Puzzle
from bot.ui.text import Language
from engine.game import Level, Record
from engine.options import Options

Status = Literal["lobby", "playing", "finished", "closed"]
CloseReason = Literal["empty", "expired", "abandoned", "ended", "lost", "time_up"]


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
    away_since: int = 0
    """The log entry in which a CPU last took this seat."""
    rested_in: int = 0
    """The last of the table's `turns` in which this person called a break."""
    regular: str = ""
    """Which of the named CPUs this is."""
    titles: tuple[str, ...] = ()
    """The games at which this person had beaten every regular when they sat down."""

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
    follows: str = ""
    """The table of which this is the rematch."""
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
    is_quiet: bool = False
    """Whether a turn has been missed, and nobody has done anything since."""
    turns: int = 1
    clock_ahead: float = 0.0
    """`Clock.ahead` at the last change."""
    ending: Ending | None = None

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
    def is_try(self) -> bool:
        """Whether it uses up a day's try at a puzzle."""
        return isinstance(self.purpose, Puzzle) and not self.purpose.practises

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
        return len(self.staying) == 1 and not self.clock_chosen and not self.is_scheduled

    def waits_on(self, timer: Timer) -> bool:
        """Whether this prompt will never run out."""
        passes_by_itself = timer.is_brief and not self.is_guided
        return self.is_unhurried and not passes_by_itself and self.players[timer.seat].is_present

    @property
    def people(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.user_id)

    @property
    def staying(self) -> list[int]:
        """The seats of the people who have not left."""
        return [n for n, p in enumerate(self.players) if p.user_id and p.absence != "left"]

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


def table_of_nowhere(game: str, language: Language, players: tuple[Player, ...]) -> Table:
    """For showing a game away from any stored table."""
    ids: dict[str, Any] = {"id": "", "guild_id": 0, "channel_id": 0}
    return Table(game=game, language=language, players=players, created_at=0, seed=b"", **ids)
