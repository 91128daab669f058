"""The seats, the kana still to be had and a player's hand, as a picture or as text."""

from bot.tables.scene import Scene
from bot.ui.screen import Field, Picture
from cogs.tanen import picture
from cogs.tanen.narration import valued_cards
from engine.tanen import cards, inference
from engine.tanen.view import View


def pile_gauge(pile: int) -> str:
    return "■" * pile + "□" * (cards.FULL_PILE - pile)


def _is_awaited(view: View, seat: int) -> bool:
    return seat in view.waiting if view.phase == "keep" else seat == view.turn


def _total(view: View, scene: Scene, seat: int, key: str) -> str:
    """Nothing until a game has been scored."""
    return scene.text(key, total=view.totals[seat]) if any(view.totals) else ""


def seat_lines(view: View, scene: Scene) -> str:
    return "\n".join(
        scene.text(
            "table.seat",
            mark="👉" if _is_awaited(view, seat) else "▫️",
            name=scene.marked_name(seat),
            dealer="👑" if seat == view.dealer else "",
            hand=view.hand_sizes[seat],
            pile=pile_gauge(view.piles[seat]),
            total=_total(view, scene, seat, "table.total"),
        )
        for seat in scene.seats
    )


def _chart(view: View, scene: Scene) -> picture.Chart | None:
    """Only while a word is to be thought of, so that other questions have the room."""
    if view.phase != "speak":
        return None
    captions = scene.text("chart.unsaid"), scene.text("chart.speaker_only")
    return picture.Chart(*inference.targets(view), captions)


def hand_fields(view: View, scene: Scene) -> tuple[Field, ...]:
    """The hand, and then the chart."""
    heading = scene.text("table.hand", points=cards.points(view.hand))
    fields = [Field(heading, valued_cards(view.hand))]
    if chart := _chart(view, scene):
        groups = zip(chart.captions, (chart.unsaid, chart.speaker_only), strict=True)
        fields += [Field(caption, kanas) for caption, kanas in groups if kanas]
    return tuple(fields)


def _note(view: View, scene: Scene, seat: int) -> str:
    notes = [scene.text("chart.dealer")] * (seat == view.dealer) + ["CPU"] * scene.is_stood_in(seat)
    return "".join(f" ({note})" for note in notes)


def _seat_row(view: View, scene: Scene, seat: int) -> picture.SeatRow:
    return picture.SeatRow(
        scene.picture_name(seat),
        _note(view, scene, seat),
        scene.text("chart.cards", count=view.hand_sizes[seat]),
        pile_gauge(view.piles[seat]),
        _total(view, scene, seat, "chart.total"),
        _is_awaited(view, seat),
    )


def _alt_text(view: View, scene: Scene) -> str:
    fields = [f"{each.name}: {each.text.replace('**', '')}" for each in hand_fields(view, scene)]
    seats = [
        scene.text(
            "chart.seat",
            name=scene.label(seat) + _note(view, scene, seat),
            hand=view.hand_sizes[seat],
            pile=view.piles[seat],
            total=_total(view, scene, seat, "table.total"),
        )
        for seat in scene.seats
    ]
    return "\n".join(fields + seats)


def overview_picture(view: View, scene: Scene) -> Picture:
    seats = tuple(_seat_row(view, scene, seat) for seat in scene.seats)
    caption = scene.text("chart.hand", points=cards.points(view.hand))
    arguments = seats, _chart(view, scene), caption, view.hand
    return Picture(_alt_text(view, scene), picture.draw, arguments)
