"""Suggested moves, each with its reason. They come from the player's own view."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.game import Refusal
from engine.majoris.areas import AREA_SIZE
from engine.majoris.board import CAT, MATERIALS, SKULL, VALUES, Area, Cell, Material, Tile
from engine.majoris.cpu import best_moves
from engine.majoris.facts import Placed, Scrapped, SkullPlayed
from engine.majoris.grid import flood, grid_of
from engine.majoris.legal import NEVER_ALONE
from engine.majoris.model import Hand, Move, Place, View, without
from engine.majoris.preview import Preview, preview
from engine.majoris.rules import Change
from engine.majoris.scoring import areas_on
from engine.rng import Rng, derive_seed

HINTS = 3
HINT_TURNS = 1000
"""The search's budget, in simulated turns."""

Reason = Literal[
    "takes_area",
    "claims_area",
    "grows_area",
    "boosts_area",
    "frees_area",
    "spoils_area",
    "breaks_area",
    "adds_to_majority",
    "fills_gap",
    "builds_group",
    "unloads_cat",
    "unloads_tile",
    "plays_out",
    "keeps_options",
    "bides_time",
    "no_move",
]


class Hint(Struct, frozen=True):
    """A move, why it is good, and the area or group concerned as the move leaves it."""

    move: Move
    reason: Reason
    material: Material | None = None
    size: int = 0
    points: int = 0
    rival: int | None = None
    """Whose area the move takes or harms."""
    tiles: Hand = ()
    """The tiles that it keeps, or is rid of."""
    costs: tuple[tuple[int, int], ...] = ()
    """The seat and points of each gain to a rival's areas, and of a loss to the mover's."""


def hints(view: View) -> tuple[Hint, ...]:
    """Up to three of the best moves, best first. The same position always gets the same hints."""
    if not view.on_turn:
        return ()
    found: dict[object, Hint] = {}
    for move in best_moves(view, Rng(derive_seed("hints")), HINT_TURNS):
        hint = explain(view, move)
        # The same tile for the same reason is no other suggestion, whatever its cell or discard.
        why = hint.reason, hint.material, hint.size, hint.points, hint.rival
        found.setdefault((_spent(move)[0], why), hint)
        if len(found) == HINTS:
            break
    return tuple(found.values())


def explain(view: View, move: Move) -> Hint:
    """What a legal move achieves, and what it costs."""
    effect = preview(view, move)
    if isinstance(effect, Refusal):
        raise ValueError(f"the move is not legal: {effect.code}")
    played = effect.played
    if isinstance(played, Scrapped):
        return Hint(move, "no_move")
    found = [each for change in effect.changes for each in _gains(view, move, played, change)]
    hint = (
        max(found, key=lambda each: each[0])[1]
        if found
        else _new_pair(view, move, played, effect) or _for_the_hand(view, move, effect)
    )
    costs = tuple(
        (seat, gain)
        for seat, gain in enumerate(effect.gains)
        if (gain < 0 if seat == view.seat else gain > 0)
    )
    return replace(hint, costs=costs)


def _spent(move: Move) -> Hand:
    if isinstance(move, Place):
        return (move.tile, move.discard) if move.discard else (move.tile,)
    return (SKULL,)


def _landing(played: Placed | SkullPlayed) -> Cell | None:
    return played.cell if isinstance(played, Placed) else played.destination


def _gains(
    view: View, move: Move, played: Placed | SkullPlayed, change: Change
) -> Iterator[tuple[int, Hint]]:
    """Each way in which a change is good for the mover, after how many points it is good for."""

    def about(reason: Reason, area: Area, rival: int | None = None) -> Hint:
        return Hint(move, reason, area.material, area.size, area.points, rival)

    seat, rules, cell = played.seat, view.table.rules, _landing(played)
    swing = sum(a.points for a in change.after) - sum(a.points for a in change.before)
    for area in change.after:
        if area.owner not in (None, seat):
            continue
        parts = [old for old in change.before if set(old.cells) & set(area.cells)]
        own = [old for old in parts if old.owner == seat]
        rival = next((old.owner for old in parts if old.owner not in (None, seat)), None)
        if cell not in area.cells:
            if swing > 0 and played.tile not in MATERIALS:
                yield swing, about("frees_area" if cell is None else "boosts_area", area)
        elif played.marked and area.points and rival is not None:
            yield 2 * area.points, about("takes_area", area, rival)
        elif played.marked and area.points and not own:
            yield area.points, about("claims_area", area)
        elif (rise := area.points - sum(old.points for old in own or parts)) > 0:
            yield rise, about("grows_area", area)
        elif rules.solo and all(old.material != area.material for old in areas_on(view.table)):
            yield 0, about("fills_gap", area)
        elif rules.games > 1 and area.owner == seat and area.size > sum(old.size for old in own):
            yield 0, replace(about("adds_to_majority", area), points=0)
    # Harm to an area of one's own is a cost, not a reason.
    if swing < 0 and len(change.before) == 1 and not rules.solo:
        (old,) = change.before
        if old.owner != seat and all(area.owner != seat for area in change.after):
            if len(change.after) == 1:
                yield -swing, about("spoils_area", change.after[0], old.owner)
            else:
                yield -swing, Hint(move, "breaks_area", old.material, rival=old.owner)


def _is_last_turn(view: View) -> bool:
    return view.table.rules.solo and view.turns_left == 1


def _new_pair(view: View, move: Move, played: Placed | SkullPlayed, effect: Preview) -> Hint | None:
    """In the end phase a pair is worth making only with a third tile in hand."""
    cell, material = _landing(played), next((m for m in MATERIALS if m == played.tile), None)
    if cell is None or material is None or _is_last_turn(view):
        return None
    if view.table.phase == "end" and material not in _kept(view, move):
        return None
    grid = grid_of(effect.table.board)
    size = flood(grid.bit(cell), grid.where(material), grid.stride).bit_count()
    return Hint(move, "builds_group", material, size) if size == AREA_SIZE - 1 else None


def _kept(view: View, move: Move) -> Hand:
    hand = view.hand
    for tile in _spent(move):
        hand = without(hand, tile)
    return hand


def _worth(tile: Tile) -> int:
    """A cat is worth least to hold, and a special more than any material."""
    return 0 if tile == CAT else VALUES.get(tile, max(VALUES.values()) + 1)


def _for_the_hand(view: View, move: Move, effect: Preview) -> Hint:
    spent = _spent(move)
    if view.table.phase == "end":
        awkward = tuple(dict.fromkeys(tile for tile in spent if tile in NEVER_ALONE))
        return Hint(move, "unloads_tile", tiles=awkward) if awkward else Hint(move, "plays_out")
    if _is_last_turn(view):
        return Hint(move, "bides_time")
    if CAT in (spent[:1] if effect.discard_comes_back else spent):
        return Hint(move, "unloads_cat")
    best_spent = max(map(_worth, spent))
    better = tuple(dict.fromkeys(t for t in _kept(view, move) if _worth(t) > best_spent))
    return Hint(move, "keeps_options", tiles=better) if better else Hint(move, "bides_time")
