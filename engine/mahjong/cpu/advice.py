"""One seat's thinking about its hand, which a CPU acts on and a hint puts into words."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from math import fsum, prod, sqrt
from typing import NamedTuple

from engine.game import Refusal
from engine.mahjong.checks import check_win, listed_declaration
from engine.mahjong.cpu.levels import Skill
from engine.mahjong.cpu.lexicon import lexicon
from engine.mahjong.cpu.sketches import Sketch, Sketcher, least_points
from engine.mahjong.model import Plan, Word
from engine.mahjong.tiles import KINDS
from engine.mahjong.view import View
from engine.mahjong.yaku import repeated_word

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


_MOST_GAPS = 4
_EVERY_WAY = 200


class Advice(NamedTuple):
    discard: str
    """Empty out of turn."""
    words: tuple[Word, ...] = ()
    """The likeliest winning hand."""
    wins: tuple[Plan, ...] = ()
    calls: tuple[Plan, ...] = ()
    """Each has the word to lay open, and then the rest of the hand that it serves."""
    outs: int = 0
    """How many unseen tiles would win."""


def best_win(view: View, sketcher: Sketcher) -> tuple[Word, ...]:
    """The best winning words that the sketcher finds and the rules let stand, if any."""
    if view.seat is None or view.win_bar:
        return ()
    for sketch in sorted(sketcher.nearest(0, 0), key=lambda sketch: -sketch.points):
        words = sketcher.words(sketch)
        checked = check_win(view, view.seat, listed_declaration(view, words))
        if not isinstance(checked, Refusal):
            return words
    return ()


def _least_useful(view: View, sketcher: Sketcher) -> str:
    uses = "".join(entry.tiles for entry in sketcher.near_words)
    return min(view.legal_discards, key=lambda tile: uses.count(tile) / view.hand.tiles.count(tile))


def _calls(view: View, sketcher: Sketcher, outlook: Outlook, skill: Skill) -> list[Plan]:
    """The calls that leave a hand worth more than it is now."""
    now, is_open, calls = worth(outlook, sketcher.live), bool(view.me.open_words), []
    for tile, (value, sketch) in outlook.items():
        if sketch.gaps < 2 or sketch.is_chain or sketch.points < least_points(view, is_open=True):
            continue
        if not is_open:
            value *= win_value(view, sketch.points / 2) / win_value(view, sketch.points)
            value /= skill.reluctance
        words = sketcher.words(sketch, tile)
        for piece, word in zip(sketch.pieces, words, strict=True):
            if value > now and len(piece.needs) == 1 and tile in piece.needs[0]:
                calls.append(Plan(tile, "call", (word, *(w for w in words if w != word))))
                break
    return calls


def _waits(view: View, skill: Skill, discard: str) -> list[Plan]:
    """A win for each tile that completes the hand, the likeliest first.

    This search is not kept narrow, so that no win in the CPU's words goes by.
    """
    sketcher = Sketcher(view, skill._replace(breadth=_EVERY_WAY), discarded=discard)
    best: dict[str, tuple[Word, ...]] = {}
    for sketch in sorted(sketcher.nearest(1, 1), key=lambda sketch: -sketch.points):
        for tile in next(piece.needs[0] for piece in sketch.pieces if piece.needs):
            if tile not in best:
                words = sketcher.words(sketch, tile)
                if not repeated_word([word.reading for word in words]):
                    best[tile] = words
    likeliest = sorted(best, key=lambda tile: -sketcher.live[tile])
    return [Plan(tile, "ron", best[tile]) for tile in likeliest]


def _best_discard(view: View, sketcher: Sketcher, found: dict[str, Outlook], skill: Skill) -> str:
    values = {tile: worth(found.get(tile, {}), sketcher.live) for tile in view.legal_discards}
    if not any(values.values()):
        return _least_useful(view, sketcher)
    if skill.is_careful:
        values = {tile: value - risk(view, tile) for tile, value in values.items()}
    return max(values, key=values.__getitem__)


def advise(view: View, sketcher: Sketcher, skill: Skill) -> Advice:
    """What to discard, if it is this seat's turn, and what to claim afterwards."""
    live = sketcher.live
    sketches = [] if view.me.riichi else sketcher.nearest(1, _MOST_GAPS)
    found = outlooks(view, sketches, live, skill.chain_liking)
    discard = _best_discard(view, sketcher, found, skill) if view.asked == "turn" else ""
    outlook = found.get(discard, {})
    may_be_ready = view.me.riichi or (sketches and sketches[0].gaps == 1)
    if may_be_ready and (wins := _waits(view, skill, discard)):
        outs = sum(live[plan.tile] for plan in wins)
        return Advice(discard, wins[0].words, tuple(wins), outs=outs)
    if not outlook:
        return Advice(discard)
    tile = max(outlook, key=lambda kind: live[kind] * outlook[kind].value)
    words = sketcher.words(outlook[tile].sketch, tile)
    return Advice(discard, words, calls=tuple(_calls(view, sketcher, outlook, skill)))
