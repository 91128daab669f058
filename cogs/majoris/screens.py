"""Majoris's table and a player's panel."""

from msgspec.structs import replace

from bot.screens.scene import Scene
from bot.ui.markup import joined
from bot.ui.screen import Button, Card, Row, Screen
from cogs.majoris import narration, wording
from cogs.majoris.board_card import with_board
from cogs.majoris.sketch import Sketch, sketch_of
from cogs.majoris.turn import Question, hand_row, question_for
from cogs.majoris.wording import COLOUR, icons, player, seated
from engine.majoris.areas import owned_points
from engine.majoris.board import MATERIALS
from engine.majoris.deal import unseen_tiles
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
    line = f"**{seated(seat, scene)}**" if seat == table.turn else seated(seat, scene)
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
    so_far = narration.progress(standing, scene)
    if standing.games:
        so_far = text("table.so_far", points=standing.points, progress=so_far)
    return line + ("\n-# " if table.phase == "end" else text("gap")) + so_far


def _waiting_tile(view: View, scene: Scene) -> str:
    table = view.table
    if not table.waiting:
        return ""
    tile = wording.tile(table.waiting, scene)
    return scene.text("table.waiting", tile=tile, name=player(table.turn, scene))


def _status(view: View, scene: Scene) -> str:
    table, text = view.table, scene.text
    if table.rules.solo:
        return _solo_status(view, scene)
    is_ending = table.phase == "end"
    points = owned_points(areas_on(table) if is_ending else (), table.rules.seats)
    order = wording.seat_order(table.end_order)
    return joined(
        *(_seat_line(view, seat, points[seat], scene) for seat in scene.seats),
        text("table.end_phase" if is_ending else "table.deck", deck=view.deck, order=order),
        _waiting_tile(view, scene),
    )


def _board(view: View, sketch: Sketch, scene: Scene, closing: str = "") -> Card:
    table, text = view.table, scene.text
    notes = [text("table.specials", icons=icons(table.specials))]
    notes += [text("table.frame", size=FRAME)] * table.rules.frame
    notes += [text("table.once_an_area")] * (table.rules.modifiers == "area")
    card = Card(
        title=_title(view, scene),
        text=joined(_status(view, scene), closing),
        footer=text("gap").join(notes),
        colour=COLOUR,
    )
    return with_board(card, sketch, scene)


def _with_deadline(line: str, seat: int, scene: Scene) -> str:
    return f"{line}　{scene.clock(seat)}".rstrip()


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
    return Card(text=joined(text("table.totals", totals=totals), line), colour=COLOUR), rows


def table(view: View, scene: Scene) -> Screen:
    if view.table.phase == "scored":
        card, rows = _between_games(view, scene)
        return Screen(cards=(card,), rows=rows)
    closing = "" if view.table.phase == "over" else _whose_turn(view, scene)
    return Screen(cards=(_board(view, sketch_of(view.table), scene, closing),))


def _brief_seat(view: View, seat: int, points: int, scene: Scene) -> str:
    table, text = view.table, scene.text
    line = seated(seat, scene).replace(" ", "\u00a0")
    if table.phase == "end":
        known = icons(table.exposed[seat]) if seat != view.seat else ""
        line += text("brief.seat", points=points, markers="●" * table.markers_left[seat] or "○")
        return line + known
    standing = table.standings[seat]
    return f"{line}\u00a0{standing.points}" if standing.games else line


def _brief_status(view: View, scene: Scene) -> str:
    """The table's status in small print, which leaves a phone's screen to the board."""
    table, text = view.table, scene.text
    counts = unseen_tiles(view).items()
    unseen = " ".join(
        f"{wording.EMOJI[tile]}\N{WORD JOINER}{count}" for tile, count in counts if count
    )
    unseen = unseen and text("brief.unseen", tiles=unseen)
    if table.rules.solo:
        return joined(_solo_status(view, scene), unseen and f"-# {unseen}")
    is_ending = table.phase == "end"
    points = owned_points(areas_on(table) if is_ending else (), table.rules.seats)
    seats = " › ".join(_brief_seat(view, seat, points[seat], scene) for seat in table.end_order)
    supply = [text("brief.end_phase") if is_ending else text("brief.deck", deck=view.deck), unseen]
    if table.waiting:
        heir = wording.SEAT_SIGNS[table.turn]
        supply.append(text("brief.waiting", tile=wording.EMOJI[table.waiting], name=heir))
    parts = [
        text("gap").join(filter(None, supply)),
        seats if is_ending else text("brief.end_order", seats=seats),
    ]
    if table.rules.games > 1 and view.seat is not None:
        progress = narration.progress(table.standings[view.seat], scene)
        parts.insert(
            0, text("brief.game", game=table.game, games=table.rules.games, progress=progress)
        )
    return joined(*(f"-# {part}" for part in parts))


def _idle_hand(view: View, scene: Scene) -> tuple[Button, ...]:
    return tuple(
        replace(button, style="secondary", disabled=True) for button in hand_row(view, scene)
    )


def _question(view: View, scene: Scene) -> Question:
    """With the line that has the clock."""
    if not view.on_turn:
        return Question(sketch_of(view.table), _whose_turn(view, scene), (_idle_hand(view, scene),))
    question = question_for(view, scene)
    first, _, rest = question.text.partition("\n")
    note = question.note and f"-# {question.note}"
    return question._replace(text=joined(_with_deadline(first, view.table.turn, scene), rest, note))


def panel(view: View, scene: Scene) -> Screen:
    table = view.table
    if table.result is not None:
        results = (
            narration.score_card(table.result, scene),
            narration.exam_card(final_result(table.rules, table.standings), scene)
            if table.phase == "over"
            else None,
        )
        cards = () if scene.result_is_posted else tuple(filter(None, results))
        if table.phase == "over":
            return Screen(cards=cards)
        card, rows = _between_games(view, scene)
        return Screen(cards=(*cards, card), rows=rows)
    question = _question(view, scene)
    status = Card(text=_brief_status(view, scene), colour=COLOUR)
    board = with_board(Card(text=question.text, colour=COLOUR), question.sketch, scene)
    return Screen(cards=(status, board), rows=question.rows)
