"""The referee: whether a typed word may be played, and how it is read."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from engine.kana import first_kana, sound_key, to_hiragana
from engine.words.cache import Progress, find_index, open_index
from engine.words.cleaning import as_hiragana, clean, split_gloss, with_look_alike_kana
from engine.words.deciding import RULINGS, ServerWords, best_of, listing, verdict_for, with_taught
from engine.words.hearing import (
    hear_loosely,
    hear_romaji,
    may_be_casual,
    may_lose_long_vowel,
    with_spoken_vowels,
)
from engine.words.index import Index, Sound
from engine.words.lexicon import Lexicon
from engine.words.romaji import is_latin, read_romaji
from engine.words.senses import (
    ALL_SENSES,
    UNKNOWN,
    GameName,
    Grade,
    Reading,
    Sense,
    is_hiragana,
    is_katakana,
    quick_sound_key,
    ruling,
    spelling_key,
)
from engine.words.verdict import Verdict

_LONGEST_TEXT = 2000
_LONGEST_WORD = 40
_MAHJONG = Sound._fields.index("mahjong")
_IN_DOUBT = {sense for sense in ALL_SENSES if ruling(sense, "tanen")[1] in ("doubtful", "unknown")}
_FAULTS_OF_A_READING = ("wrong_start", "ends_in_n", "too_long")
_MOST_GUESSES = 5
# Plain names, as looking up an enum's member is slow.
_KNOWN, _FAMILIAR = Grade.KNOWN, Grade.FAMILIAR
_is_plain_hiragana = re.compile("[ぁ-わを-ゖ][ぁ-わを-ゖー]{0,19}").fullmatch
_is_plain_katakana = re.compile("[ァ-ワヲ-ヶ][ァ-ワヲ-ヶー]{0,19}").fullmatch
# Such a text is its own spelling key. A final 笑 may be laughter.
_is_plain_kanji = re.compile("[ぁ-ゔ]{0,9}[一-鿿][ぁ-ゔ一-鿿々]{0,19}(?<!笑)").fullmatch
# Slang writes a stem in katakana and its ending in hiragana: トラブる is not トラブル.
_may_be_slang = re.compile("[ァ-ヶ][ァ-ヶー]+[いかくっらるれ][ぁ-ん]{0,3}").fullmatch
_is_drawn_out = re.compile("[〜～~]").search
_is_no_word = re.compile("|[ーゝゞヽヾ々].*|[a-zA-Z]|w+").fullmatch


class Referee:
    def __init__(self, index: Index) -> None:
        self._lexicon = Lexicon(index)

    def judge(
        self,
        text: str,
        *,
        game: GameName = "tanen",
        after: str | None = None,
        server_words: ServerWords | None = None,
        reading: str | None = None,
    ) -> Verdict:
        """Give any text a verdict.

        `after` is the kana that the word must start with. `reading` picks one of the text's
        `readings`, as a player does when a verdict has `other_readings`.
        """
        start = first_kana(to_hiragana(after)) if after else None
        # Most words come with nothing to clean away.
        if _is_plain_hiragana(text):
            return self._judge_kana(text, text, game, start, server_words)
        if reading is None and _is_plain_kanji(text):
            found = with_taught(text, self._lexicon.readings(text, text), server_words)
            return self._judge_unless_misread(text, found, game, start, server_words)
        if _is_plain_katakana(text):
            return self._judge_kana(text, to_hiragana(text), game, start, server_words)
        if len(text) > _LONGEST_TEXT:
            return Verdict("reject", "too_long")
        word, aside = self._find_word(text)
        if len(word) > _LONGEST_WORD:
            return Verdict("reject", "too_long", word[:_LONGEST_WORD] + "…")
        if kana := self._kana_of(word, game, server_words):
            if _may_be_slang(word) and (sense := self._lexicon.conjugated(word)):
                read = Reading(kana, sense, written="")
                return self._judge_reading(word, read, game, start, server_words)
            return self._judge_kana(word, kana, game, start, server_words, text)
        found = with_taught(word, self._read(word), server_words)
        if chosen := reading or aside:
            key = sound_key(as_hiragana(chosen))
            matching = [each for each in found if sound_key(each.kana) == key]
            if found and found[0].is_guess and not matching:
                guesses = self._lexicon.other_guesses(word)
                matching = [each for each in guesses if sound_key(each.kana) == key]
            if matching or reading:
                return self._judge_spelt(word, matching, game, start, server_words)
        return self._judge_unless_misread(word, found, game, start, server_words)

    def readings(self, text: str, server_words: ServerWords | None = None) -> tuple[str, ...]:
        """Every plausible reading in hiragana, best first. Unreadable text has none."""
        word = self._find_word(text)[0] if len(text) <= _LONGEST_TEXT else ""
        if len(word) > _LONGEST_WORD:
            return ()
        if kana := self._kana_of(word, "mahjong", None):
            return (kana,)
        found = with_taught(word, self._read(word), server_words)
        return tuple(dict.fromkeys(each.kana for each in found))

    def is_guessed(self, text: str) -> bool:
        """Whether its reading is pieced together from its parts, and so may well be wrong."""
        word = self._find_word(text)[0] if len(text) <= _LONGEST_TEXT else ""
        is_spelt = len(word) <= _LONGEST_WORD and not self._kana_of(word, "mahjong", None)
        return is_spelt and any(each.is_guess for each in self._read(word))

    def knows(self, text: str) -> bool:
        """Whether the dictionary has it, as anything but a person's name."""
        return bool(self.judge(text, game="mahjong").written)

    def may_be_english(self, text: str) -> bool:
        """Whether a line in Latin letters could as well be chat, as "same" or "i see" is."""
        word = clean(text)[0] if len(text) <= _LONGEST_TEXT else ""
        if not is_latin(word):
            return False
        pieces = [piece for piece in text.split() if clean(piece)[0].strip("w")]
        return len(pieces) > 1 or not read_romaji(word) or self._lexicon.is_english(word)

    def _kana_of(self, word: str, game: GameName, own: ServerWords | None) -> str:
        """The reading of a clean word that is all kana or all romaji, or an empty string."""
        if is_latin(word):
            return hear_romaji(self._lexicon, word, game, own or ())
        return _kana_of(word)

    def _find_word(self, text: str) -> tuple[str, str]:
        """Like `clean`, with the guesses that need a dictionary to confirm them."""
        word, aside = clean(text)
        if len(word) > _LONGEST_WORD:
            return word, aside
        if (mended := with_look_alike_kana(word)) != word and (kana := _kana_of(mended)):
            is_word = self._lexicon.sound(sound_key(kana)).katakana.grade == _FAMILIAR
            if is_word and not self._lexicon.has_spelling(word):
                return mended, aside
        spelling, gloss = split_gloss(text)
        if gloss and sound_key(gloss) in (sound_key(each.kana) for each in self._read(spelling)):
            return spelling, gloss
        return word, aside

    def _read(self, word: str) -> list[Reading]:
        return [] if _is_no_word(word) else self._lexicon.readings(word, spelling_key(word))

    def _judge_unless_misread(
        self,
        word: str,
        found: list[Reading],
        game: GameName,
        start: str | None,
        own: ServerWords | None,
    ) -> Verdict:
        """No word is refused for a reading that was guessed, if its parts allow one that fits."""
        verdict = self._judge_spelt(word, found, game, start, own)
        if verdict.reason not in _FAULTS_OF_A_READING or not found[0].is_guess:
            return verdict
        guesses = self._lexicon.other_guesses(word)
        verdicts = [self._judge_reading(word, each, game, start, own) for each in guesses]
        fitting = [each for each in verdicts if each.decision != "reject"]
        return best_of(fitting[:_MOST_GUESSES]) if fitting else verdict

    def _judge_kana(
        self,
        word: str,
        kana: str,
        game: GameName,
        start: str | None,
        own: ServerWords | None,
        text: str = "",
    ) -> Verdict:
        key = quick_sound_key(kana)
        slot = _MAHJONG if game == "mahjong" else int(word != kana and bool(is_katakana(word)))
        sound, spellings = self._lexicon.hear(key)
        sense, written = sound[slot], spellings[slot]
        listed = listing(own, key, game) if own else None
        if own and listed is None and own.get(with_spoken_vowels(kana)) is False:
            listed = False
        is_loose = sense.grade < _KNOWN and (game == "mahjong" or may_be_casual(kana))
        heard = hear_loosely(self._lexicon, kana, game) if is_loose and listed is None else None
        if heard and (
            _is_drawn_out(text) or may_lose_long_vowel(self._lexicon, word, kana, heard[0])
        ):
            kana, sense, key = heard
            written = self._lexicon.hear(key)[1][slot]
            listed = listing(own, key, game) if own else None
        elif heard and own and own.get(heard[2]) is False:
            listed = False
        # Sound keys fold these kana, but をに is not 鬼, and no word starts as づくえ does.
        if ("を" in kana and not self._lexicon.has_wo(kana)) or kana[0] in "ぢづ":
            sense, written = UNKNOWN, ""
        return verdict_for(word, kana, sense, game, start, listed, written)

    def _judge_spelt(
        self,
        word: str,
        found: list[Reading],
        game: GameName,
        start: str | None,
        own: ServerWords | None,
    ) -> Verdict:
        """Take the usual reading that fits the chain, or a rare one if no usual one does."""
        if not found:
            return Verdict("reject", "unreadable", word)
        if len(found) > 1:
            if start:
                found = [each for each in found if first_kana(each.kana) == start] or found
            # Usual readings come first.
            if len(found) > 1 and found[1].usual:
                usual = [each for each in found if each.usual]
                return best_of(
                    [self._judge_reading(word, each, game, start, own) for each in usual]
                )
        read = found[0]
        if game == "tanen" and read.usual and not own and read.sense not in _IN_DOUBT:
            written = word if read.written is None else read.written
            return verdict_for(word, read.kana, read.sense, game, start, None, written)
        return self._judge_reading(word, read, game, start, own)

    def _judge_reading(
        self, word: str, read: Reading, game: GameName, start: str | None, own: ServerWords | None
    ) -> Verdict:
        kana, sense = read.kana, read.sense
        written = word if read.written is None else read.written
        if RULINGS[game][sense][0] == "vote" and sense.word_class != "person":
            # What would pass in kana passes in kanji.
            sound, spellings = self._lexicon.hear(sound_key(kana))
            slot = _MAHJONG if game == "mahjong" else 0
            # 注意深い is no compound, though 注意部会 could be.
            is_meant = sound[slot].grade >= _KNOWN or sense.word_class not in ("verb", "adjective")
            if is_meant and RULINGS[game][sound[slot]][0] == "accept":
                sense, written = sound[slot], spellings[slot]
        if not read.usual and sense.grade == _FAMILIAR and sense.word_class != "person":
            sense = Sense(sense.word_class, _KNOWN)
        listed = listing(own, sound_key(kana), game) if own else None
        return verdict_for(word, kana, sense, game, start, listed, written)


def _kana_of(word: str) -> str:
    """The reading of a clean word that is all kana, or an empty string."""
    kana = as_hiragana(word)
    return kana if is_hiragana(kana) else ""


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


class Words(NamedTuple):
    """The referee, and a server's rulings to pass to it as `server_words`."""

    referee: Referee
    rulings: Mapping[str, bool]
