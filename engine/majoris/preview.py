"""What a move would do, worked out from a view before the player confirms it."""

from msgspec import Struct

from engine.game import Refusal
from engine.majoris.areas import owned_points
from engine.majoris.board import ORE, Tile
from engine.majoris.deal import unseen_tiles
from engine.majoris.facts import Played
from engine.majoris.legal import (
    NEVER_ALONE,
    broken_rule,
    discard_choices,
    discard_comes_back,
    playable_tiles,
)
from engine.majoris.model import Hand, Move, Place, Table, View, without
from engine.majoris.rules import Change, changes_between, play
from engine.majoris.scoring import areas_on


class Preview(Struct, frozen=True):
    table: Table
    """The table with the move on it, to draw."""
    played: Played
    changes: tuple[Change, ...]
    gains: tuple[int, ...]
    """How the points of each seat's areas change."""
    stranded: Hand
    """The hand that the move leaves, if it cannot be played out as it stands."""
    stranding_avoidable: bool
    """Whether some other move leaves a hand that can be."""
    discard_comes_back: bool
    wastes_last_marker: bool = False
    """The mover's last marker lands on a tile that is in no area."""
    may_be_passed_a_tile: bool = False
    """With a stranded hand: whether a rival's ore might yet send a tile that frees it."""

    @property
    def deserves_a_warning(self) -> bool:
        return self.stranding_avoidable or self.wastes_last_marker


def is_stranded(hand: Hand) -> bool:
    """Whether an end-phase hand must end on a tile that cannot be placed alone."""
    if not hand or any(tile not in NEVER_ALONE for tile in hand):
        return False
    # The last two tiles must be ore and its payment, and each other ore uses up a tile too.
    ores = hand.count(ORE)
    return not ores or (ores == len(hand) and ores % 2 == 1)


def _may_be_passed_a_tile(view: View, discard: Tile | None) -> bool:
    """Whether, for all that the mover knows, some rival can still pay for ore."""
    table, is_ore_unseen = view.table, unseen_tiles(view)[ORE] > 0
    for seat, size in enumerate(view.hand_sizes):
        is_heir = seat == (table.turn + 1) % len(view.hand_sizes)
        passed = (discard,) if discard and is_heir else ()
        known = table.exposed[seat]
        may_hold_ore = ORE in known + passed or (is_ore_unseen and size > len(known))
        if seat != table.turn and may_hold_ore and size + len(passed) > 1:
            return True
    return False


def _stranding_avoidable(view: View, waiting: Hand) -> bool:
    def discards(tile: Tile) -> tuple[Tile | None, ...]:
        return discard_choices(view) if tile == ORE else (None,)

    return any(
        not is_stranded(without(without(view.hand, tile), discard) + waiting)
        for tile in playable_tiles(view)
        for discard in discards(tile)
    )


def preview(view: View, move: Move) -> Preview | Refusal:
    if not view.on_turn:
        return Refusal("not_your_turn")
    table = view.table
    if refusal := broken_rule(table, view.hand, move):
        return refusal
    after, hand, played = play(table, view.hand, move)
    old, new = areas_on(table), areas_on(after)
    seats = table.rules.seats
    points = zip(owned_points(old, seats), owned_points(new, seats), strict=True)
    waiting = (table.waiting,) if table.waiting else ()
    stranded = hand + waiting if table.phase == "end" and is_stranded(hand + waiting) else ()
    return Preview(
        table=after,
        played=played,
        changes=changes_between(old, new),
        gains=tuple(now - then for then, now in points),
        stranded=stranded,
        stranding_avoidable=bool(stranded) and _stranding_avoidable(view, waiting),
        discard_comes_back=isinstance(move, Place)
        and move.tile == ORE
        and discard_comes_back(view),
        wastes_last_marker=table.markers_left[table.turn] > after.markers_left[table.turn] == 0
        and not any(after.markers[-1].cell in area.cells for area in new),
        may_be_passed_a_tile=bool(stranded)
        and _may_be_passed_a_tile(view, move.discard if isinstance(move, Place) else None),
    )
