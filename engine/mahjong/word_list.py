"""From what a player types or taps to their words. The rules never call this."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from engine.game import RefusedError
from engine.mahjong.actions import Arrange
from engine.mahjong.checks import with_open_words
from engine.mahjong.layout import lay_out, pick_readings
from engine.mahjong.model import Word, WordNote
from engine.mahjong.rules import MAX_TYPED
from engine.mahjong.tiles import COPIES, HAND_SIZE, MIN_WORD, is_spellable, tiles_of, word_key
from engine.mahjong.view import View
from engine.mahjong.yaku import chain_order
from engine.words.cleaning import clean
from engine.words.referee import Referee, Words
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
    readings = pick_readings(
        [referee.readings(piece, server_words) or ("",) for piece in pieces], tiles
    )
    return tuple(
        referee.judge(piece, game="mahjong", server_words=server_words, reading=reading or None)
        for piece, reading in zip(pieces, readings, strict=True)
    )


def as_layout(verdicts: Sequence[Verdict]) -> tuple[Word, ...]:
    """The words to arrange. Any that can be read will do, whatever the referee makes of it."""
    return tuple(Word(verdict.spelling, verdict.reading) for verdict in verdicts)


_SPARE_TILES = 2
"""A line that leaves no more tiles than this unspelt is a whole hand."""


MOST_KANA_LAID = 2 * HAND_SIZE
"""As many as a picture has room for."""


def layable(verdicts: Sequence[Verdict]) -> tuple[Word, ...]:
    """The words that tiles can spell, up to as many as a picture has room for."""
    words, room = [], MOST_KANA_LAID
    for verdict in verdicts:
        if is_spellable(verdict.reading) and len(verdict.reading) <= min(room, HAND_SIZE):
            words.append(Word(verdict.spelling, verdict.reading))
            room -= len(verdict.reading)
    return tuple(words)


@dataclass(frozen=True)
class WordList:
    view: View
    words: Words

    def read(self, typed: str) -> tuple[Verdict, ...]:
        if len(typed) > MAX_TYPED:
            raise RefusedError("text_too_long", most=MAX_TYPED)
        return read_words(self.words.referee, typed, tiles_in_reach(self.view), self.words.rulings)

    def to_declare(self, typed: str) -> tuple[Verdict, ...]:
        """With the open words, and in shiritori order if there is one."""
        words = with_open_words(self.view, self.read(typed))
        readings = [word.reading for word in words]
        order = chain_order(readings) if all(readings) else None
        return tuple(words[index] for index in order) if order else words

    def replaced_by(self, typed: str) -> Arrange:
        verdicts = self.read(typed)
        notes = tuple(map(WordNote.of, verdicts))
        return Arrange(layable(verdicts), typed, notes)

    def is_chat(self, verdicts: Sequence[Verdict]) -> bool:
        """Whether a line has nothing in it that these tiles come near to spelling."""
        return not any(map(self._comes_near, verdicts))

    def _comes_near(self, verdict: Verdict) -> bool:
        if len(verdict.reading) < MIN_WORD or not (word := layable((verdict,))):
            return False
        lacking = len(lay_out(word, tiles_in_reach(self.view)).missing)
        if verdict.decision == "accept":
            return lacking <= max(2, len(verdict.reading) // 2)
        return lacking <= (len(verdict.reading) > 2)

    def with_line(self, verdicts: Sequence[Verdict]) -> Arrange:
        """Add a typed line's words. A line that spells a whole hand takes the old words' place."""
        typed = layable(verdicts)
        is_whole = sum(len(w.reading) for w in typed) >= len(self.view.hand.tiles) - _SPARE_TILES
        layout = {word_key(w.reading): w for w in (() if is_whole else self.finished)}
        layout.update((word_key(word.reading), word) for word in typed)
        notes = (WordNote.of(verdict, may_be_chat=True) for verdict in verdicts)
        return self._arranged(tuple(layout.values()), *notes)

    def with_kana(self, kana: str, *, on_last_word: bool) -> Arrange:
        if kana not in COPIES:
            raise RefusedError("unknown_control")
        layout = self.view.hand.layout
        if on_last_word and layout:
            kept, tiles = layout[:-1], tiles_of(layout[-1].reading) + kana
        else:
            kept, tiles = self.finished, kana
        note = self._heard(tiles)
        return self._arranged((*kept, Word(note.reading, note.reading)), note)

    def _heard(self, tiles: str) -> WordNote:
        verdict = self.words.referee.judge(tiles, game="mahjong", server_words=self.words.rulings)
        # Tiles have no small kana, so the referee may hear きやく as きゃく.
        reading = verdict.reading if tiles_of(verdict.reading) == tiles else tiles
        return replace(WordNote.of(verdict), reading=reading)

    def laid_as(self, rows: Sequence[str]) -> Arrange:
        """A word that is there already keeps its spelling."""
        if not all(row and set(row) <= COPIES.keys() for row in rows):
            raise RefusedError("unknown_control")
        if sum(map(len, rows)) > MOST_KANA_LAID:
            raise RefusedError("no_room_for_words")
        words = {group.tiles: group.word for group in self.view.claiming_layout.groups}
        notes = {row: self._heard(row) for row in rows if row not in words}
        words |= {row: Word(note.reading, note.reading) for row, note in notes.items()}
        return self._arranged(tuple(words[row] for row in rows), *notes.values())

    def without(self, reading: str) -> Arrange:
        layout = list(self.view.hand.layout)
        # Of two equal words, the later is the one with gaps.
        if places := [place for place, word in enumerate(layout) if word.reading == reading]:
            del layout[places[-1]]
        return self._arranged(tuple(layout))

    @property
    def finished(self) -> tuple[Word, ...]:
        """The words, less a last one that was given up after a single tile."""
        layout = self.view.hand.layout
        return layout[:-1] if layout and len(layout[-1].reading) < MIN_WORD else layout

    def _arranged(self, layout: tuple[Word, ...], *notes: WordNote) -> Arrange:
        if sum(len(word.reading) for word in layout) > MOST_KANA_LAID:
            raise RefusedError("no_room_for_words")
        return Arrange(layout, notes=(*self.view.hand.notes, *notes))
