"""What happens in a match. Each fact can be shown without the state."""

from engine.game import Record, Tagged
from engine.majoris.areas import Modifiers
from engine.majoris.board import MATERIALS, Area, Board, Cell, Marker, Material, Tile

CHIPS_PER_MAJORITY = 3


class GameScore(Record, frozen=True):
    """How one seat did in one game."""

    points: int
    """Its areas' points, less `penalty`."""
    penalty: int
    area_tiles: tuple[int, ...]
    """How many moths, mushrooms and ore its areas hold."""
    majorities: tuple[Material, ...]
    chips: int
    best_area: int
    """The points of its best area."""


class Standing(Record, frozen=True):
    """How one seat has done in the games finished so far."""

    games: tuple[GameScore, ...] = ()

    @property
    def points(self) -> int:
        return sum(game.points for game in self.games)

    @property
    def chips(self) -> int:
        return sum(game.chips for game in self.games)

    @property
    def majorities(self) -> tuple[Material, ...]:
        return tuple(m for m in MATERIALS if any(m in game.majorities for game in self.games))

    @property
    def needed(self) -> tuple[Material, ...]:
        """The majorities not won yet. Chips may stand in for some: see `stand_ins`."""
        held = self.majorities
        return tuple(material for material in MATERIALS if material not in held)

    @property
    def stand_ins(self) -> int:
        """How many missing majorities the chips pay for."""
        return min(self.chips // CHIPS_PER_MAJORITY, len(self.needed))

    @property
    def graduates(self) -> bool:
        return self.stand_ins == len(self.needed)


class GameStarted(Tagged, frozen=True, omit_defaults=True):
    game: int
    games: int
    seats: int
    first: int
    end_order: tuple[int, ...]
    specials: tuple[Tile, ...]
    deck: int
    board: Board = Board()
    """Only a lesson starts with more than the start tile."""


class Drew(Tagged, frozen=True):
    """Private. Tiles dealt or drawn, and the whole hand afterwards."""

    seat: int
    tiles: tuple[Tile, ...]
    hand: tuple[Tile, ...]


class Buried(Tagged, frozen=True):
    """Private. The tile that paid for ore and went under the deck."""

    seat: int
    tile: Tile
    came_back: bool


class Shift(Record, frozen=True):
    """What a move did to an area, or to the areas that it joined or parted."""

    material: Material
    before: tuple[int, ...]
    """The points of each area."""
    after: tuple[int, ...]
    old_owners: tuple[int, ...] = ()
    new_owners: tuple[int, ...] = ()


class Placed(Tagged, frozen=True):
    seat: int
    tile: Tile
    cell: Cell
    marked: bool = False
    flipped: tuple[Marker, ...] = ()
    """The markers that this move turned face down."""
    discard: Tile | None = None
    """In the end phase, the tile that paid for ore and now waits for the next player."""
    shifts: tuple[Shift, ...] = ()


class SkullPlayed(Tagged, frozen=True):
    seat: int
    target: Cell
    tile: Tile
    """The cat that it covered, or the material that it moved to `destination`."""
    destination: Cell | None = None
    marked: bool = False
    flipped: tuple[Marker, ...] = ()
    shifts: tuple[Shift, ...] = ()


class Scrapped(Tagged, frozen=True):
    """A player with no legal move showed `hand`, and took `tile` out of the game."""

    seat: int
    tile: Tile
    hand: tuple[Tile, ...]


class Passed(Tagged, frozen=True):
    """In the end phase, a player could place none of their tiles."""

    seat: int


class PickedUp(Tagged, frozen=True):
    seat: int
    tile: Tile


class EndPhaseBegan(Tagged, frozen=True):
    order: tuple[int, ...]
    markers: tuple[int, ...]
    """How many each seat takes, by seat."""


class GameScored(Tagged, frozen=True):
    game: int
    games: int
    modifiers: Modifiers
    board: Board
    markers: tuple[Marker, ...]
    areas: tuple[Area, ...]
    hands: tuple[tuple[Tile, ...], ...]
    """The tiles that nobody placed, now shown."""
    standings: tuple[Standing, ...]

    @property
    def scores(self) -> tuple[GameScore, ...]:
        """This game alone, by seat."""
        return tuple(standing.games[-1] for standing in self.standings)


class MatchEnded(Tagged, frozen=True):
    reason: str
    """`graduated` or `all_failed`; `points` after a quick match; `passed` or `failed` in solo."""
    ranks: tuple[int, ...]
    standings: tuple[Standing, ...]


Played = Placed | SkullPlayed | Scrapped
Fact = (
    GameStarted
    | Drew
    | Buried
    | Played
    | Passed
    | PickedUp
    | EndPhaseBegan
    | GameScored
    | MatchEnded
)
