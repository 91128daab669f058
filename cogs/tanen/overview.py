"""The seats, the kana still to be had and a player's hand, as a picture or as text."""

from typing import NamedTuple

from bot.screens.scene import Scene
from bot.ui.pictures import font, shortened
from bot.ui.screen import Field, Picture
from bot.ui.tiles import GOLD, WHITE, WIDTH, Felt, TileGroup
from cogs.tanen.narration import valued_cards
from engine.tanen import cards, inference
from engine.tanen.cards import VALUE
from engine.tanen.view import View

SYLLABARY = (
    *("あいうえお", "かきくけこ", "さしすせそ", "たちつてと", "なにぬねの"),
    *("はひふへほ", "まみむめも", "や ゆ よ", "らりるれろ", "わ   ん"),
)
_FADED = (96, 135, 121)
_TEXT, _SEAT_HEIGHT = 24, 28
_TILE, _COLUMN, _ROW = 38, 41, 47
_CARD, _GAP = 58, 6
_CARDS_IN_A_ROW = 3
_NAME_LEFT, _CARDS_RIGHT, _PILE_LEFT = 30, 390, 410
_KEY_TILE, _KEY_TEXT = 22, 22


class SeatRow(NamedTuple):
    name: str
    note: str
    """What follows the name, and is kept when the name is cut."""
    cards: str
    pile: str
    total: str
    is_awaited: bool


class Chart(NamedTuple):
    """The kana that another hand may hold. The rest are drawn faded."""

    unsaid: str
    speaker_only: str
    captions: tuple[str, str]


def _width(text: str, size: int = _TEXT) -> int:
    return round(font(size).getlength(text)) + 2


def _draw_seat(felt: Felt, seat: SeatRow, y: int) -> None:
    colour = GOLD if seat.is_awaited else WHITE
    if seat.is_awaited:
        felt.label("→", 0, y, _TEXT, colour)
    cards_left = _CARDS_RIGHT - _width(seat.cards)
    name = shortened(seat.name, _TEXT, cards_left - _NAME_LEFT - _width(seat.note) - _GAP)
    felt.label(name + seat.note, _NAME_LEFT, y, _TEXT, colour)
    felt.label(seat.cards, cards_left, y, _TEXT, colour)
    felt.label(seat.pile, _PILE_LEFT, y, _TEXT, colour)
    felt.label(seat.total, WIDTH - _width(seat.total), y, _TEXT, colour)


def _draw_chart(felt: Felt, chart: Chart, top: int) -> None:
    for column, kanas in enumerate(SYLLABARY):
        for row, kana in enumerate(kanas):
            x, y = column * _COLUMN, top + row * _ROW
            if kana in chart.unsaid:
                felt.lay([TileGroup(kana)], x, y, _TILE)
            elif kana in chart.speaker_only:
                felt.lay([TileGroup(kana, "missing")], x, y, _TILE)
            elif kana != " ":
                felt.label(kana, x + _GAP, y + _GAP, _TEXT + 2, _FADED)
    x, y = 0, top + len(SYLLABARY[0]) * _ROW + _GAP
    samples = (TileGroup(" "), TileGroup(" ", "missing"))
    for sample, caption in zip(samples, chart.captions, strict=True):
        felt.lay([sample], x, y, _KEY_TILE)
        felt.label(caption, x + _KEY_TILE + _GAP, y, _KEY_TEXT)
        x += 2 * _KEY_TILE + _GAP + _width(caption, _KEY_TEXT)


def _draw_hand(felt: Felt, hand: str, left: int, top: int) -> None:
    for index, kana in enumerate(hand):
        row, column = divmod(index, _CARDS_IN_A_ROW)
        x, y = left + column * (_CARD + _GAP), top + row * (_CARD * 3 // 2 + _GAP)
        felt.card(kana, VALUE[kana], x, y, _CARD)


def draw(seats: tuple[SeatRow, ...], chart: Chart, caption: str, hand: str) -> bytes:
    felt = Felt()
    for index, seat in enumerate(seats):
        _draw_seat(felt, seat, index * _SEAT_HEIGHT)
    felt.rule(felt.bottom + _GAP)
    top = felt.bottom + _GAP + 2
    left = WIDTH - _CARDS_IN_A_ROW * (_CARD + _GAP) + _GAP
    felt.label(caption, left, top, _TEXT, GOLD)
    _draw_hand(felt, hand, left, felt.bottom + _GAP)
    _draw_chart(felt, chart, top)
    return felt.png()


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


def _chart(view: View, scene: Scene) -> Chart:
    captions = scene.text("chart.unsaid"), scene.text("chart.speaker_only")
    return Chart(*inference.targets(view), captions)


def hand_fields(view: View, scene: Scene) -> tuple[Field, ...]:
    """The hand, and then the chart."""
    heading = scene.text("table.hand", points=cards.points(view.hand))
    fields = [Field(heading, valued_cards(view.hand))]
    # Other questions need the room.
    if view.phase == "speak":
        chart = _chart(view, scene)
        groups = zip(chart.captions, (chart.unsaid, chart.speaker_only), strict=True)
        fields += [Field(caption, kanas) for caption, kanas in groups if kanas]
    return tuple(fields)


def _note(view: View, scene: Scene, seat: int) -> str:
    notes = [scene.text("chart.dealer")] * (seat == view.dealer) + ["CPU"] * scene.is_stood_in(seat)
    return "".join(f" ({note})" for note in notes)


def _seat_row(view: View, scene: Scene, seat: int) -> SeatRow:
    return SeatRow(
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
    return Picture(_alt_text(view, scene), draw, arguments)
