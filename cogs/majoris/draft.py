"""A move in the making. It travels whole in each control, so no tap depends on a stored step."""

import re
from typing import Literal, cast

from msgspec.structs import replace

from bot.screens.scene import PanelStep
from engine.game import Refusal, RefusedError
from engine.majoris import legal
from engine.majoris.board import CAT, MATERIALS, ORE, SKULL, TILES, Cell, Tile
from engine.majoris.model import Place, PlaySkull, View

Stage = Literal["cell", "target", "destination", "discard", "confirm"]

SKIP_CONFIRMING = "majoris_skip_confirming"
"""A stored preference."""

_TILE = f"[{''.join(TILES)}]"
_CELL = r"-?[0-9]{1,3},-?[0-9]{1,3}"
_CODE = re.compile(rf"({_TILE})(?:@({_CELL})(?:>({_CELL})|-({_TILE}))?)?(?:/([0-9]{{1,2}}))?")
_STAGE_FOR_WANT_OF: dict[str, Stage] = {
    "ore_needs_discard": "discard",
    "needs_destination": "destination",
}


class Draft(PanelStep, frozen=True):
    tile: Tile
    cell: Cell | None = None
    """Where the tile goes. For a skull, the tile that it takes."""
    destination: Cell | None = None
    discard: Tile | None = None
    page: int = 0

    def __str__(self) -> str:
        """Such as `O@2,-1-C` for ore paid for with a cat, or `K@1,0>3,0` for a skull."""
        code: str = self.tile
        for sign, cell in (("@", self.cell), (">", self.destination)):
            code += f"{sign}{cell[0]},{cell[1]}" if cell else ""
        return code + f"-{self.discard}" * bool(self.discard) + f"/{self.page}" * bool(self.page)

    def move(self) -> Place | PlaySkull:
        if self.cell is None or (self.discard if self.tile == SKULL else self.destination):
            raise RefusedError("unknown_control")
        if self.tile == SKULL:
            return PlaySkull(self.cell, self.destination)
        return Place(self.tile, self.cell, self.discard)


class Suggestions(PanelStep, frozen=True):
    """The moves that a hint offers."""

    drafts: tuple[Draft, ...]


def draft_of(move: Place | PlaySkull) -> Draft:
    if isinstance(move, Place):
        return Draft(move.tile, move.cell, discard=move.discard)
    return Draft(SKULL, move.target, move.destination)


def _cell(code: str | None) -> Cell | None:
    if code is None:
        return None
    x, y = map(int, code.split(","))
    return x, y


def read_draft(code: str) -> Draft:
    found = _CODE.fullmatch(code)
    if found is None:
        raise RefusedError("unknown_control")
    tile, cell, destination, discard, page = found.groups()
    paid = cast(Tile | None, discard)
    return Draft(cast(Tile, tile), _cell(cell), _cell(destination), paid, int(page or 0))


def why_unplayable(view: View, tile: Tile) -> str:
    """The refusal code for a tile that has no legal cell."""
    if tile not in view.hand:
        return "not_in_hand"
    if tile == SKULL:
        return "lone_skull" if len(view.hand) == 1 else "no_target"
    if len(view.hand) == 1:
        return "lone_ore" if tile == ORE else "lone_tile"
    return "no_cell_for_cat" if tile == CAT else "no_cell"


def stage_of(view: View, draft: Draft) -> Stage:
    """What the draft needs next. Refuses one that no further choice could make legal."""
    if not view.on_turn:
        raise RefusedError("not_your_turn")
    if draft.cell is None:
        if draft.tile not in legal.playable_tiles(view):
            raise RefusedError(why_unplayable(view, draft.tile))
        return "target" if draft.tile == SKULL else "cell"
    refusal = legal.broken_rule(view.table, view.hand, draft.move())
    if refusal is None:
        return "confirm"
    if refusal.code in _STAGE_FOR_WANT_OF:
        return _STAGE_FOR_WANT_OF[refusal.code]
    raise refused(refusal)


def refused(refusal: Refusal) -> RefusedError:
    return RefusedError(refusal.code, **refusal.details)


def with_only_discard(view: View, draft: Draft) -> Draft:
    """Spare the player a tap when only one kind of tile can pay for their ore."""
    choices = legal.discard_choices(view)
    if stage_of(view, draft) == "discard" and len(choices) == 1:
        return replace(draft, discard=choices[0])
    return draft


def cell_choices(view: View, draft: Draft) -> dict[Cell, Draft]:
    """The cells that are on offer, and what each leads to."""
    if draft.cell is None:
        return {cell: Draft(draft.tile, cell) for cell in legal.legal_cells(view, draft.tile)}
    return {to: Draft(SKULL, draft.cell, to) for to in legal.skull_destinations(view, draft.cell)}


def last_cell_question(view: View, draft: Draft) -> Draft:
    """The draft as it was when it last asked for a cell, which may be now."""
    moves_material = draft.cell and view.table.board.at(draft.cell) in MATERIALS
    return Draft(draft.tile, draft.cell if moves_material else None)
