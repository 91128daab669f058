"""A player's words, and the actions that change them."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from bot.refusals import RefusedError
from bot.tables.presenter import Words
from cogs.mahjong.steps import MOST_KANA_LAID, layable
from engine.mahjong.actions import Arrange
from engine.mahjong.layout import lay_out
from engine.mahjong.model import Word, WordNote
from engine.mahjong.rules import MAX_TYPED
from engine.mahjong.tiles import MIN_WORD, tiles_of, word_key
from engine.mahjong.typed import read_words, tiles_in_reach
from engine.mahjong.view import View
from engine.words.verdict import Verdict

_SPARE_TILES = 2
"""A line that leaves no more tiles than this unspelt is a whole hand."""


@dataclass(frozen=True)
class WordList:
    view: View
    words: Words

    def read(self, typed: str) -> tuple[Verdict, ...]:
        if len(typed) > MAX_TYPED:
            raise RefusedError("text_too_long", most=MAX_TYPED)
        return read_words(self.words.referee, typed, tiles_in_reach(self.view), self.words.rulings)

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
        layout = self.view.hand.layout
        if on_last_word and layout:
            kept, tiles = layout[:-1], tiles_of(layout[-1].reading) + kana
        else:
            kept, tiles = self.finished, kana
        verdict = self.words.referee.judge(tiles, game="mahjong", server_words=self.words.rulings)
        # Tiles have no small kana, so the referee may hear きやく as きゃく.
        reading = verdict.reading if tiles_of(verdict.reading) == tiles else tiles
        note = replace(WordNote.of(verdict), reading=reading)
        return self._arranged((*kept, Word(reading, reading)), note)

    def without(self, reading: str) -> Arrange:
        layout = list(self.view.hand.layout)
        # Of two equal words, the later is the one with gaps.
        if places := [place for place, word in enumerate(layout) if word.reading == reading]:
            del layout[places[-1]]
        return self._arranged(tuple(layout))

    def tidied(self) -> Arrange:
        return self._arranged(self.finished)

    @property
    def finished(self) -> tuple[Word, ...]:
        """The words, less a last one that was given up after a single tile."""
        layout = self.view.hand.layout
        return layout[:-1] if layout and len(layout[-1].reading) < MIN_WORD else layout

    def _arranged(self, layout: tuple[Word, ...], *notes: WordNote) -> Arrange:
        if sum(len(word.reading) for word in layout) > MOST_KANA_LAID:
            raise RefusedError("no_room_for_words")
        return Arrange(layout, notes=(*self.view.hand.notes, *notes))
