"""A game night as it is stored. Fields added later need a default."""

from typing import Literal

from msgspec import field

from bot.messages.tracked import Place
from bot.ui.text import Language
from engine.game import Record, rank_by
from engine.options import Options

Stage = Literal["sign_up", "playing", "break", "over", "called_off"]

News = Literal["", "dropped", "ended", "unstarted"]


class Entrant(Record, frozen=True, omit_defaults=True):
    user_id: int
    name: str
    language: Language
    number: int = 0
    """In the order of signing up."""
    is_in: bool = True
    joined_in: int = 0
    """The round during or after which they last tapped Join."""
    joined_seq: int = 0
    """How far their table had got by then, if they had one."""
    news: News = ""
    """What they are still to be told."""
    table_id: str = ""
    """Where they are playing now."""
    points: dict[int, int] = field(default_factory=dict)
    """By round."""

    @property
    def total(self) -> int:
        return sum(self.points.values())


class Post(Place, frozen=True):
    """The night's one message."""

    rounds_done: int = 0
    """When it was sent."""


class Night(Record, frozen=True, kw_only=True):
    id: str
    game: str
    guild_id: int
    channel_id: int
    parent_id: int = 0
    language: Language
    seed: bytes
    options: Options = Options()
    can_attach: bool = True
    can_thread: bool = False
    rounds: int
    starts_at: float | None = None
    stage: Stage = "sign_up"
    round: int = 0
    since: float
    """When the present stage, or its last call, began."""
    table_ids: tuple[str, ...] = ()
    """Of the present round, the leaders' first."""
    unscored: tuple[str, ...] = ()
    is_dealt: bool = False
    """Whether all of the round's tables have been stored."""
    is_last_call: bool = False
    post: Post = Post()
    entrants: tuple[Entrant, ...] = ()
    """Stored in rows of their own, so that forgetting a person finds them."""

    @property
    def is_open(self) -> bool:
        return self.stage not in ("over", "called_off")

    @property
    def rounds_done(self) -> int:
        return self.round - (self.stage == "playing")

    @property
    def present(self) -> tuple[Entrant, ...]:
        return tuple(entrant for entrant in self.entrants if entrant.is_in)

    @property
    def host(self) -> Entrant | None:
        """Whoever opened the night or, once they have left, the next to have signed up."""
        return next(iter(self.present), None)

    def entrant(self, user_id: int) -> Entrant | None:
        return next((each for each in self.entrants if each.user_id == user_id), None)

    def standings(self) -> list[tuple[int, Entrant]]:
        """Each entrant's place, best first. Equal totals share a place."""
        places = rank_by([entrant.total for entrant in self.entrants])
        return sorted(zip(places, self.entrants, strict=True), key=lambda line: line[0])
