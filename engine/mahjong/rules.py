"""Applying one player's action."""

from msgspec.structs import replace

from engine.game import Refusal, Step, private, public, sealed
from engine.mahjong import claims
from engine.mahjong.actions import (
    Action,
    Argue,
    Arrange,
    Call,
    CountIt,
    Discard,
    Next,
    Pass,
    ProveTenpai,
    Reserve,
    Riichi,
    SetWantedOnly,
    UndoArrange,
    Vote,
    Win,
)
from engine.mahjong.checks import preview
from engine.mahjong.facts import Arranged, BackedOut, Discarded, Fact
from engine.mahjong.layout import words_to_show
from engine.mahjong.match import deal_when_read, end_in_draw
from engine.mahjong.model import SEATS, STRIKES, Arrangement, Orders, State, Word, WordNote
from engine.mahjong.table import Table
from engine.mahjong.tiles import HAND_SIZE, is_spellable
from engine.mahjong.view import question, view_of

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


def apply_action(state: State, seat: int, action: Action) -> Step[State, Fact] | Refusal:
    if state.phase == "over":
        return Refusal("match_over")
    table = Table(state)
    if state.ballot and isinstance(action, Vote | Pass | Argue | CountIt):
        return claims.act(table, state.ballot, seat, action) or table.step()
    if not 0 <= seat < SEATS:
        return Refusal("not_now")
    return _act(table, seat, action) or table.step()


def _act(table: Table, seat: int, action: Action) -> Refusal | None:
    asked = question(table.state, seat)
    in_window = asked in ("claim", "typing")
    match action:
        case Discard() if asked == "turn":
            return _discard(table, seat, action)
        case Pass() if in_window:
            _pass(table, seat, action.orders)
        case Pass() if asked == "tenpai":
            end_in_draw(table)
        case Reserve("call" | "ron") if in_window:
            return _reserve(table, seat, action)
        case Reserve("tsumo" | "riichi") if asked == "turn":
            return _reserve(table, seat, action)
        case Win() | Call() | Riichi() | ProveTenpai():
            return _declare(table, seat, action)
        case Next() if asked == "next":
            deal_when_read(table, seat)
        case Arrange() if table.state.phase != "result":
            return arrange(table, seat, action)
        case UndoArrange() if table.state.phase != "result":
            return undo(table, seat)
        case SetWantedOnly():
            _set_wanted_only(table, seat, action.on)
        case _:
            return Refusal("not_now")
    return None


def _take_orders(table: Table, seat: int, orders: Orders | None) -> None:
    """Replace a CPU's standing claims. A move without orders, such as a default, leaves none."""
    if table.state.seats[seat].human:
        return
    plans = orders.plans if orders else ()
    if plans != table.state.hands[seat].plans:
        table.change_hand(seat, plans=plans)
    if orders and not layout_fault(orders.layout):
        set_layout(table, seat, orders.layout)


def _discard(table: Table, seat: int, action: Discard) -> Refusal | None:
    state, tile = table.state, action.tile
    hand = state.hands[seat]
    if len(tile) != 1 or tile not in hand.tiles:
        return Refusal("tile_not_held", {"tile": tile})
    if state.seats[seat].riichi and tile != hand.drawn:
        return Refusal("hand_locked", {"tile": hand.drawn})
    if tile == state.tile:
        return Refusal("called_kana", {"tile": tile})
    _take_orders(table, seat, action.orders)
    _put_down(table, seat, tile, riichi=False)
    return None


def _put_down(table: Table, seat: int, tile: str, *, riichi: bool) -> None:
    state = table.state
    discards = state.seats[seat].discards + tile
    tiles = state.hands[seat].tiles.replace(tile, "", 1)
    table.change_hand(seat, tiles=tiles, drawn="", is_declaring=False, was_unanswered=False)
    table.change_seat(seat, discards=discards, ippatsu=riichi, win_paused=False)
    table.tell(public(Discarded(seat, tile, len(state.wall), riichi)))
    claims.open_window(table, tile)


def _declare(table: Table, seat: int, action: Win | Call | Riichi | ProveTenpai) -> Refusal | None:
    checked = preview(view_of(table.state, seat), action)
    if isinstance(checked, Refusal):
        return checked
    claim = checked.claim
    if isinstance(action, Riichi):
        _take_orders(table, seat, action.orders)
        words = tuple(Word(word.spelling, word.reading) for word in claim.words)
        notes = tuple(map(WordNote.of, action.declaration.words))
        set_layout(table, seat, words, notes)
        table.change_hand(seat, registered=replace(action.declaration, appeal=""))
        table.change_seat(seat, riichi=True)
        _put_down(table, seat, checked.discard, riichi=True)
    elif table.state.phase == "window":
        table.change_hand(seat, standing="answered", claim=claim)
        claims.close_window_if_answered(table)
    else:
        claims.hear(table, claim)
    return None


def _reserve(table: Table, seat: int, action: Reserve) -> Refusal | None:
    view = view_of(table.state, seat)
    bars = {"call": view.call_bar, "riichi": view.riichi_bar}
    if bar := bars.get(action.purpose, view.win_bar):
        return Refusal(bar)
    if view.asked == "turn":
        table.change_hand(seat, is_declaring=True)
    else:
        table.change_hand(seat, standing=action.purpose)
    return None


def _pass(table: Table, seat: int, orders: Orders | None) -> None:
    hand = table.state.hands[seat]
    if hand.standing in ("call", "ron"):
        table.change_hand(seat, backouts=hand.backouts + 1)
        table.tell(private(seat, BackedOut(seat, hand.backouts + 1 >= STRIKES)))
    _take_orders(table, seat, orders)
    table.change_hand(seat, standing="answered")
    claims.close_window_if_answered(table)


def _set_wanted_only(table: Table, seat: int, on: bool) -> None:
    table.change_hand(seat, wanted_only=on)
    state = table.state
    if (
        on
        and state.hands[seat].standing == "asked"
        and claims.first_standing(state, seat) == "idle"
    ):
        _pass(table, seat, None)


def hand_over(state: State, seat: int, *, human: bool) -> Step[State, Fact]:
    if state.seats[seat].human == human:
        return Step(state)
    table = Table(state)
    table.change_seat(seat, human=human)
    table.change_hand(seat, plans=None)
    if state.phase == "window" and seat != state.turn:
        # Whoever now has the seat answers for it; a reservation left behind is no back-out.
        standing = state.hands[seat].standing
        if standing == "idle" or (standing != "answered" and not human):
            table.change_hand(seat, standing=claims.first_standing(table.state, seat))
        claims.close_window_if_answered(table)
    elif state.ballot:
        claims.close_ballot_if_certain(table, state.ballot)
    elif state.phase == "result" and not human:
        deal_when_read(table, seat)
    return table.step()
