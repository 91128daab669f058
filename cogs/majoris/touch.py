"""Majoris on the touch table."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from bot.screens.scene import Scene
from bot.screens.touch import Answer, Shown, Touch
from cogs.majoris import coaching, inputs, narration, wording
from cogs.majoris.draft import Draft, draft_of, stage_of, why_unplayable
from cogs.majoris.sketch import sketch_of
from cogs.majoris.turn import effect_of
from engine.majoris import legal, model
from engine.majoris.areas import owned_points
from engine.majoris.board import MATERIALS, NAMES, SKULL, Area, Board, Cell, Marker, Tile
from engine.majoris.deal import unseen_tiles
from engine.majoris.grid import FRAME
from engine.majoris.hints import Hint
from engine.majoris.impact import Impact, impacts
from engine.majoris.model import Move, Scrap, View
from engine.words.referee import Words


class Position(Shown, frozen=True):
    board: Board
    markers: tuple[Marker, ...]
    areas: tuple[Area, ...]
    trails: tuple[tuple[int, Cell], ...]
    """The seat and cell of each recent move, the newest last."""
    latest: tuple[Cell, ...]


class Spot(Shown, frozen=True, omit_defaults=True):
    cell: Cell
    effect: str = ""
    owner: int | None = None
    """Whose points those are."""


class Option(Shown, frozen=True):
    spots: tuple[Spot, ...]
    why_not: str


class Seat(Shown, frozen=True):
    seat: int
    points: int | None
    markers: int | None
    known: tuple[Tile, ...]
    standing: str


class Table(Shown, frozen=True):
    position: Position
    frame: int
    """The board's largest side, or 0."""
    seats: tuple[Seat, ...]
    """In the order of the end phase."""
    turn: int | None
    status: str
    unseen: dict[Tile, int]
    hand: tuple[Tile, ...]
    options: dict[Tile, Option]
    """Empty out of turn."""
    open_cells: tuple[Cell, ...]
    """With a skull to play, where it could move a material to."""
    must_scrap: bool
    question: str
    is_reading: bool


class Choice(Shown, frozen=True):
    request: Move
    payment: Tile | None
    text: str
    is_risky: bool


class Effect(Shown, frozen=True):
    spots: tuple[Spot, ...] = ()
    """Where a skull's material may go."""
    after: Position | None = None
    text: str = ""
    choices: tuple[Choice, ...] = ()


class Advice(Shown, frozen=True):
    text: str
    draft: Draft | None


def _position(table: model.Table) -> Position:
    sketch = sketch_of(table)
    return Position(
        board=sketch.board,
        markers=sketch.markers,
        areas=sketch.areas,
        trails=sketch.trails,
        latest=sketch.spotlit,
    )


def _spots(view: View, scene: Scene, tile: Tile, target: Cell | None = None) -> tuple[Spot, ...]:
    cells = legal.skull_destinations(view, target) if target else legal.legal_cells(view, tile)
    found = impacts(view.table, tile, cells, target)

    def spot(cell: Cell) -> Spot:
        points, owner, _ = found.get(cell, Impact(0))
        effect = scene.text("button.pair") if points is None else wording.signed(points)
        return Spot(cell=cell) if points == 0 else Spot(cell=cell, effect=effect, owner=owner)

    return tuple(map(spot, cells))


def _option(view: View, scene: Scene, tile: Tile) -> Option:
    spots = _spots(view, scene, tile)
    why_not = "" if spots else scene.text(f"refusal.{why_unplayable(view, tile)}")
    return Option(spots=spots, why_not=why_not)


def _standing(table: model.Table, position: Position, seat: int, scene: Scene) -> str:
    if table.rules.solo:
        best = {area.material: area.points for area in position.areas if area.owner == 0}
        return "　".join(f"{wording.EMOJI[m]} {best.get(m, '—')}" for m in MATERIALS)
    if table.rules.games == 1:
        return ""
    standing = table.standings[seat]
    progress = narration.progress(standing, scene)
    return scene.text("table.so_far", points=standing.points, progress=progress)


def _status(view: View, scene: Scene) -> str:
    table, text = view.table, scene.text
    if table.rules.solo:
        return text("asking.solo", turns=view.turns_left)
    parts = text("brief.deck", deck=view.deck) if table.phase == "main" else text("brief.end_phase")
    if table.waiting:
        heir, tile = wording.SEAT_SIGNS[table.turn], wording.EMOJI[table.waiting]
        parts += " " + text("brief.waiting", tile=tile, name=heir)
    return f"{table.game}/{table.rules.games} {parts}" if table.rules.games > 1 else parts


def _question(view: View, scene: Scene, *, must_scrap: bool) -> str:
    table, text = view.table, scene.text
    if table.result is not None:
        names = text("comma").join(map(scene.name, table.reading))
        return names and text("table.reading", names=names)
    if view.on_turn:
        return text("ask.scrap" if must_scrap else "asking.tile")
    return text("table.turn", name=wording.player(table.turn, scene))


def show(view: View, scene: Scene) -> Table:
    table, position = view.table, _position(view.table)
    is_ending = table.phase != "main"
    points = owned_points(position.areas, table.rules.seats)
    options = {tile: _option(view, scene, tile) for tile in {*view.hand} if view.on_turn}
    must_scrap = view.on_turn and not any(option.spots for option in options.values())
    return Table(
        position=position,
        frame=FRAME * table.rules.frame,
        seats=tuple(
            Seat(
                seat=seat,
                points=points[seat] if is_ending or table.rules.solo else None,
                markers=table.markers_left[seat] if table.phase == "end" else None,
                known=table.exposed[seat] if is_ending and seat != view.seat else (),
                standing=_standing(table, position, seat, scene),
            )
            for seat in table.end_order or (0,)
        ),
        turn=table.turn if table.result is None else None,
        status=_status(view, scene),
        unseen={tile: count for tile, count in unseen_tiles(view).items() if count},
        hand=view.hand,
        options=options,
        open_cells=legal.open_cells(table) if SKULL in options else (),
        must_scrap=must_scrap,
        question=_question(view, scene, must_scrap=must_scrap),
        is_reading=view.seat in table.reading,
    )


def answer(view: View, scene: Scene, draft: Draft, words: Words) -> Answer:
    stage = stage_of(view, draft)
    if stage not in ("discard", "confirm"):
        target = draft.cell if draft.tile == SKULL else None
        return Answer(Effect(spots=_spots(view, scene, draft.tile, target)))
    payments = legal.discard_choices(view) if stage == "discard" else (draft.discard,)
    drafts = [replace(draft, discard=payment) for payment in payments]
    effects = [effect_of(view, each) for each in drafts]
    choices = tuple(
        Choice(
            request=each.move(),
            payment=each.discard,
            text=wording.on_hand(view, effect, scene),
            is_risky=effect.deserves_a_warning,
        )
        for each, effect in zip(drafts, effects, strict=True)
    )
    # The board ends up the same whichever tile pays.
    first = effects[0]
    effect = Effect(
        after=_position(first.table), text=wording.on_areas(first, scene), choices=choices
    )
    return Answer(effect, inputs.pending(view, dataclasses.replace(scene, step=draft)))


def _advice(hint: Hint, scene: Scene) -> Advice:
    if isinstance(hint.move, Scrap):
        tile = wording.tile(hint.move.tile, scene)
        return Advice(text=scene.text("hint.no_move", tile=tile), draft=None)
    draft = draft_of(hint.move)
    text = f"{wording.icons(draft.tile)} {coaching.reason_of(hint, scene)}"
    return Advice(text=text, draft=draft)


def advice(hints: Sequence[Hint], view: View, scene: Scene) -> list[Advice]:
    return [_advice(hint, scene) for hint in hints]


TOUCH = Touch(
    Path(__file__).with_name("page"),
    show,
    has_result=lambda view: view.table.result is not None,
    waits_for=lambda view: view.table.reading[0] if view.table.reading else view.table.turn,
    question_type=Draft,
    answer=answer,
    hint=advice,
    constants={"names": NAMES, "materials": MATERIALS},
)
