"""A suggested split and discard, from the player's own view."""

from typing import Literal

from msgspec import Struct

from engine.game import Refusal
from engine.mahjong.actions import Call
from engine.mahjong.cards import is_listed
from engine.mahjong.checks import known_word, preview
from engine.mahjong.cpu.advice import advise, best_win
from engine.mahjong.cpu.levels import Skill
from engine.mahjong.cpu.sketches import Sketcher
from engine.mahjong.layout import wanted_by
from engine.mahjong.model import Word
from engine.mahjong.tiles import sort_tiles, without
from engine.mahjong.view import View
from engine.mahjong.yaku import score_hand

Reason = Literal["win", "call", "one_away", "build", "nothing"]

# Only the most familiar words, so that the player could have found them too.
_TUTOR = Skill(
    2000, 1, 1, 1, 1, chain_depth=3000, steps=2000, breadth=6, reluctance=2, sees_every_fit=True
)


class Hint(Struct, frozen=True):
    reason: Reason
    words: tuple[Word, ...] = ()
    """The split. For a call, the word to lay open comes first."""
    discard: str = ""
    wanted: str = ""
    """The tiles that the words still lack."""
    aim: str = ""
    """The key of the yaku that earns most."""
    points: int = 0
    """What the words would score, before riichi and the other additions."""


def _hint(view: View, reason: Reason, words: tuple[Word, ...], discard: str = "") -> Hint:
    readings = [word.reading for word in words] + [word.reading for word in view.me.open_words]
    score = score_hand(
        readings,
        is_open=reason == "call" or bool(view.me.open_words),
        themed=sum(is_listed(reading, view.deal.themes) for reading in readings),
    )
    aim, _ = max(score.yaku, key=lambda yaku: yaku[1], default=("", 0))
    taken = view.tile if reason in ("win", "call") else ""
    wanted = sort_tiles(wanted_by(words, without(view.hand.tiles, discard) + taken))
    return Hint(reason, words, discard, wanted, aim, score.points)


def suggest(view: View) -> Hint:
    if view.seat is None or view.result:
        return Hint("nothing")
    offered = view.tile if view.asked in ("claim", "typing") else ""
    sketcher = Sketcher(view, _TUTOR)
    if offered or view.asked == "turn":
        words = best_win(view, Sketcher(view, _TUTOR, offered) if offered else sketcher)
        if words:
            return _hint(view, "win", words)
    advice = advise(view, sketcher, _TUTOR)
    for call in advice.calls:
        word = call.words[0]
        if call.tile == offered and not isinstance(preview(view, Call(known_word(word))), Refusal):
            return _hint(view, "call", call.words)
    if not advice.words:
        return Hint("nothing", discard=advice.discard)
    return _hint(view, "one_away" if advice.wins else "build", advice.words, advice.discard)
