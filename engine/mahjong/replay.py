"""A finished match step by step, with every hand shown, from its stored facts alone."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.mahjong.facts import (
    Arranged,
    Called,
    ClaimLost,
    Dealt,
    Discarded,
    Drew,
    Fact,
    HandEnded,
    HandStarted,
)
from engine.mahjong.layout import concealed
from engine.mahjong.model import Deal, Laid, Word
from engine.mahjong.tiles import TILES, sort_tiles, without


class Player(Struct, frozen=True):
    points: int
    tiles: str = ""
    layout: tuple[Word, ...] = ()
    open_words: tuple[Laid, ...] = ()
    discards: str = ""
    riichi: bool = False


class Frame(Struct, frozen=True):
    """The facts of one step, and the table after it."""

    facts: tuple[Fact, ...]
    deal: Deal
    wall: int
    players: tuple[Player, ...]


def frames(facts: Sequence[Fact]) -> list[Frame]:
    """A frame for each deal, draw with its discard, call, lost vote and result."""
    replay: list[Frame] = []
    is_closed = False
    for fact in facts:
        if isinstance(fact, HandStarted):
            wall = len(TILES) - fact.deal.set_aside
            replay.append(Frame((fact,), fact.deal, wall, tuple(map(Player, fact.points))))
            continue
        frame = replay[-1]
        if is_closed and not isinstance(fact, Dealt):
            frame = replace(frame, facts=())
        else:
            replay.pop()
        replay.append(replace(_after(frame, fact), facts=(*frame.facts, fact)))
        is_closed = isinstance(fact, Dealt | Discarded | Called | ClaimLost)
    return replay


def _changed(frame: Frame, seat: int, **fields: Any) -> Frame:
    players = list(frame.players)
    players[seat] = replace(players[seat], **fields)
    return replace(frame, players=tuple(players))


def _taken_from_wall(frame: Frame, seat: int, tiles: str) -> Frame:
    frame = _changed(frame, seat, tiles=sort_tiles(frame.players[seat].tiles + tiles))
    return replace(frame, wall=frame.wall - len(tiles))


def _after(frame: Frame, fact: Fact) -> Frame:
    match fact:
        case Dealt():
            return _taken_from_wall(frame, fact.seat, fact.tiles)
        case Drew():
            return _taken_from_wall(frame, fact.seat, fact.tile)
        case Arranged():
            layout = concealed(fact.layout, frame.players[fact.seat].open_words)
            return _changed(frame, fact.seat, layout=layout)
        case Discarded():
            player = frame.players[fact.seat]
            return _changed(
                frame,
                fact.seat,
                tiles=without(player.tiles, fact.tile),
                discards=player.discards + fact.tile,
                riichi=player.riichi or fact.riichi,
            )
        case Called():
            player, discards = frame.players[fact.seat], frame.players[fact.discarder].discards
            return _changed(
                _changed(frame, fact.discarder, discards=discards[:-1]),
                fact.seat,
                tiles=without(player.tiles, without(fact.word.tiles, fact.tile)),
                layout=concealed(player.layout, (fact.word,)),
                open_words=(*player.open_words, fact.word),
            )
        case HandEnded():
            for seat, points in enumerate(fact.result.points):
                frame = _changed(frame, seat, points=points)
    return frame
