"""A game's score, area by area, and the exam's result."""

from bot.tables.scene import Scene
from bot.ui.screen import Card, Field
from cogs.majoris import wording
from cogs.majoris.board_card import with_board
from cogs.majoris.sketch import Sketch
from cogs.majoris.wording import COLOUR, EMOJI, icons, lines
from engine.majoris.areas import BASE_TILES, PLUS_POINTS, Modifiers
from engine.majoris.board import CAT, DOUBLE, PLUS, VALUES, Area
from engine.majoris.facts import GameScored, MatchEnded, Standing


def working(area: Area, modifiers: Modifiers) -> str:
    """The sum behind an area's points, such as `(1×4 + 🍀5×4) ✨×2`."""
    each = f"×{area.size}" if modifiers == "tile" else ""
    terms = [f"{VALUES[area.material]}×{min(area.size, BASE_TILES)}"]
    if area.plus_tiles:
        terms.append(f"+ {EMOJI[PLUS]}{PLUS_POINTS * area.plus_tiles}{each}")
    if area.cats:
        terms.append(f"− {EMOJI[CAT]}{area.cats}{each}")
    total = " ".join(terms)
    if area.doublers and len(terms) > 1:
        total = f"({total})"
    return total + f" {EMOJI[DOUBLE]}×2" * area.doublers


def _area_line(area: Area, modifiers: Modifiers, scene: Scene) -> str:
    return scene.text(
        "score.area",
        icon=EMOJI[area.material],
        size=area.size,
        points=area.points,
        working=working(area, modifiers),
    )


def _whose_and_why(area: Area, fact: GameScored, scene: Scene) -> str:
    if wording.is_solo(scene):
        return ""
    marked_by = dict.fromkeys(marker.seat for marker in fact.markers if marker.cell in area.cells)
    rivals = wording.signs(seat for seat in marked_by if seat != area.owner)
    if area.owner is None:
        key = "all_flipped" if rivals else "unmarked"
    else:
        key = "marked_last" if rivals else "marked_alone"
    return scene.text(f"why.{key}", rivals=rivals)


def _with_reason(line: str, area: Area, fact: GameScored, scene: Scene) -> str:
    reason = _whose_and_why(area, fact, scene)
    return line + (reason and scene.text("aside", text=reason))


def progress(standing: Standing, scene: Scene) -> str:
    """The majorities that a player still needs once their exam chips are spent, and the chips."""
    text, needed = scene.text, standing.needed
    if standing.graduates:
        needs = text("exam.done")
    else:
        key = "exam.needs_some" if standing.stand_ins else "exam.needs"
        needs = text(key, icons=icons(needed), count=len(needed) - standing.stand_ins)
    return needs + (text("exam.chips", chips=standing.chips) if standing.chips else "")


def _seat_field(fact: GameScored, seat: int, scene: Scene) -> Field:
    text, score, standing = scene.text, fact.scores[seat], fact.standings[seat]
    parts = [
        _with_reason(_area_line(area, fact.modifiers, scene), area, fact, scene)
        for area in fact.areas
        if area.owner == seat
    ]
    parts = parts or [text("score.no_area")]
    if wording.is_solo(scene) and standing.needed:
        parts.append(text("score.missing", tiles=wording.tiles(standing.needed, scene)))
    if score.penalty:
        parts.append(text("score.penalty", icons=icons(fact.hands[seat]), points=score.penalty))
    if fact.games > 1:
        if score.majorities:
            parts.append(text("score.majorities", icons=icons(score.majorities)))
        if score.chips:
            parts.append(text("score.chips", chips=score.chips))
        parts.append(
            text("score.so_far", points=standing.points, progress=progress(standing, scene))
        )
    name = text("score.seat", name=wording.player(seat, scene), points=score.points)
    return Field(name, lines(*parts))


def score_card(fact: GameScored, scene: Scene) -> Card:
    text, scores = scene.text, fact.scores
    by_points = sorted(scene.seats, key=lambda seat: -scores[seat].points)
    fields = [_seat_field(fact, seat, scene) for seat in by_points]
    unowned: dict[str, list[str]] = {}
    for area in fact.areas:
        if area.owner is None:
            reason = _whose_and_why(area, fact, scene)
            unowned.setdefault(reason, []).append(wording.area(area, scene))
    for reason, areas in unowned.items():
        heading = text("score.unowned", why=reason) if reason else text("score.not_best")
        fields.append(Field(heading, text("comma").join(areas)))
    notes = [text("score.capped")] * any(area.size > BASE_TILES for area in fact.areas)
    notes += [text("score.floored")] * any(not area.points for area in fact.areas)
    card = Card(
        title=text("score.title_of" if fact.games > 1 else "score.title", game=fact.game),
        fields=tuple(fields),
        footer=" ".join(notes),
        colour=COLOUR,
    )
    return with_board(card, Sketch(fact.board, fact.markers, fact.areas), scene)


def _exam_line(seat: int, standing: Standing, scene: Scene) -> str:
    text = scene.text
    parts = [text("exam.held", icons=icons(standing.majorities) or text("exam.none"))]
    if standing.stand_ins:
        parts.append(text("exam.stand_in", count=standing.stand_ins))
    if not standing.graduates:
        parts.append(text("exam.missing", icons=icons(standing.needed)))
    return text(
        "exam.graduate" if standing.graduates else "exam.failure",
        name=wording.player(seat, scene),
        points=standing.points,
        details=text("gap").join(parts),
    )


def exam_card(fact: MatchEnded, scene: Scene) -> Card | None:
    """Only a match of three games ends in a graduation."""
    if fact.reason not in ("graduated", "all_failed"):
        return None
    by_rank = sorted(scene.seats, key=fact.ranks.__getitem__)
    results = (_exam_line(seat, fact.standings[seat], scene) for seat in by_rank)
    return Card(title=scene.text("exam.title"), text=lines(*results), colour=COLOUR)
