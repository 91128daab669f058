"""A match's state, a seat's view of it, and what a player can do."""

from typing import Literal

from engine.game import Record, Tagged
from engine.majoris.areas import Modifiers
from engine.majoris.board import Board, Cell, Marker, Tile
from engine.majoris.facts import GameScored, Played, Standing

HAND_SIZE = 3
SOLO_TURNS = 25

Hand = tuple[Tile, ...]
Phase = Literal["main", "end", "scored", "over"]
"""`scored` is the pause between two games."""


class Place(Tagged, frozen=True):
    """Put any tile but a skull on an empty cell. Ore, and only ore, needs a `discard`."""

    tile: Tile
    cell: Cell
    discard: Tile | None = None


class PlaySkull(Tagged, frozen=True):
    """Cover a cat, or take a material's cell and move that material to `destination`."""

    target: Cell
    destination: Cell | None = None


class Scrap(Tagged, frozen=True):
    """With no legal move, show the hand and take one tile out of the game."""

    tile: Tile


class Ready(Tagged, frozen=True):
    """Go on to the next game."""


Move = Place | PlaySkull | Scrap
Action = Move | Ready


class Rules(Record, frozen=True):
    seats: int
    games: int
    frame: bool
    modifiers: Modifiers
    turn_seconds: int
    small_deck: bool = False
    lesson: bool = False
    """The guided game's prepared deal."""
    small_games: bool = False

    @property
    def solo(self) -> bool:
        return self.seats == 1


class Table(Record, frozen=True, kw_only=True):
    """Everything that lies in the open."""

    rules: Rules
    standings: tuple[Standing, ...]
    game: int
    """From 1."""
    first: int
    """The seat that started this game."""
    end_order: tuple[int, ...]
    """The seats in the order of the end phase. Empty in solo play, which has none."""
    specials: tuple[Tile, ...]
    phase: Phase = "main"
    turn: int
    moves: int = 0
    """How many moves this game has had."""
    board: Board = Board()
    markers: tuple[Marker, ...] = ()
    markers_left: tuple[int, ...]
    waiting: Tile | None = None
    """The face-up discard that the player on turn picks up after moving."""
    buried_by: tuple[int, ...] = ()
    """Who discarded each of the tiles at the bottom of the deck, the lowest last."""
    exposed: tuple[Hand, ...]
    """For each seat, the tiles that everyone knows it holds."""
    removed: tuple[Tile, ...] = ()
    """Covered cats, scrapped tiles, and those that a lesson leaves out."""
    recent: tuple[Played, ...] = ()
    """The last few moves, the newest last."""
    result: GameScored | None = None
    """This game's breakdown, once it is over."""
    reading: tuple[int, ...] = ()
    """The players whom the next game waits for."""


class State(Record, frozen=True):
    table: Table
    hands: tuple[Hand, ...]
    deck: tuple[Tile, ...]
    """The top tile first."""
    humans: tuple[bool, ...]
    seed: bytes
    prompt_id: int


class View(Record, frozen=True):
    table: Table
    seat: int | None
    hand: Hand
    hand_sizes: tuple[int, ...]
    deck: int
    own_discards: tuple[tuple[int, Tile], ...]
    """The tiles that this seat put under the deck, each after how many lie above it."""

    @property
    def on_turn(self) -> bool:
        return self.seat == self.table.turn and self.table.phase in ("main", "end")

    @property
    def turns_left(self) -> int:
        """Turns until the end phase or, in solo play, until the game ends."""
        return SOLO_TURNS - self.table.moves if self.table.rules.solo else self.deck


def view_of(state: State, seat: int | None) -> View:
    table, deck = state.table, state.deck
    own: tuple[tuple[int, Tile], ...] = ()
    if seat in table.buried_by:
        buried = enumerate(table.buried_by, len(deck) - len(table.buried_by))
        own = tuple([(depth, deck[depth]) for depth, owner in buried if owner == seat])
    hand = () if seat is None else state.hands[seat]
    return View(table, seat, hand, tuple(map(len, state.hands)), len(deck), own)


def without(hand: Hand, tile: Tile | None) -> Hand:
    """The hand with one such tile fewer, if it has any."""
    if tile not in hand:
        return hand
    index = hand.index(tile)
    return hand[:index] + hand[index + 1 :]
