"""How a match moves on: turns, the end phase and the pause between games."""

from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from engine.game import Event, Refusal, Step, private, public, with_entry
from engine.majoris.areas import flip_older
from engine.majoris.board import CAT, MATERIALS, SKULL, Area, Marker, Tile
from engine.majoris.deal import deal, in_order
from engine.majoris.facts import (
    Buried,
    Drew,
    EndPhaseBegan,
    Fact,
    Passed,
    PickedUp,
    Placed,
    Played,
    Scrapped,
    Shift,
    SkullPlayed,
)
from engine.majoris.legal import broken_rule, can_move
from engine.majoris.model import (
    HAND_SIZE,
    SOLO_TURNS,
    Action,
    Hand,
    Move,
    Place,
    PlaySkull,
    Ready,
    State,
    Table,
    without,
)
from engine.majoris.scoring import areas_on, final_result, score_game


class Change(Struct, frozen=True):
    """Areas that become other areas.

    None before is a new area, and none after is one broken up. Several before is a merge, and
    several after is a split.
    """

    before: tuple[Area, ...]
    after: tuple[Area, ...]

    def summary(self) -> Shift:
        return Shift(
            (*self.before, *self.after)[0].material,
            _points(self.before),
            _points(self.after),
            _owners(self.before),
            _owners(self.after),
        )


def _points(areas: tuple[Area, ...]) -> tuple[int, ...]:
    return tuple(area.points for area in areas)


def _owners(areas: tuple[Area, ...]) -> tuple[int, ...]:
    return tuple(sorted({area.owner for area in areas if area.owner is not None}))


def changes_between(before: tuple[Area, ...], after: tuple[Area, ...]) -> tuple[Change, ...]:
    changes = [Change((area,), ()) for area in before if area not in after]
    for area in after:
        if area in before:
            continue
        cells = set(area.cells)
        linked = [c for c in changes if any(cells.intersection(old.cells) for old in c.before)]
        changes = [change for change in changes if change not in linked]
        olds = tuple(old for change in linked for old in change.before)
        changes.append(Change(olds, (*(new for change in linked for new in change.after), area)))
    return tuple(changes)


MARKERS = 3
RECENT_MOVES = 4

Events = list[Event[Fact]]


def apply(state: State, seat: int, action: Action) -> Step[State, Fact] | Refusal:
    table = state.table
    if table.phase == "over":
        return Refusal("match_over")
    if isinstance(action, Ready):
        return _stop_waiting_for(state, seat) if seat in table.reading else Refusal("not_waiting")
    if table.phase == "scored":
        return Refusal("between_games")
    if seat != table.turn:
        return Refusal("not_your_turn")
    return broken_rule(table, state.hands[seat], action) or _take_turn(state, action)


def hand_over(state: State, seat: int, *, human: bool) -> Step[State, Fact]:
    state = replace(state, humans=with_entry(state.humans, seat, human))
    if not human and seat in state.table.reading:
        return _stop_waiting_for(state, seat)
    return Step(state)


def play(table: Table, hand: Hand, move: Move) -> tuple[Table, Hand, Played]:
    """What a legal move does to the table and to the mover's hand, before any tile is drawn."""
    seat, board, markers, removed = table.turn, table.board, table.markers, table.removed
    left, known = table.markers_left, table.exposed[seat]
    discard = cell = None
    spent: Tile
    if isinstance(move, Place):
        spent = tile = move.tile
        cell, discard = move.cell, move.discard
    elif isinstance(move, PlaySkull):
        spent, tile, cell = SKULL, cast(Tile, board.at(move.target)), move.destination
        board = board.with_tile(move.target, SKULL)
        if cell is None:
            removed = (*removed, CAT)
    else:
        spent = tile = move.tile
        removed, known = (*removed, tile), hand

    marked = False
    flipped: tuple[Marker, ...] = ()
    if cell is not None:
        board = board.with_tile(cell, tile)
        if table.phase == "end" and tile in MATERIALS:
            if marked := left[seat] > 0:
                markers = (*markers, Marker(seat, cell))
                left = with_entry(left, seat, left[seat] - 1)
            markers = flip_older(board, markers, cell)
            flipped = tuple(b for a, b in zip(table.markers, markers, strict=False) if a != b)

    shown = discard if table.phase == "end" else None
    fact: Played
    if isinstance(move, Place):
        fact = Placed(seat, tile, move.cell, marked, flipped, shown)
    elif isinstance(move, PlaySkull):
        fact = SkullPlayed(seat, move.target, tile, cell, marked, flipped)
    else:
        fact = Scrapped(seat, tile, hand)

    exposed = table.exposed
    if known:
        # A face-down discard could be any of the known tiles, so none is known after it.
        known = without(without(known, spent), shown) if shown == discard else ()
        exposed = with_entry(exposed, seat, known)
    after = replace(
        table,
        board=board,
        markers=markers,
        markers_left=left,
        removed=removed,
        exposed=exposed,
        moves=table.moves + 1,
        recent=(*table.recent[1 - RECENT_MOVES :], fact),
    )
    return after, without(without(hand, spent), discard), fact


def _take_turn(state: State, move: Move) -> Step[State, Fact]:
    seat = state.table.turn
    table, hand, fact = play(state.table, state.hands[seat], move)
    discard = move.discard if isinstance(move, Place) else None
    if any(state.humans) and not isinstance(fact, Scrapped):
        # Only people read this, and working it out would halve the speed of simulations.
        changes = changes_between(areas_on(state.table), areas_on(table))
        fact = replace(fact, shifts=tuple(change.summary() for change in changes))
    events: Events = [public(fact)]
    deck = state.deck
    if table.phase == "end":
        table, hands = _end_turn(table, with_entry(state.hands, seat, hand), discard, events)
    else:
        buried_by = table.buried_by
        if discard:
            events.append(private(seat, Buried(seat, discard, came_back=len(deck) == 1)))
            deck, buried_by = (*deck, discard), (*buried_by, seat)
        drawn, deck = deck[: HAND_SIZE - len(hand)], deck[HAND_SIZE - len(hand) :]
        hands = with_entry(state.hands, seat, in_order(hand + drawn))
        events.append(private(seat, Drew(seat, drawn, hands[seat])))
        if len(buried_by) > len(deck):
            buried_by = buried_by[len(buried_by) - len(deck) :]
        table = replace(table, turn=(seat + 1) % len(hands), buried_by=buried_by)
        if not deck:
            table = _begin_end_phase(table, events)

    if table.phase == "end":
        while not (movable := can_move(table, hands[table.turn])) and (
            table.waiting or any(can_move(table, other) for other in hands)
        ):
            if hands[table.turn]:
                events.append(public(Passed(table.turn)))
            table, hands = _end_turn(table, hands, None, events)
        finished = not movable
    else:
        finished = table.moves == SOLO_TURNS and table.rules.solo
    state = State(table, hands, deck, state.humans, state.seed, state.prompt_id + 1)
    return _finish_game(state, events) if finished else Step(state, tuple(events))


def end_phase_markers(end_order: tuple[int, ...]) -> tuple[int, ...]:
    """How many markers each seat takes, by seat: the last in order has one fewer."""
    return tuple(MARKERS - (seat == end_order[-1]) for seat in range(len(end_order)))


def _begin_end_phase(table: Table, events: Events) -> Table:
    markers = end_phase_markers(table.end_order)
    events.append(public(EndPhaseBegan(table.end_order, markers)))
    return replace(table, phase="end", markers_left=markers)


def _end_turn(
    table: Table, hands: tuple[Hand, ...], discard: Tile | None, events: Events
) -> tuple[Table, tuple[Hand, ...]]:
    """In the end phase: pick up the waiting tile, and leave `discard` for the next player."""
    seat, exposed = table.turn, table.exposed
    if tile := table.waiting:
        hands = with_entry(hands, seat, in_order((*hands[seat], tile)))
        exposed = with_entry(exposed, seat, in_order((*exposed[seat], tile)))
        events.append(public(PickedUp(seat, tile)))
    return replace(table, turn=(seat + 1) % len(hands), waiting=discard, exposed=exposed), hands


def _finish_game(state: State, events: Events) -> Step[State, Fact]:
    result = score_game(state.table, state.hands)
    events.append(public(result))
    table = replace(state.table, result=result, standings=result.standings)
    if table.game == table.rules.games:
        events.append(public(final_result(table.rules, table.standings)))
        return Step(replace(state, table=replace(table, phase="over")), tuple(events))
    readers = tuple(seat for seat, human in enumerate(state.humans) if human)
    step = _wait_for(replace(state, table=replace(table, phase="scored")), readers)
    return Step(step.state, (*events, *step.events))


def _stop_waiting_for(state: State, seat: int) -> Step[State, Fact]:
    return _wait_for(state, tuple(other for other in state.table.reading if other != seat))


def _wait_for(state: State, readers: tuple[int, ...]) -> Step[State, Fact]:
    """Hold the next game until these players have read the scores."""
    table = state.table
    if readers:
        return Step(replace(state, table=replace(table, reading=readers)))
    return deal(
        table.rules,
        table.standings,
        state.humans,
        state.seed,
        first=(table.first + 1) % table.rules.seats,
        prompt_id=state.prompt_id + 1,
    )
