"""How a game looks and is played on Discord. A cog gives the bot one Presenter."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal

from bot.refusals import RefusedError, explain
from bot.tables.scene import PanelStep, Scene
from bot.ui.screen import Button, Card, Form, Screen
from bot.ui.text import Catalog
from engine.game import Action, Fact, Game, Level, Outcome, Refusal, View
from engine.options import Options, RuleValue
from engine.words.referee import Referee

Overheard = Literal["move", "chat", "unsure"]


@dataclass(frozen=True)
class Press:
    """A use of a control made by `Scene.control`. Any part of it may have been altered."""

    verb: str
    argument: str = ""
    values: tuple[str, ...] = ()
    """What was picked in a select menu."""
    inputs: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """What a form's inputs hold, by name."""

    @property
    def choice(self) -> str:
        """A menu's pick or a button's argument, so that one verb can serve both."""
        return self.values[0] if self.values else self.argument

    def input(self, name: str) -> str:
        return "".join(self.inputs.get(name, ())[:1])


def whole_number(text: str) -> int:
    """Read a number out of a control, and refuse an altered one."""
    try:
        return int(text)
    except ValueError:
        raise RefusedError("unknown_control") from None


@dataclass(frozen=True)
class Words:
    """The referee, and this server's rulings to pass to it as `server_words`."""

    referee: Referee
    rulings: Mapping[str, bool]


@dataclass(frozen=True)
class Show:
    """Redraw the player's panel, and store nothing. Both parts last until their prompt changes."""

    step: PanelStep | str = ""
    notice: str = ""
    lasting: bool = False
    """Keep the step when the prompt changes."""


@dataclass(frozen=True)
class Play:
    """Take an action, and then show the panel."""

    action: object
    then: Show = Show()
    remember: tuple[tuple[str, bool], ...] = ()
    """Preferences to set with it, on or off, for the player's later tables."""


@dataclass(frozen=True)
class Prefer:
    """Remember a player's preference, at this table and later ones."""

    flag: str
    on: bool
    then: Show = Show()


Intent = Show | Play | Prefer


@dataclass(frozen=True)
class Lesson:
    """The prepared deal of a guided game. The learner has the first seat."""

    options: Options
    cpus: tuple[Level, ...]
    seed: bytes


class Presenter(ABC, Generic[View, Action, Fact]):
    """Pure functions from views and facts to screens, and from controls to intents.

    The catalog needs `game.title`, `game.blurb`, `preset.<length>` for each length,
    `rule.<key>` for each house rule, `rules.<page>.title` and `.text` from page 1, and
    `refusal.<code>` for each of the engine's refusals. `game.aliases` may list other names,
    with commas between. Any method may raise RefusedError.
    """

    game: Game[Any, Action, View, Fact]
    catalog: ClassVar[Catalog]
    colour: ClassVar[int]
    uses_words: ClassVar[bool] = False
    hears_channel: ClassVar[bool] = False
    """Whether a line typed in the channel can be a move. Only for moves that are public."""
    step_type: ClassVar[Any] = str
    """The union of the game's `PanelStep` classes, by which another process can read one."""
    lengths: ClassVar[Mapping[str, Options]] = {"quick": Options("quick"), "full": Options("full")}
    """The matches that a lobby offers, shortest first."""
    opening_length: ClassVar[str] = "full"
    """The one that takes about ten minutes."""
    paces: ClassVar[Mapping[str, Mapping[str, RuleValue]]] = {}
    """The clocks that `relaxed`, `normal` and `brisk` stand for. Each sets `turn_seconds`."""
    lesson: ClassVar[Lesson | None] = None
    """With none, a guided game is the shortest match against easy CPUs."""
    recent_lines: ClassVar[int] = 4
    """How many narrated lines a panel repeats at its top."""

    @abstractmethod
    def table(self, view: View, scene: Scene) -> Screen:
        """The channel's table, from a spectator's view: cards, and at most four rows."""

    @abstractmethod
    def panel(self, view: View, scene: Scene) -> Screen:
        """A player's whole table: cards and rows. A fifth row displaces the shared buttons.

        The last card asks the question and holds the picture to choose from. Notices go above it.
        """

    @abstractmethod
    def narrate(self, fact: Fact, scene: Scene) -> str | Card | None:
        """A fact as a line, or a result as a card, which stays in the channel and in each DM."""

    def unconfirmed_move(self, view: View, scene: Scene) -> Action | None:
        """The move that this step has only to confirm. It is played if time runs out."""
        return None

    def awaited(self, view: View) -> str:
        """What a typed line must start with, to tell this table from a player's others."""
        return ""

    def fits(self, view: View, line: str, words: Words) -> bool:
        """Whether a typed line is plainly meant for this table."""
        return False

    def overheard(self, view: View, line: str, words: Words) -> Overheard:
        """What a line is, when the player on turn types it among the channel's chat."""
        return "move"

    def open_question(self, view: View, scene: Scene) -> tuple[Button, ...]:
        """Buttons that answer the step's question in the channel. They must give nothing away."""
        return ()

    def is_mid_move(self, view: View, scene: Scene) -> bool:
        """Whether the panel needs all its room, so that news and the shared buttons give way."""
        return False

    def concerns(self, fact: Fact, seat: int) -> bool:
        """Whether this happened to the seat, so that its line belongs beside the question."""
        return False

    @abstractmethod
    def press(self, view: View, scene: Scene, press: Press, words: Words) -> Intent | Form:
        """What a control means. The caller has checked the seat and the prompt id."""

    def onlooker_press(self, view: View, press: Press) -> Action | None:
        """What a control means from someone with no seat. The rules may still refuse it."""
        return None

    def judges_words(self, press: Press) -> bool:
        """False spares this press the reading of the server's rulings, and gives it none."""
        return True

    def listens(self, view: View) -> bool:
        """Whether a typed line could mean something from this seat now."""
        return False

    def typed(self, view: View, scene: Scene, line: str, words: Words) -> Intent:
        """What a typed line means. Also called when not listening, to say why not."""
        raise RefusedError("use_buttons")

    def adviser(self, view: View) -> Callable[[View], Any] | None:
        """If a hint can be had now, the engine's function for it. It runs in a worker process."""
        return None

    def hint(self, advice: Any, view: View, scene: Scene) -> Show:
        """Present what the adviser found."""
        return Show()

    def guide(self, view: View, scene: Scene) -> str:
        """In a guided game, what is happening now and what to do next."""
        return ""

    def lesson_move(self, view: View) -> Action | None:
        """In a guided game, the prepared move of the CPU whose view this is, if one applies."""
        return None

    def lesson_summary(self, view: View, scene: Scene) -> str:
        """At the end of a guided game, why the result came out so."""
        return ""

    def cpu_pause(self, prompt_kind: str) -> float:
        """Seconds before a CPU answers. It may not depend on anything hidden."""
        return 2.0

    def explain(self, refusal: Refusal, scene: Scene) -> str:
        return explain(refusal, scene.text)

    def verdict(self, outcome: Outcome, scene: Scene) -> str:
        """A line about how the match ended, to stand above the standings."""
        return ""

    def voted_words(self, fact: Fact) -> Sequence[tuple[str, str]]:
        """The spelling and reading of each word that this fact shows to have passed a vote."""
        return ()

    def voted_in(self, view: View) -> Sequence[tuple[str, str]]:
        """The same for the whole match so far, oldest first. These are offered for remembering."""
        return ()

    def replay(self, facts: Sequence[Fact], scene: Scene) -> Sequence[Card]:
        """One card for each step of a finished match, from all its facts, secret ones too."""
        told = (self.narrate(fact, scene) for fact in facts)
        return [Card(text=item) if isinstance(item, str) else item for item in told if item]


AnyPresenter = Presenter[Any, Any, Any]
