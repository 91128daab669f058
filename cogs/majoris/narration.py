"""Majoris's facts and scores in words, as they happen and in a replay."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.screens.scene import Scene
from bot.ui.markup import joined
from bot.ui.screen import Card, Field
from cogs.majoris import wording
from cogs.majoris.board_card import with_board
from cogs.majoris.sketch import Sketch, cells_of
from cogs.majoris.wording import COLOUR, EMOJI, icons, player, tile, tiles
from engine.game import Outcome
from engine.majoris import facts
from engine.majoris.areas import BASE_TILES, PLUS_POINTS, Modifiers, cut_off_from
from engine.majoris.board import CAT, DOUBLE, PLUS, VALUES, Area
from engine.majoris.facts import GameScored, MatchEnded, Standing
from engine.majoris.replay import Frame, frames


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
    if area.owner is None and (cut := cut_off_from(area, fact.board, fact.markers)):
        key, rivals = "cut_off", wording.signs(cut)
    elif area.owner is None:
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
    parts += [
        text("score.cut_off", area=wording.area(area, scene))
        for area in fact.areas
        if area.owner not in (None, seat) and seat in cut_off_from(area, fact.board, fact.markers)
    ]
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
    return Field(name, joined(*parts))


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
    needed, bought = standing.needed, standing.stand_ins
    if not standing.graduates:
        key = "exam.short" if bought else "exam.missing"
        parts.append(text(key, icons=icons(needed), count=bought, left=len(needed) - bought))
    elif bought:
        parts.append(text("exam.stand_in", count=bought))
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
    return Card(title=scene.text("exam.title"), text=joined(*results), colour=COLOUR)


def _game_started(fact: facts.GameStarted, scene: Scene) -> str:
    if fact.seats == 1:
        return scene.text("told.solo")
    return scene.text(
        "told.game_of" if fact.games > 1 else "told.game",
        game=fact.game,
        name=player(fact.first, scene),
        specials=wording.icons(fact.specials),
    )


def _shift(shift: facts.Shift, mover: int, scene: Scene) -> str:
    text = scene.text
    losers = [seat for seat in shift.old_owners if seat not in (mover, *shift.new_owners)]
    is_claim = mover in shift.new_owners and not wording.is_solo(scene)
    if is_claim and (losers or mover not in shift.old_owners):
        kind = "took" if losers else "claimed"
    elif not shift.before or not shift.after:
        kind = "made" if shift.after else "broke"
    elif shift.before != shift.after:
        kind = "changed"
    else:
        return ""
    return text(
        f"shift.{kind}",
        material=wording.tile_name(shift.material, scene),
        before="+".join(map(str, shift.before)),
        after="+".join(map(str, shift.after)),
        names=text("and").join(player(seat, scene) for seat in losers),
    )


def _move(fact: facts.Placed | facts.SkullPlayed, scene: Scene) -> str:
    text = scene.text
    if isinstance(fact, facts.Placed):
        key, discard = "told.placed", fact.discard
    else:
        key, discard = "told.covered" if fact.destination is None else "told.moved", None
    notes = [said for shift in fact.shifts if (said := _shift(shift, fact.seat, scene))]
    # A note on an area names the material, so the line can spare the word.
    shown = wording.EMOJI[fact.tile] if notes else tile(fact.tile, scene)
    line = text(key, name=player(fact.seat, scene), tile=shown)
    if not any(fact.seat in shift.new_owners for shift in fact.shifts):
        notes += [text("told.marked")] * fact.marked
        if fact.flipped:
            notes.append(text("told.flipped", signs=wording.signs(m.seat for m in fact.flipped)))
    if discard:
        notes.append(text("told.discarded", tile=wording.EMOJI[discard]))
    return line + (text("aside", text=text("semicolon").join(notes)) if notes else "")


def concerns(fact: facts.Fact, seat: int) -> bool:
    match fact:
        case facts.Placed() | facts.SkullPlayed() if fact.seat != seat:
            return any(seat in shift.old_owners for shift in fact.shifts)
        case facts.Passed() | facts.PickedUp() | facts.Buried(came_back=True):
            return fact.seat == seat
    return False


def narrate(fact: facts.Fact, scene: Scene) -> str | Card | None:
    text = scene.text
    match fact:
        case facts.GameStarted():
            return _game_started(fact, scene)
        case facts.Placed() | facts.SkullPlayed():
            return _move(fact, scene)
        case facts.Buried(came_back=True):
            return text("told.came_back", tile=tile(fact.tile, scene))
        case facts.Scrapped():
            shown = {"hand": tiles(fact.hand, scene), "tile": tile(fact.tile, scene)}
            return text("told.scrapped", name=player(fact.seat, scene), **shown)
        case facts.Passed():
            return text("told.passed", name=player(fact.seat, scene))
        case facts.PickedUp():
            return text(
                "told.picked_up", name=player(fact.seat, scene), tile=tile(fact.tile, scene)
            )
        case facts.EndPhaseBegan() if scene.seat is not None:
            return text("brief.end_phase_began")
        case facts.EndPhaseBegan():
            last = player(fact.order[-1], scene)
            return text("told.end_phase", order=wording.seat_order(fact.order), name=last)
        case facts.GameScored():
            return score_card(fact, scene)
        case facts.MatchEnded():
            return exam_card(fact, scene)
    return None


def _revealed(fact: facts.Fact, scene: Scene) -> str:
    if isinstance(fact, facts.Buried):
        return scene.text("replay.buried", tile=tile(fact.tile, scene))
    told = narrate(fact, scene)
    return told.text if isinstance(told, Card) else told or ""


def _replay_card(frame: Frame, scene: Scene) -> Card:
    first, *rest = frame.facts
    afterwards = [_revealed(fact, scene) for fact in rest]
    if isinstance(first, facts.GameScored):
        card = score_card(first, scene)
        return replace(card, text=joined(*afterwards, card.text))
    hands = tuple(
        Field(
            scene.text("score.seat", name=player(seat, scene), points=frame.points[seat]),
            tiles(frame.hands[seat], scene) or "—",
        )
        for seat in scene.seats
    )
    card = Card(
        title=scene.text("replay.title", game=frame.game),
        text=joined(_revealed(first, scene), *afterwards),
        fields=hands,
        colour=wording.COLOUR,
    )
    return with_board(card, Sketch(frame.board, frame.markers, spotlit=cells_of(first)), scene)


def verdict(outcome: Outcome, scene: Scene) -> str:
    best = (scene.name(seat) for seat in scene.seats if outcome.ranks[seat] == 1)
    return scene.text(f"verdict.{outcome.reason}", names=scene.text("comma").join(best))


def replay(told: Sequence[facts.Fact], scene: Scene) -> list[Card]:
    return [_replay_card(frame, scene) for frame in frames(told)]
