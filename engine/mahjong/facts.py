"""What happens in a mahjong match. Each fact can be shown without the state."""

from engine.game import Tagged
from engine.mahjong.model import Card, Claim, Deal, Laid, Purpose, Result, Tally, Word


class HandStarted(Tagged, frozen=True):
    deal: Deal
    points: tuple[int, ...]


class Dealt(Tagged, frozen=True):
    """Private."""

    seat: int
    tiles: str


class Drew(Tagged, frozen=True):
    """Private."""

    seat: int
    tile: str


class Arranged(Tagged, frozen=True):
    """Sealed, so that a replay shows what each player was aiming at."""

    seat: int
    layout: tuple[Word, ...]


class Discarded(Tagged, frozen=True, omit_defaults=True):
    seat: int
    tile: str
    wall: int
    riichi: bool = False
    """Whether riichi was declared with this discard."""


class BackedOut(Tagged, frozen=True):
    """Private: a reservation was given up or ran out."""

    seat: int
    barred: bool


class Outranked(Tagged, frozen=True):
    """Private: the discard went to a better claim."""

    seat: int
    purpose: Purpose
    by: int


class Called(Tagged, frozen=True):
    seat: int
    discarder: int
    tile: str
    word: Laid
    tallies: tuple[Tally, ...] = ()


class BallotOpened(Tagged, frozen=True):
    claim: Claim
    themes: tuple[Card, ...]


class Argued(Tagged, frozen=True):
    seat: int
    argument: str


class SelfCounted(Tagged, frozen=True):
    """A lone player has counted their own claim, which counts as help."""

    seat: int


class ClaimLost(Tagged, frozen=True):
    """A call, a win or a proof of tenpai was voted down, or got no yes that it needed."""

    claim: Claim
    tallies: tuple[Tally, ...]
    barred: bool = False
    """Whether the player can no longer win this hand."""


class HandEnded(Tagged, frozen=True):
    result: Result


class MatchEnded(Tagged, frozen=True):
    points: tuple[int, ...]
    ranks: tuple[int, ...]


Fact = (
    HandStarted
    | Dealt
    | Drew
    | Arranged
    | Discarded
    | BackedOut
    | Outranked
    | Called
    | BallotOpened
    | Argued
    | SelfCounted
    | ClaimLost
    | HandEnded
    | MatchEnded
)
