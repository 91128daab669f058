"""Why a guided game came out as it did."""

from bot.tables.scene import Scene
from cogs.majoris import wording
from engine.majoris.areas import BASE_TILES
from engine.majoris.board import MATERIALS, Area
from engine.majoris.facts import GameScored, Placed
from engine.majoris.model import View


def _areas(areas: list[Area], scene: Scene) -> str:
    return scene.text("and").join(
        scene.text("debrief.area", icon=wording.EMOJI[area.material], points=area.points)
        for area in sorted(areas, key=lambda area: -area.points)
    )


def _seat(result: GameScored, seat: int, scene: Scene) -> str:
    text, name = scene.text, wording.player(seat, scene)
    owned = [area for area in result.areas if area.owner == seat]
    key = "debrief.marked_last" if owned else "debrief.no_area"
    line = text(key, name=name, areas=_areas(owned, scene))
    if penalty := result.scores[seat].penalty:
        line += text("debrief.penalty", tiles=wording.icons(result.hands[seat]), points=penalty)
    return line


def _unmarked(view: View, result: GameScored, scene: Scene) -> str:
    """The latest tile that joined a rival's area after its player's markers had run out."""
    for move in reversed(view.table.recent):
        if isinstance(move, Placed) and move.tile in MATERIALS and not move.marked:
            owners = {area.owner for area in result.areas if move.cell in area.cells}
            if owners - {None, move.seat} and not view.table.markers_left[move.seat]:
                name = wording.player(move.seat, scene)
                return scene.text("debrief.unmarked", name=name, icon=wording.EMOJI[move.tile])
    return ""


def debrief(view: View, scene: Scene) -> str:
    result, text = view.table.result, scene.text
    if result is None:
        return ""
    points = [score.points for score in result.scores]
    unowned = [area for area in result.areas if area.owner is None]
    capped = [area for area in result.areas if area.owner is not None and area.size > BASE_TILES]
    return wording.lines(
        *(_seat(result, seat, scene) for seat in sorted(scene.seats, key=lambda s: -points[s])),
        _unmarked(view, result, scene),
        *(text("debrief.capped", icon=wording.EMOJI[a.material], size=a.size) for a in capped[:1]),
        text("debrief.unowned", areas=_areas(unowned, scene)) if unowned else "",
        text("debrief.tied") if points.count(max(points)) > 1 else "",
        text("debrief.next"),
    )
