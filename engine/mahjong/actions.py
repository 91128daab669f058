"""What a mahjong player can do."""

from typing import Literal

from engine.game import Tagged
from engine.mahjong.model import Declaration, Orders, Word, WordNote
from engine.voting import Appeal
from engine.words.verdict import Verdict


class Discard(Tagged, frozen=True, omit_defaults=True):
    tile: str
    orders: Orders | None = None


class Riichi(Tagged, frozen=True, omit_defaults=True):
    """Register a hand that lacks one tile, and discard `tile`: by default, the one left over."""

    declaration: Declaration
    tile: str = ""
    orders: Orders | None = None


class Win(Tagged, frozen=True):
    """Tsumo on one's own turn, ron in a claim window."""

    declaration: Declaration


class Call(Tagged, frozen=True):
    word: Verdict
    appeal: Appeal = ""


class Reserve(Tagged, frozen=True):
    """Take time to declare: it holds the claim window open, or one's own turn."""

    purpose: Literal["call", "ron", "tsumo", "riichi"]


class Pass(Tagged, frozen=True, omit_defaults=True):
    """Let a discard go, give up a reservation, abstain, or admit to not being in tenpai."""

    orders: Orders | None = None


class Vote(Tagged, frozen=True):
    rejected: tuple[int, ...] = ()
    """Indexes into the ballot's lines. None at all is "accept all"."""


class Argue(Tagged, frozen=True):
    """The claimant's one line during a ballot. Needs no prompt."""

    argument: str


class CountIt(Tagged, frozen=True):
    """Stop waiting for onlookers, and count one's own claim."""


class ProveTenpai(Tagged, frozen=True):
    """Show a hand that lacks one tile."""

    declaration: Declaration


class Next(Tagged, frozen=True):
    """Finish reading a hand's result."""


class Arrange(Tagged, frozen=True):
    """Group one's tiles into words, whole or not. Needs no prompt."""

    words: tuple[Word, ...]
    typed: str = ""
    notes: tuple[WordNote, ...] = ()


class UndoArrange(Tagged, frozen=True):
    """Go back to the words as they were before the last change. Needs no prompt."""


class SetWantedOnly(Tagged, frozen=True):
    """Choose to be asked only about wanted tiles. Needs no prompt."""

    on: bool


Action = (
    Discard
    | Riichi
    | Win
    | Call
    | Reserve
    | Pass
    | Vote
    | Argue
    | CountIt
    | ProveTenpai
    | Next
    | Arrange
    | UndoArrange
    | SetWantedOnly
)
