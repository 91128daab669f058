"""What a hand is worth after each discard, one draw ahead, and what a discard risks."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from math import fsum, prod, sqrt
from typing import NamedTuple

from engine.mahjong.cpu.lexicon import lexicon
from engine.mahjong.cpu.sketches import Sketch
from engine.mahjong.tiles import KINDS
from engine.mahjong.view import View

_ARRIVAL = 0.07
"""Roughly the chance that one unseen tile reaches a given player before the hand ends."""
_SURE = 0.8
_RIICHI_RISK = 0.06
_OPEN_WORD_RISK = 0.015
_REPEATED_DISCARD = 0.2
"""There is no furiten, but nobody waits long on a tile that they have let go by."""
_USUAL_POINTS = 4


class Step(NamedTuple):
    """What the hand would be worth once some tile has come, and the sketch that makes it so."""

    value: float
    sketch: Sketch


Outlook = dict[str, Step]
"""The best step for each useful kind of tile."""


def win_value(view: View, points: float) -> float:
    """Any win also stops three others, and in a single hand it is all that counts."""
    return 1 + (0.15 if view.rules.rounds else 0.01) * points


def outlooks(
    view: View, sketches: Iterable[Sketch], live: Mapping[str, int], chain_liking: float
) -> dict[str, Outlook]:
    """The outlook after each discard that some sketch can spare, and under "" with none."""
    chance = cache(lambda kinds: min(_SURE, _ARRIVAL * sum(live[kind] for kind in kinds)))
    found: defaultdict[str, Outlook] = defaultdict(dict)
    share = 0.5 if view.me.open_words else 1
    for sketch in sketches:
        needs = [kinds for piece in sketch.pieces for kinds in piece.needs]
        value = win_value(view, share * sketch.points) * prod(map(chance, needs))
        if sketch.is_chain:
            value *= chain_liking
        for discard in sketch.spare if view.asked == "turn" else ("",):
            outlook = found[discard]
            for kinds in needs:
                after = value / chance(kinds)
                for kind in kinds:
                    if kind not in outlook or outlook[kind].value < after:
                        outlook[kind] = Step(after, sketch)
    return found


def worth(outlook: Outlook, live: Mapping[str, int]) -> float:
    # Unlike sum, fsum rounds the same way in every version of Python.
    return _ARRIVAL * fsum(live[kind] * step.value for kind, step in outlook.items())


@cache
def _commonness() -> dict[str, float]:
    """How often each kind occurs in words, where the average kind has 1."""
    text = "".join(entry.tiles for entry in lexicon().entries)
    return {kind: len(KINDS) * text.count(kind) / len(text) for kind in KINDS}


def risk(view: View, tile: str) -> float:
    """The value that discarding a tile can be expected to lose, from what the others show."""
    recent = "".join(seat.discards[-1:] for seat in view.seats)
    danger = 0.0
    for index, seat in enumerate(view.seats):
        if index != view.seat:
            threat = _RIICHI_RISK if seat.riichi else _OPEN_WORD_RISK * len(seat.open_words)
            danger += threat * (_REPEATED_DISCARD if tile in seat.discards + recent else 1)
    return danger * sqrt(_commonness()[tile]) * (win_value(view, _USUAL_POINTS) - 0.8)
