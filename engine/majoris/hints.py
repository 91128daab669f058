"""Suggested moves, each with its reason. They come from the player's own view."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.game import Refusal
from engine.majoris.board import CAT, MATERIALS, Area, Cell, Material
from engine.majoris.cpu import best_moves
from engine.majoris.facts import Placed, Scrapped, SkullPlayed
from engine.majoris.grid import flood, grid_of
from engine.majoris.legal import legal_moves
from engine.majoris.model import Move, Place, View
from engine.majoris.preview import Preview, preview
from engine.rng import Rng, derive_seed

HINTS = 3
HINT_TURNS = 1000
"""The search's budget, in simulated turns."""

Reason = Literal[
    "takes_area",
    "claims_area",
    "grows_area",
    "builds_group",
    "boosts_area",
    "spoils_area",
    "frees_area",
    "unloads_tile",
    "keeps_options",
    "no_move",
]


class Hint(Struct, frozen=True):
    """A move, why it is good, and the area or group concerned as the move leaves it."""

    move: Move
    reason: Reason
    material: Material | None = None
    size: int = 0
    points: int = 0


def hints(view: View) -> tuple[Hint, ...]:
    """The best moves, best first. The same position always gets the same hints."""
    if not view.on_turn:
        return ()
    moves: dict[object, Move] = {}
    for source in (best_moves(view, Rng(derive_seed("hints")), HINT_TURNS), legal_moves(view)):
        for move in source:
            if len(moves) == HINTS:
                break
            # One cell with another discard would not be another suggestion.
            moves.setdefault((move.tile, move.cell) if isinstance(move, Place) else move, move)
    return tuple(explain(view, move) for move in moves.values())


def explain(view: View, move: Move) -> Hint:
    """What a legal move achieves."""
    effect = preview(view, move)
    if isinstance(effect, Refusal):
        raise ValueError(f"the move is not legal: {effect.code}")
    played = effect.played
    if isinstance(played, Scrapped):
        return Hint(move, "no_move")
    cell = played.cell if isinstance(played, Placed) else played.destination
    if found := _effect_on_areas(effect, played, cell):
        reason, area = found
        return Hint(move, reason, area.material, area.size, area.points)
    for material in MATERIALS:
        if played.tile == material and cell is not None:
            grid = grid_of(effect.table.board)
            size = flood(grid.bit(cell), grid.where(material), grid.stride).bit_count()
            if size > 1:
                return Hint(move, "builds_group", material, size)
    unloads = view.table.phase == "end" or (isinstance(played, Placed) and played.tile == CAT)
    return Hint(move, "unloads_tile" if unloads else "keeps_options")


def _effect_on_areas(
    effect: Preview, played: Placed | SkullPlayed, cell: Cell | None
) -> tuple[Reason, Area] | None:
    swings: list[tuple[int, Area]] = []
    for change in effect.changes:
        for area in change.after:
            if cell in area.cells:
                owners = {old.owner for old in change.before} - {None}
                if not played.marked or owners == {played.seat}:
                    return "grows_area", area
                return "takes_area" if owners else "claims_area", area
        swing = sum(a.points for a in change.after) - sum(a.points for a in change.before)
        if swing:
            gone = (replace(area, cells=(), points=0) for area in change.before)
            swings.append((swing, max(change.after or gone, key=lambda area: area.points)))
    if not swings:
        return None
    swing, area = max(swings, key=lambda entry: abs(entry[0]))
    if swing > 0:
        return "frees_area" if isinstance(played, SkullPlayed) else "boosts_area", area
    # Harm to an area of one's own is a price, not a reason.
    return None if area.owner == played.seat or effect.table.rules.solo else ("spoils_area", area)
