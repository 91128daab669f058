"""One seat's thinking about its hand, which a CPU acts on and a hint puts into words."""

from typing import NamedTuple

from engine.game import Refusal
from engine.mahjong.checks import check_win, listed_declaration
from engine.mahjong.cpu.levels import Skill
from engine.mahjong.cpu.prospects import Outlook, outlooks, risk, win_value, worth
from engine.mahjong.cpu.sketches import Sketcher, least_points
from engine.mahjong.model import Plan, Word
from engine.mahjong.view import View
from engine.mahjong.yaku import repeated_word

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
