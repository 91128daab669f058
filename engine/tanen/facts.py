"""What happens in a match. Facts are public unless they say otherwise.

A tuple with no other note has one entry for each seat.
"""

from typing import Literal

from engine.game import Record, Tagged
from engine.voting import Count


class GameStarted(Tagged, frozen=True):
    game: int
    """Counted from 1."""
    dealer: int
    totals: tuple[int, ...]
    tie_break: bool = False
    """The match would be over, but first place is shared."""


class Dealt(Tagged, frozen=True):
    """Private."""

    seat: int
    cards: str
    keep: int


class Kept(Tagged, frozen=True):
    """Private."""

    seat: int
    cards: str
    discarded: str


class CardTurned(Tagged, frozen=True):
    """Everyone has chosen, and the dealer must start with this kana."""

    dealer: int
    kana: str


class WordOffered(Tagged, frozen=True):
    """A word waits a moment for objections."""

    seat: int
    spelling: str
    reading: str
    written: str = ""
    """As in `Doubt`."""


class VoteOpened(Tagged, frozen=True):
    seat: int
    spelling: str
    reading: str
    reason: str
    """The referee's reason (`person`, `unknown` or `doubtful`), or `objection`."""
    objector: int | None = None
    written: str = ""


class Argued(Tagged, frozen=True):
    seat: int
    argument: str


class VoteClosed(Tagged, frozen=True):
    seat: int
    spelling: str
    reading: str
    passed: bool
    yes: int
    no: int
    silent: int = 0
    own_yes: bool = True
    """Whether `yes` includes the speaker, as it does unless that is a CPU."""

    @property
    def count(self) -> Count:
        return Count(max(self.yes - self.own_yes, 0), self.no, self.silent)


class SelfCounted(Tagged, frozen=True):
    """A lone player has counted their own word, which counts as help."""

    seat: int
    spelling: str


class WordPlayed(Tagged, frozen=True):
    seat: int
    spelling: str
    reading: str
    taken: tuple[str, ...]
    """The cards that each seat handed over."""
    pile: int
    """The size of the speaker's pile now."""
    next_kana: str
    written: str = ""


class TurnSkipped(Tagged, frozen=True):
    seat: int
    kana: str
    reason: Literal["pass", "lost_votes"]


class LapBonus(Tagged, frozen=True):
    """Everyone but the dealer added a card to their pile."""

    dealer: int
    piles: tuple[int, ...]


class BonusCards(Tagged, frozen=True):
    """Sealed: the card that each seat drew for a lap bonus, while the deck had any."""

    cards: tuple[str, ...]


class ScoreLine(Record, frozen=True):
    pile: int
    pile_points: int
    hand: str
    hand_points: int
    total: int
    """For the match so far, this game included."""

    @property
    def points(self) -> int:
        return self.pile_points + self.hand_points


class GameScored(Tagged, frozen=True):
    game: int
    reason: Literal["empty_hand", "full_pile"]
    lines: tuple[ScoreLine, ...]


class BestWord(Tagged, frozen=True):
    """Private, after a game's score: the word worth most on any of a human's turns."""

    seat: int
    kana: str
    """What that turn's word had to start with."""
    spelling: str
    reading: str
    taken: str
    """The cards that it took, or would have taken."""
    was_said: bool = False


class StopAgreed(Tagged, frozen=True):
    """Every human chose to end the match between games."""


Move = WordPlayed | TurnSkipped | LapBonus
Fact = (
    GameStarted
    | Dealt
    | Kept
    | CardTurned
    | WordOffered
    | VoteOpened
    | Argued
    | VoteClosed
    | SelfCounted
    | Move
    | BonusCards
    | GameScored
    | BestWord
    | StopAgreed
)
