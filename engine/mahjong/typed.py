"""From a line that a player typed to words that the rules take. The rules never call this."""

import re
from collections.abc import Mapping, Sequence

from engine.mahjong.layout import pick_readings
from engine.mahjong.model import Word
from engine.mahjong.tiles import HAND_SIZE
from engine.mahjong.view import View
from engine.words.cleaning import clean
from engine.words.referee import Referee
from engine.words.senses import is_katakana
from engine.words.verdict import Verdict

_SEPARATORS = re.compile(r"[\s、，,､／/]+")
_DOTS = re.compile("[・･·]+")


def split_words(text: str) -> list[str]:
    """The words of a line, without the pieces that are only emoji or punctuation."""
    return [piece for piece in _SEPARATORS.split(text) if clean(piece)[0]]


def split_at_dots(referee: Referee, text: str) -> list[str]:
    """Like `split_words`, and at ・ too, unless it stands inside a known name."""
    pieces = []
    for piece in split_words(text):
        parts = split_words(_DOTS.sub(" ", piece))
        is_whole = len(parts) == 1 or (
            all(is_katakana(part) for part in parts) and referee.judge(piece).decision == "accept"
        )
        pieces += [piece] if is_whole else parts
    return pieces


def tiles_in_reach(view: View) -> str:
    """The hand and its open words, and the discard while one is on offer."""
    offered = view.tile if view.phase == "window" and view.turn != view.seat else ""
    return view.hand.tiles + offered + "".join(word.tiles for word in view.me.open_words)


def read_words(
    referee: Referee, text: str, tiles: str, server_words: Mapping[str, bool] | None = None
) -> tuple[Verdict, ...]:
    """Judge each word of a line, in any script, under the reading that the tiles fit best."""
    # More words than tiles can never be a hand, and reading them would hold up other tables.
    pieces = split_at_dots(referee, text)[:HAND_SIZE]
    readings = pick_readings([referee.readings(piece) or ("",) for piece in pieces], tiles)
    return tuple(
        referee.judge(piece, game="mahjong", server_words=server_words, reading=reading or None)
        for piece, reading in zip(pieces, readings, strict=True)
    )


def as_layout(verdicts: Sequence[Verdict]) -> tuple[Word, ...]:
    """The words to arrange. Any that can be read will do, whatever the referee makes of it."""
    return tuple(Word(verdict.spelling, verdict.reading) for verdict in verdicts)
