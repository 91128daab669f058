"""What a game's cog gives the bot: a Presenter, whose parts each have one job."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from bot.screens.scene import Scene
from bot.screens.touch import Touch
from bot.ui.screen import Button, Card, Form, Picture, Row, Screen
from bot.ui.text import LANGUAGES, Catalog, Text, explain
from engine.game import AnyGame, Outcome, Refusal, RefusedError, Taste
from engine.kana import enlarge, spell_out_long_vowels, to_hiragana
from engine.words.referee import Words

View = Any
"""Each game has its own."""
Rows = tuple[Row, ...]
Shared = tuple[Button, ...]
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
class Show:
    """Redraw the player's panel, and store nothing. Both parts last until their prompt changes."""

    step: Any = ""
    """One of the game's `PanelStep` structs, or a string."""
    notice: str = ""
    lasting: bool = False
    """Keep the step when the prompt changes."""
    needs_a_look: bool = field(default=False, compare=False)
    """As for `Play`, where a second tap would take the first one back."""


@dataclass(frozen=True)
class Play:
    """Make a request of the session, and then show the panel."""

    request: object
    then: Show = Show()
    remember: tuple[tuple[str, bool], ...] = ()
    """Preferences to set with it, on or off, for the player's later tables."""
    needs_a_look: bool = True
    """Refuse it if its button has only just appeared. Off for what the player can undo."""


@dataclass(frozen=True)
class Prefer:
    """Remember a player's preference, at this table and later ones."""

    flag: str
    on: bool
    then: Show = Show()
    needs_a_look: bool = True


Intent = Show | Play | Prefer


class Showpiece(NamedTuple):
    """A hand, word or board, for the picture that ends a match."""

    art: Picture
    captions: tuple[str, ...]
    """In plain text."""


@dataclass(frozen=True)
class Narrator:
    """Puts a game into words. It marks nothing up itself, but leaves that to `scene.text`."""

    narrate: Callable[[Any, Scene], str | Card | None]
    """A fact as a line, or a result as a card, which stays in the channel and in each DM."""
    replay: Callable[[Sequence[Any], Scene], Sequence[Card]]
    """One card for each step of a finished match, from all its facts, secret ones too."""
    concerns: Callable[[Any, int], bool] = lambda fact, seat: False
    """Whether a fact happened to a seat, so that its line belongs beside the question."""
    recent_lines: int = 4
    """How many lines a panel repeats at its top."""
    explain: Callable[[Refusal, Text], str] = explain
    verdict: Callable[[Outcome, Scene], str] = lambda outcome, scene: ""
    """A line about how the match ended, to stand above the standings."""
    showpiece: Callable[[Any, int, Scene], Showpiece | None] = lambda fact, seat, scene: None
    """From the game's `feat_fact`, and the seat that it shows at its best."""
    remark: Callable[[Any, Taste], Literal["", "word", "move"]] = lambda fact, taste: ""
    """What a regular may say about a public fact, if it has that fact's `seat`."""


@dataclass(frozen=True)
class Buttons:
    press: Callable[[View, Scene, Press, Words], Intent | Form]
    """What a control means. The caller has checked the seat and the prompt id."""
    step_type: Any = str
    """The union of the game's `PanelStep` classes, by which a stored one is read."""
    onlooker_press: Callable[[View, Press], object | None] = lambda view, press: None
    """The request of someone with no seat. The rules may still refuse it."""
    pending: Callable[[View, Scene], object | None] = lambda view, scene: None
    """The request that this step has only to confirm. It is played if time runs out."""
    is_mid_move: Callable[[View, Scene], bool] = lambda view, scene: False
    """Whether the panel needs all its room, so that news gives way."""
    with_shared: Callable[[View, Scene, Rows, Shared], Rows] = lambda view, scene, own, shared: (
        *own,
        shared,
    )
    """A panel's rows, from its own and the buttons that every game has at the bottom."""


def _use_buttons(view: View, scene: Scene, line: str, words: Words) -> Intent:
    raise RefusedError("use_buttons")


@dataclass(frozen=True)
class Typing:
    listens: Callable[[View], bool] = lambda view: False
    """Whether a typed line could mean something from this seat now."""
    typed: Callable[[View, Scene, str, Words], Intent] = _use_buttons
    """What a line means. Also called when not listening, to say why not."""
    fits: Callable[[View, str, Words], bool] = lambda view, line, words: False
    """Whether a line is plainly meant for this table."""
    awaited: Callable[[View], str] = lambda view: ""
    """What a line must start with, to tell this table from a player's others."""
    overheard: Callable[[View, str, Words], Overheard] | None = None
    """What a line is among the channel's chat. Only for a game whose typed moves are public."""
    open_question: Callable[[Scene], tuple[Button, ...]] = lambda scene: ()
    """Buttons that answer the step's question in the channel. They must give nothing away."""


@dataclass(frozen=True)
class Coach:
    hint: Callable[[Any, View, Scene], Show]
    """Presents what the game's adviser found."""
    guide: Callable[[View, Scene], str] = lambda view, scene: ""
    """In a guided game, what is happening now and what to do next."""
    summary: Callable[[View, Scene], str] = lambda view, scene: ""
    """At the end of a guided game, why the result came out so."""


@dataclass(frozen=True)
class Presenter:
    """Its functions are pure, and any of them may raise RefusedError."""

    game: AnyGame
    catalog: Catalog
    colour: int
    table: Callable[[View, Scene], Screen]
    """The channel's table, from a spectator's view: cards, and at most four rows."""
    panel: Callable[[View, Scene], Screen]
    """A player's whole table. Its last card asks the question, and notices go above that."""
    narrator: Narrator
    buttons: Buttons
    coach: Coach
    typing: Typing = Typing()
    touch: Touch | None = None


def _plain(name: str) -> str:
    """Without case, width, punctuation or the kind of kana."""
    letters = filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold())
    return spell_out_long_vowels(enlarge(to_hiragana("".join(letters))))


def _names(presenter: Presenter) -> set[str]:
    """Its key, its titles and the comma-separated `game.aliases` of its text, if it has any."""
    names = [presenter.game.name]
    for text in (presenter.catalog[language] for language in LANGUAGES):
        names.append(text("game.title"))
        names += re.split("[、,]", text("game.aliases")) if "game.aliases" in text else ()
    return set(map(_plain, names))


def game_named(presenters: Collection[Presenter], name: str) -> Presenter:
    plain = _plain(name)
    for presenter in presenters:
        if name == presenter.game.name or plain in _names(presenter):
            return presenter
    raise RefusedError("unknown_game", name=name)


def games_like(presenters: Collection[Presenter], typed: str) -> list[Presenter]:
    """Those with this in one of their names or, if there are none, all."""
    plain = _plain(typed)
    return [p for p in presenters if any(plain in name for name in _names(p))] or [*presenters]
