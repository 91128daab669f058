"""The protocol that every game follows: a few pure functions over frozen structs."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, TypeVar, cast

from msgspec import Struct

from engine.options import HouseRule, Options, RuleValue
from engine.rng import Rng

if TYPE_CHECKING:
    from engine.words.referee import Words

State = TypeVar("State")
Action = TypeVar("Action")
View = TypeVar("View")
Fact = TypeVar("Fact")
Entry = TypeVar("Entry")

Level = Literal["random", "easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = ("random", "easy", "normal", "hard")


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    """Base of everything that a game stores. Fields added later need a default."""


class Tagged(Record, frozen=True, tag=True):
    """Base of actions and facts. The class name is the stored tag, so it may never change."""


class Prompt(Struct, Generic[Action], frozen=True):
    """A question to one seat. Several seats can be asked at once, under one id.

    An id is positive and names one question in a match, so a click that carries any other is
    stale. If a seat's prompt goes away and returns with the same id, as a turn does after a
    vote, its clock resumes where it stopped. The same question can also move to a clock of
    another `kind`, which keeps its buttons working.
    """

    seat: int
    id: int
    kind: str
    seconds: float
    default: Action
    """Played when the clock runs out. Always legal, and always ends this prompt."""
    required: bool = True
    """False where silence is a fair answer, so that a time-out is not a missed turn."""
    is_brief: bool = False
    """A moment to cut in. It passes by itself even where nobody else is waiting."""


class Event(Struct, Generic[Fact], frozen=True):
    """Something that happened, and who may know: some seats, or everyone if `None`."""

    audience: tuple[int, ...] | None
    fact: Fact


def public(fact: Fact) -> Event[Fact]:
    return Event(None, fact)


def private(seat: int, fact: Fact) -> Event[Fact]:
    return Event((seat,), fact)


def sealed(fact: Fact) -> Event[Fact]:
    """An event that nobody sees until the match is replayed."""
    return Event((), fact)


class Step(Struct, Generic[State, Fact], frozen=True):
    state: State
    events: tuple[Event[Fact], ...] = ()


class Refusal(Struct, frozen=True):
    """Why an action was not taken. `details` fill the placeholders of the text for `code`."""

    code: str
    details: dict[str, str | int] = {}


class RefusedError(Exception):
    """Ends a player's request with the text at `refusal.<code>`, shown to them alone."""

    def __init__(self, code: str, /, **details: str | int) -> None:
        super().__init__(code)
        self.refusal = Refusal(code, details)


class Feat(Record, frozen=True):
    """Something worth keeping in a player's records, such as a best word or a yaku."""

    seat: int
    kind: str
    value: int = 1
    detail: str = ""


class Outcome(Record, frozen=True):
    ranks: tuple[int, ...]
    """Each seat's place, from 1. Seats that tie share the better place."""
    scores: tuple[int, ...]
    reason: str
    games: int = 1
    """How many games or hands the match took."""
    helped: tuple[int, ...] = ()
    """The seats whose words or claims passed on their own say-so."""
    feats: tuple[Feat, ...] = ()
    earlier_scores: tuple[int, ...] = ()
    """As they stood before the last game or hand. Empty if there was only one."""


Habit = Literal["", "calls", "palindromes", "riichi", "no_riichi"]


class Taste(Struct, frozen=True):
    """What sets one CPU apart from others of its level. Each game reads its own part."""

    words: frozenset[str] = frozenset()
    """Spellings that it likes to say."""
    habit: Habit = ""
    tile: str = ""


NO_TASTE = Taste()


class Lesson(Struct, frozen=True):
    """The prepared deal of a guided game. The learner has the first seat."""

    options: Options
    cpus: tuple[Level, ...]
    seed: bytes


def with_entry(entries: tuple[Entry, ...], seat: int, entry: Entry) -> tuple[Entry, ...]:
    """A tuple that has one entry for each seat, with one of them replaced."""
    changed = list(entries)
    changed[seat] = entry
    return tuple(changed)


def rank_by(keys: Sequence[Any]) -> tuple[int, ...]:
    """Places from 1 for keys where larger is better; equal keys share the better place."""
    return tuple(1 + sum(other > key for other in keys) for key in keys)


class Game(ABC, Generic[State, Action, View, Fact]):
    """The rules of one game, and its CPU. Instances hold no data."""

    name: ClassVar[str]
    seat_counts: ClassVar[range]
    house_rules: ClassVar[tuple[HouseRule, ...]]

    lengths: ClassVar[Mapping[str, Options]] = {"quick": Options("quick"), "full": Options("full")}
    """The matches that a lobby offers, shortest first."""
    opening_length: ClassVar[str] = "full"
    """The one that takes ten or fifteen minutes."""
    starting_points: ClassVar[int] = 0
    paces: ClassVar[Mapping[str, Mapping[str, RuleValue]]] = {}
    """The clocks that `relaxed`, `normal` and `brisk` stand for. Each sets `turn_seconds`."""
    lesson: ClassVar[Lesson | None] = None
    """With none, a guided game is the shortest match against easy CPUs."""

    # The types that msgspec decodes; all but the first are unions of `Tagged` structs.
    state_type: ClassVar[Any]
    request_type: ClassVar[Any]
    """What a person may ask for. It holds only tiles, cells and text, and never a verdict."""
    action_type: ClassVar[Any]
    fact_type: ClassVar[Any]
    deal_fact: ClassVar[type | None] = None
    """The fact that opens each game or hand, at which a latecomer can take a CPU's seat."""
    result_fact: ClassVar[type | None] = None
    """The fact that ends each game or hand."""
    feat_fact: ClassVar[type | None] = None
    """The public fact that can show a seat at its best, such as a word or a winning hand."""
    uses_words: ClassVar[bool] = False
    """Whether `action_for` needs a server's words, and `with_bans` its bans."""
    has_themes: ClassVar[bool] = False
    """Whether its options take the words that a server has remembered for themes."""
    version: ClassVar[int] = 1
    """The format of stored states and facts. Raise it together with `upgrade`."""

    @abstractmethod
    def setup(self, options: Options, humans: Sequence[bool], seed: bytes) -> Step[State, Fact]:
        """Start a match with one seat for each entry of `humans`."""

    @abstractmethod
    def apply(self, state: State, seat: int, action: Action) -> Step[State, Fact] | Refusal:
        """Take one action, or refuse it. No well-typed action may raise.

        The onlookers who answer one prompt are numbered on from the last seat, as they come.
        """

    @abstractmethod
    def hand_over(self, state: State, seat: int, *, human: bool) -> Step[State, Fact]:
        """Give a seat to a CPU or back to its player, at any moment of a match."""

    @abstractmethod
    def prompts(self, state: State) -> tuple[Prompt[Action], ...]:
        """Who may act now, at most one prompt a seat. Empty only when the match is over."""

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """All that a seat may see, and no more. A spectator is `None`."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """The result, once the match is over."""

    @abstractmethod
    def choose(self, view: View, level: Level, rng: Rng) -> Action:
        """A CPU's legal answer to the prompt of the seat whose view this is."""

    def choose_with_taste(self, view: View, level: Level, rng: Rng, taste: Taste) -> Action:
        """It must be about as strong as `choose`."""
        return self.choose(view, level, rng)

    def feat_worth(self, fact: Any, seat: int) -> int:
        """How well a `feat_fact` shows a seat. Nothing under 1 is worth showing."""
        return 0

    def action_for(self, view: View, request: Any, words: "Words") -> Action:
        """What a request comes to, with the referee's verdict on any word. Raises RefusedError."""
        return cast(Action, request)

    def adviser(self, view: View) -> Callable[[View], Any] | None:
        """If a hint can be had now, the function that finds it. It runs in a worker process."""
        return None

    def lesson_move(self, view: View) -> Action | None:
        """In a guided game, the prepared move of the CPU whose view this is, if one applies."""
        return None

    def may_deal_again(self, state: State) -> bool:
        """False once it is certain that no other game or hand will follow."""
        return False

    def cpu_pause(self, prompt_kind: str) -> float:
        """Seconds before a CPU answers. It may not depend on anything hidden."""
        return 2.0

    def voted_in(self, view: View) -> Sequence[tuple[str, str]]:
        """The spelling and reading of each word that has passed a vote, oldest first."""
        return ()

    def voted_for_themes(self, view: View) -> Sequence[tuple[str, str, str]]:
        """Each word that a vote has let count for a theme, under each theme that it may fit."""
        return ()

    def with_bans(self, state: State, sound_keys: tuple[str, ...]) -> State:
        """The state in which CPUs and hints avoid these words. It is stored with none."""
        return state

    def is_forced(self, view: View) -> bool:
        """Whether the prompted seat has nothing to think about."""
        return False

    def upgrade(self, stored: Any, version: int) -> Any:
        """Bring a stored state or fact, as plain JSON data, from `version` to the next."""
        raise ValueError(f"{self.name} cannot read format {version}")


AnyGame = Game[Any, Any, Any, Any]
