"""The CPU players. Each gets a view and nothing else."""

from engine.game import Level
from engine.majoris.board import MATERIALS, ORE, SKULL, Tile
from engine.majoris.cpu import search, solo
from engine.majoris.cpu.judgement import Judge
from engine.majoris.cpu.world import Guesser
from engine.majoris.grid import around, grid_of, nth_bit
from engine.majoris.legal import default_move, legal_mask
from engine.majoris.model import Hand, Move, Place, PlaySkull, Scrap, View, without
from engine.rng import Rng


def any_bit(cells: int, rng: Rng) -> int:
    return nth_bit(cells, rng.below(cells.bit_count()))


def _pick(hand: Hand, rng: Rng, favourite: str) -> Tile:
    return next((tile for tile in hand if tile == favourite), None) or rng.choice(hand)


def random_move(view: View, rng: Rng, favourite: str = "") -> Move:
    """Its favourite tile or else any that can be played, on any of its cells."""
    table, hand = view.table, view.hand
    untried = hand
    while not (cells := legal_mask(table, hand, tile := _pick(untried, rng, favourite))):
        if not (untried := without(untried, tile)):
            return Scrap(tile)
    grid = grid_of(table.board)
    bit = any_bit(cells, rng)
    if tile != SKULL:
        return Place(tile, grid.cell(bit), rng.choice(without(hand, ORE)) if tile == ORE else None)
    if bit & grid.cats:
        return PlaySkull(grid.cell(bit))
    return PlaySkull(grid.cell(bit), grid.cell(any_bit(grid.open_cells(table.rules.frame), rng)))


def easy_move(view: View, rng: Rng, favourite: str = "") -> Move:
    """Plays like a child: likes to put a material beside its own kind, and plans nothing."""
    move = random_move(view, rng, favourite)
    if isinstance(move, Place) and move.tile in MATERIALS and rng.below(2):
        grid = grid_of(view.table.board)
        cells = legal_mask(view.table, view.hand, move.tile)
        if beside := cells & around(grid.where(move.tile), grid.stride):
            return Place(move.tile, grid.cell(any_bit(beside, rng)), move.discard)
    return move


HARD_TURNS = 2500
"""The hard CPU's budget for one move, in simulated turns."""


def best_moves(view: View, rng: Rng, turns: int, favourite: str = "") -> list[Move]:
    """The moves worth making, best first, after simulating about `turns` turns."""
    if view.table.rules.solo:
        plays = solo.ranked_plays(guesser := Guesser(view, solo.MARGIN), rng, turns)
    else:
        plays = search.ranked_plays(guesser := Guesser(view, search.MARGIN), rng, turns, favourite)
    return [play.move(guesser.grid) for play in plays] or [default_move(view.table, view.hand)]


def normal_move(view: View, rng: Rng, favourite: str = "") -> Move:
    guesser = Guesser(view, search.MARGIN)
    style = search.style_for(view.table, view.table.turn, search.BUILDER)
    play = Judge(guesser.deal(rng), search.eager_for(favourite, style)).best()
    return play.move(guesser.grid) if play else default_move(view.table, view.hand)


def choose_move(view: View, level: Level, rng: Rng, favourite: str = "") -> Move:
    if level == "hard":
        return best_moves(view, rng, HARD_TURNS, favourite)[0]
    players = {"random": random_move, "easy": easy_move, "normal": normal_move}
    return players[level](view, rng, favourite)
