"""Majoris's table and a player's panel."""

from bot.tables.scene import Scene
from bot.ui.screen import Button, Card, Row, Screen
from cogs.majoris import scores, wording
from cogs.majoris.board_card import with_board
from cogs.majoris.sketch import Sketch, sketch_of
from cogs.majoris.turn import Question, question_for
from cogs.majoris.wording import COLOUR, icons, lines, player
from engine.majoris.areas import owned_points
from engine.majoris.board import MATERIALS
from engine.majoris.grid import FRAME
from engine.majoris.model import View
from engine.majoris.scoring import areas_on, final_result


def _title(view: View, scene: Scene) -> str:
    rules = view.table.rules
    key = "table.solo" if rules.solo else "table.title" if rules.games > 1 else "game.title"
    return scene.text(key, game=view.table.game, games=rules.games)


def _solo_status(view: View, scene: Scene) -> str:
    best = {area.material: area.points for area in areas_on(view.table) if area.owner == 0}
    parts = "　".join(f"{wording.EMOJI[m]} {best.get(m, '—')}" for m in MATERIALS)
    return scene.text(
        "table.solo_status", turns=view.turns_left, points=sum(best.values()), best=parts
    )


def _seat_line(view: View, seat: int, points: int, scene: Scene) -> str:
    table, text = view.table, scene.text
    line = f"**{player(seat, scene)}**" if seat == table.turn else player(seat, scene)
    if table.phase == "end":
        known = icons(table.exposed[seat])
        line += text(
            "table.in_end_phase",
            points=points,
            markers=table.markers_left[seat],
            tiles=view.hand_sizes[seat],
            known=known and text("aside", text=known),
        )
    if table.rules.games == 1:
        return line
    standing = table.standings[seat]
    so_far = scores.progress(standing, scene)
    if standing.games:
        so_far = text("table.so_far", points=standing.points, progress=so_far)
    return line + ("\n-# " if table.phase == "end" else text("gap")) + so_far


def _status(view: View, scene: Scene) -> str:
    table, text = view.table, scene.text
    if table.rules.solo:
        return _solo_status(view, scene)
    is_ending = table.phase == "end"
    points = owned_points(areas_on(table) if is_ending else (), table.rules.seats)
    order = wording.seat_order(table.end_order)
    waiting = ""
    if table.waiting:
        tile = wording.tile(table.waiting, scene)
        waiting = text("table.waiting", tile=tile, name=player(table.turn, scene))
    return lines(
        *(_seat_line(view, seat, points[seat], scene) for seat in scene.seats),
        text("table.end_phase" if is_ending else "table.deck", deck=view.deck, order=order),
        waiting,
    )


def _board(view: View, sketch: Sketch, scene: Scene, closing: str = "") -> Card:
    table, text = view.table, scene.text
    notes = [text("table.specials", icons=icons(table.specials))]
    notes += [text("table.frame", size=FRAME)] * table.rules.frame
    notes += [text("table.once_an_area")] * (table.rules.modifiers == "area")
    card = Card(
        title=_title(view, scene),
        text=lines(_status(view, scene), closing),
        footer=text("gap").join(notes),
        colour=COLOUR,
    )
    return with_board(card, sketch, scene)


def _with_deadline(line: str, seat: int, scene: Scene) -> str:
    moment = scene.deadline(seat)
    return f"{line}　⏳ {moment}" if moment else line


def _whose_turn(view: View, scene: Scene) -> str:
    turn = view.table.turn
    return _with_deadline(scene.text("table.turn", name=player(turn, scene)), turn, scene)


def _between_games(view: View, scene: Scene) -> tuple[Card, tuple[Row, ...]]:
    readers, text = view.table.reading, scene.text
    names = text("comma").join(scene.name(seat) for seat in readers)
    line = _with_deadline(text("table.reading", names=names), readers[0], scene)
    control = scene.control("next", prompt_id=scene.prompt_id(readers[0]))
    is_asked = view.seat is None or view.seat in readers
    rows = ((Button(text("button.next_game"), control, "success"),),) if is_asked else ()
    totals = text("gap").join(
        f"{wording.SEAT_SIGNS[seat]}\u00a0**{standing.points}**"
        for seat, standing in enumerate(view.table.standings)
    )
    return Card(text=lines(text("table.totals", totals=totals), line), colour=COLOUR), rows


def table(view: View, scene: Scene) -> Screen:
    if view.table.phase == "scored":
        card, rows = _between_games(view, scene)
        return Screen(cards=(card,), rows=rows)
    closing = "" if view.table.phase == "over" else _whose_turn(view, scene)
    return Screen(cards=(_board(view, sketch_of(view.table), scene, closing),))


def panel(view: View, scene: Scene) -> Screen:
    table, text = view.table, scene.text
    if table.result is not None:
        results = (
            scores.score_card(table.result, scene),
            scores.exam_card(final_result(table.rules, table.standings), scene)
            if table.phase == "over"
            else None,
        )
        cards = () if scene.result_is_posted else tuple(filter(None, results))
        if table.phase == "over":
            return Screen(cards=cards)
        card, rows = _between_games(view, scene)
        return Screen(cards=(*cards, card), rows=rows)
    held = "　".join(wording.tile(tile, scene) for tile in view.hand)
    if view.on_turn:
        question = question_for(view, scene)
        clock = f"-# ⏳ {scene.deadline(table.turn)}　{question.note}".rstrip()
    else:
        question, clock = Question(sketch_of(table), _whose_turn(view, scene)), ""
    prompt = Card(
        text=lines(text("table.hand", tiles=held or "—"), question.text, clock), colour=COLOUR
    )
    return Screen(cards=(_board(view, question.sketch, scene), prompt), rows=question.rows)
