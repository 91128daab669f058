"""The referee: whether a typed word may be played, and how it is read."""

import re
from collections.abc import Mapping

from engine.kana import LONG, enlarge, first_kana, sound_key, to_hiragana
from engine.words.cache import Progress, find_index, open_index
from engine.words.cleaning import as_hiragana, clean
from engine.words.index import Index
from engine.words.lexicon import Lexicon, is_hiragana
from engine.words.senses import ALL_SENSES, MOST_KANA, GameName, Grade, Reading, Sense, ruling
from engine.words.verdict import Verdict

_LONGEST_TEXT = 2000
_LONGEST_WORD = 40
_ADDED = Sense("server", Grade.FAMILIAR)
_RULINGS = {game: {sense: ruling(sense, game) for sense in ALL_SENSES} for game in MOST_KANA}
_is_katakana = re.compile("[ァ-ヴー]+").fullmatch


class Referee:
    def __init__(self, index: Index) -> None:
        self._lexicon = Lexicon(index)

    def judge(
        self,
        text: str,
        *,
        game: GameName = "tanen",
        after: str | None = None,
        server_words: Mapping[str, bool] | None = None,
        reading: str | None = None,
    ) -> Verdict:
        """Give any text a verdict."""
        if len(text) > _LONGEST_TEXT:
            return Verdict("reject", "too_long")
        word, _ = clean(text)
        if len(word) > _LONGEST_WORD:
            return Verdict("reject", "too_long")
        found = self._read(word, game)
        if reading is not None:
            found = [each for each in found if each.kana == reading]
        if not found:
            return Verdict("reject", "unreadable", word)
        start = first_kana(to_hiragana(after)) if after else None
        found = [each for each in found if first_kana(each.kana) == start] or found
        kana, sense, _ = found[0]
        listed = server_words.get(sound_key(kana)) if server_words else None
        sense = _ADDED if listed else sense
        decision, reason = _RULINGS[game][sense]
        if fault := _fault(kana, game, start) or ("banned" if listed is False else None):
            decision, reason = "reject", fault
        familiar = decision == "accept" and sense.grade == Grade.FAMILIAR
        return Verdict(decision, reason, word, kana, sense.word_class, familiar)

    def readings(self, text: str) -> tuple[str, ...]:
        """Every plausible reading in hiragana, best first. There is none for unreadable text."""
        word, _ = clean(text[:_LONGEST_TEXT])
        return tuple(each.kana for each in self._read(word[:_LONGEST_WORD], "tanen"))

    def _read(self, word: str, game: GameName) -> list[Reading]:
        kana = as_hiragana(word)
        if not is_hiragana(kana):
            return self._lexicon.readings(word) if word and word[0] != LONG else []
        key = sound_key(kana)
        sound = self._lexicon.sound(key)
        if game == "tanen":
            return [Reading(kana, sound.katakana if _is_katakana(word) else sound.hiragana)]
        if sound.mahjong.grade < Grade.KNOWN and (
            real := self._lexicon.with_small_kana(enlarge(key))
        ):
            sound = self._lexicon.sound(real)
        return [Reading(kana, sound.mahjong)]


def _fault(kana: str, game: GameName, start: str | None) -> str | None:
    """What is wrong with a reading, whatever it means."""
    if len(kana) < 2:
        return "too_short"
    if len(kana) > MOST_KANA[game]:
        return "too_long"
    if game == "tanen" and kana.rstrip(LONG)[-1] == "ん":
        return "ends_in_n"
    if start and first_kana(kana) != start:
        return "wrong_start"
    return None


_opened: list[Referee] = []


def open_referee(progress: Progress | None = None) -> Referee:
    """The process's referee. The first call on a machine builds the index."""
    if not _opened:
        _opened.append(Referee(open_index(progress)))
    return _opened[0]


def find_referee() -> Referee | None:
    """The process's referee, or None if the index would have to be built."""
    if not _opened and (index := find_index()):
        _opened.append(Referee(index))
    return _opened[0] if _opened else None
