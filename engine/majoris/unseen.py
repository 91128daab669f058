"""The tiles whose place a seat does not know."""

from collections import Counter

from engine.majoris.board import Tile
from engine.majoris.deal import tiles_in_play
from engine.majoris.model import View


def unseen_tiles(view: View) -> dict[Tile, int]:
    """How many of each kind are in the deck or another hand, besides those known to be there."""
    table, rules = view.table, view.table.rules
    seen = Counter[str]("".join(table.board.rows))
    known = (view.hand if seat == view.seat else hand for seat, hand in enumerate(table.exposed))
    for tiles in (*known, table.removed, table.waiting or ""):
        seen.update(tiles)
    seen.update(tile for _, tile in view.own_discards)
    in_play = Counter(tiles_in_play(rules.seats, table.specials, small_deck=rules.small_deck))
    return {tile: max(0, count - seen[tile]) for tile, count in in_play.items()}
