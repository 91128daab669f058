"""A player's own grouping of their tiles into words."""

from engine.game import Refusal, sealed
from engine.mahjong.actions import Arrange
from engine.mahjong.facts import Arranged
from engine.mahjong.layout import words_to_show
from engine.mahjong.model import Arrangement, Word, WordNote
from engine.mahjong.table import Table
from engine.mahjong.tiles import HAND_SIZE, is_spellable

MAX_TYPED = 200
_MOST_UNDONE = 8


def set_layout(
    table: Table, seat: int, layout: tuple[Word, ...], notes: tuple[WordNote, ...] = ()
) -> None:
    hand = table.state.hands[seat]
    if (layout, notes) != (hand.layout, hand.notes):
        table.change_hand(seat, layout=layout, notes=notes, typed="")
        shown = words_to_show(table.state.hands[seat], table.state.seats[seat].open_words)
        table.tell(sealed(Arranged(seat, shown)))


def layout_fault(words: tuple[Word, ...]) -> Refusal | None:
    if len(words) > HAND_SIZE:
        return Refusal("too_many_words", {"limit": HAND_SIZE})
    for word in words:
        if len(word.reading) > HAND_SIZE or len(word.spelling) > MAX_TYPED:
            shown = word.spelling[:MAX_TYPED]
            return Refusal("word_rejected", {"word": shown, "reason": "too_long"})
        if not is_spellable(word.reading):
            return Refusal("word_rejected", {"word": word.spelling, "reason": "unreadable"})
    return None


def arrange(table: Table, seat: int, action: Arrange) -> Refusal | None:
    if len(action.typed) > MAX_TYPED:
        return Refusal("text_too_long", {"limit": MAX_TYPED})
    if fault := layout_fault(action.words):
        return fault
    hand = table.state.hands[seat]
    if action.words != hand.layout:
        earlier = (*hand.earlier, Arrangement(hand.layout, hand.notes))
        table.change_hand(seat, earlier=earlier[-_MOST_UNDONE:])
    by_reading = {note.reading: note for note in action.notes}
    notes = tuple(by_reading[w.reading] for w in action.words if w.reading in by_reading)
    set_layout(table, seat, action.words, notes)
    table.change_hand(seat, typed=action.typed)
    return None


def undo(table: Table, seat: int) -> Refusal | None:
    earlier = table.state.hands[seat].earlier
    if not earlier:
        return Refusal("nothing_to_undo")
    set_layout(table, seat, earlier[-1].layout, earlier[-1].notes)
    table.change_hand(seat, earlier=earlier[:-1])
    return None
