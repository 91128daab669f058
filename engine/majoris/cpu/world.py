"""One guess at the hidden tiles, which a search can play out quickly."""

from msgspec import Struct

from engine.majoris.board import CAT, MATERIALS, SKULL, Tile
from engine.majoris.cpu.forest import NOBODY, Forest
from engine.majoris.deal import unseen_tiles
from engine.majoris.grid import Grid
from engine.majoris.model import HAND_SIZE, Hand, Move, Place, PlaySkull, Scrap, View, without
from engine.majoris.rules import end_phase_markers
from engine.rng import Rng


class Play(Struct, frozen=True, gc=False):
    """A move with bits for cells. With no cell, the tile is scrapped."""

    tile: Tile
    bit: int = 0
    discard: Tile | None = None
    destination: int = 0

    def move(self, grid: Grid) -> Move:
        if not self.bit:
            return Scrap(self.tile)
        if self.tile != SKULL:
            return Place(self.tile, grid.cell(self.bit), self.discard)
        destination = grid.cell(self.destination) if self.destination else None
        return PlaySkull(grid.cell(self.bit), destination)


class World(Struct):
    forest: Forest
    hands: list[Hand]
    deck: Hand
    turn: int
    markers: list[int]
    """What each seat has left, or will take when the deck runs out."""
    waiting: Tile | None

    def copy(self) -> "World":
        hands, markers = self.hands.copy(), self.markers.copy()
        return World(self.forest.copy(), hands, self.deck, self.turn, markers, self.waiting)

    def advance(self, play: Play | None) -> None:
        """Take one turn. `None` is a pass in the end phase."""
        seat, discard = self.turn, None
        hand = self.hands[seat]
        if play is not None:
            discard = play.discard
            hand = without(without(hand, play.tile), discard)
            if play.bit:
                self._lay(play)
        if self.deck:
            deck = (*self.deck, discard) if discard else self.deck
            count = HAND_SIZE - len(hand)
            hand, self.deck = hand + deck[:count], deck[count:]
        else:
            hand = (*hand, self.waiting) if self.waiting else hand
            self.waiting = discard
        self.hands[seat] = hand
        self.turn = (seat + 1) % len(self.hands)

    def _lay(self, play: Play) -> None:
        forest, bit = self.forest, play.bit
        tile: str = play.tile
        if tile == SKULL:
            tile, bit = (forest.lift(bit), play.destination) if play.destination else (CAT, bit)
        if tile not in MATERIALS:
            forest.set_modifier(tile, bit)
        elif self.deck or not self.markers[self.turn]:
            forest.add_material(tile, bit, NOBODY)
        else:
            self.markers[self.turn] -= 1
            forest.add_material(tile, bit, self.turn)


class Guesser:
    """Deals the tiles that a seat has not seen in ways that agree with all that it has."""

    def __init__(self, view: View, margin: int) -> None:
        table = view.table
        self.view = view
        self.grid = Grid(table.board, margin)
        self.forest = Forest.of(table, self.grid)
        self.known = list(table.exposed)
        self.known[table.turn] = view.hand
        self.unseen = [tile for tile, count in unseen_tiles(view).items() for _ in range(count)]

    def deal(self, rng: Rng) -> World:
        view, table = self.view, self.view.table
        pool = rng.shuffled(self.unseen)
        buried = dict(view.own_discards)
        for depth in range(view.deck - len(table.buried_by), view.deck):
            # Players pay for ore with a cat more often than not.
            if depth not in buried and CAT in pool and rng.below(2):
                buried[depth] = pool.pop(pool.index(CAT))
        if len(buried) > len(view.own_discards):
            pool = rng.shuffled(pool)
        hands = [
            (*known, *(pool.pop() for _ in range(size - len(known))))
            for known, size in zip(self.known, view.hand_sizes, strict=True)
        ]
        deck = tuple([buried.get(depth) or pool.pop() for depth in range(view.deck)])
        markers = end_phase_markers(table.end_order) if deck else table.markers_left
        return World(self.forest.copy(), hands, deck, table.turn, list(markers), table.waiting)
