"""A finished match, step by step with every hand shown, from its stored facts alone."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.majoris.board import SKULL, Area, Board, Marker, Tile
from engine.majoris.deal import in_order
from engine.majoris.facts import (
    Buried,
    Drew,
    Fact,
    GameScored,
    GameStarted,
    PickedUp,
    Placed,
    Scrapped,
    SkullPlayed,
)
from engine.majoris.model import Hand, without


class Frame(Struct, frozen=True):
    """A deal, a move or a game's scoring, and the table after it."""

    facts: tuple[Fact, ...] = ()
    game: int = 1
    board: Board = Board()
    markers: tuple[Marker, ...] = ()
    hands: tuple[Hand, ...] = ()
    areas: tuple[Area, ...] = ()
    """The areas as they were scored. Empty until then."""
    points: tuple[int, ...] = ()
    """Each seat's total from the games scored so far."""


def frames(facts: Sequence[Fact]) -> list[Frame]:
    steps: list[Frame] = []
    frame = Frame()
    for fact in facts:
        opens = isinstance(fact, GameStarted | Placed | SkullPlayed | Scrapped | GameScored)
        if opens and frame.facts:
            steps.append(frame)
        frame = replace(_after(frame, fact), facts=(fact,) if opens else (*frame.facts, fact))
    return [*steps, frame] if frame.facts else steps


def _after(frame: Frame, fact: Fact) -> Frame:
    match fact:
        case GameStarted(game=game, seats=seats, board=board):
            points = frame.points or (0,) * seats
            return Frame(game=game, board=board, hands=((),) * seats, points=points)
        case Drew():
            return _holding(frame, fact.seat, fact.hand)
        case PickedUp():
            return _holding(frame, fact.seat, in_order((*frame.hands[fact.seat], fact.tile)))
        case Buried() | Scrapped():
            return _spending(frame, fact.seat, fact.tile)
        case Placed() | SkullPlayed():
            return _after_move(frame, fact)
        case GameScored():
            points = tuple(standing.points for standing in fact.standings)
            return replace(frame, areas=fact.areas, points=points)
    return frame


def _holding(frame: Frame, seat: int, hand: Hand) -> Frame:
    return replace(frame, hands=(*frame.hands[:seat], hand, *frame.hands[seat + 1 :]))


def _spending(frame: Frame, seat: int, tile: Tile, discard: Tile | None = None) -> Frame:
    return _holding(frame, seat, without(without(frame.hands[seat], tile), discard))


def _after_move(frame: Frame, move: Placed | SkullPlayed) -> Frame:
    board = frame.board
    if isinstance(move, SkullPlayed):
        board, cell = board.with_tile(move.target, SKULL), move.destination
        frame = _spending(frame, move.seat, SKULL)
    else:
        cell = move.cell
        frame = _spending(frame, move.seat, move.tile, move.discard)
    flipped = {marker.cell: marker for marker in move.flipped}
    markers = tuple(flipped.get(marker.cell, marker) for marker in frame.markers)
    if cell is not None:
        board = board.with_tile(cell, move.tile)
        markers += (Marker(move.seat, cell),) if move.marked else ()
    return replace(frame, board=board, markers=markers)
