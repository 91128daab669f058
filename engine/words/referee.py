"""The referee: whether a typed word may be played, and how it is read."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from engine.kana import LONG, enlarge, first_kana, sound_key, to_hiragana
from engine.words.cache import Progress, find_index, open_index
from engine.words.cleaning import as_hiragana, clean, split_gloss, with_look_alike_kana
from engine.words.hearing import hear_loosely, may_be_casual, with_spoken_vowels
from engine.words.index import Index
from engine.words.lexicon import Lexicon
from engine.words.senses import (
    ALL_SENSES,
    MOST_KANA,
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

ServerWords = Mapping[str, bool]
"""For a reading's `sound_key`: True if the server added the word, False if it banned it."""

_LONGEST_TEXT = 2000
_LONGEST_WORD = 40
_ADDED = Sense("server", Grade.FAMILIAR)
_RULINGS = {game: {sense: ruling(sense, game) for sense in ALL_SENSES} for game in MOST_KANA}
_IN_DOUBT = {sense for sense in ALL_SENSES if ruling(sense, "tanen")[1] in ("doubtful", "unknown")}
_PREFERENCE = {"accept": 0, "vote": 1, "reject": 2}
# Plain names, as looking up an enum's member is slow.
_KNOWN, _FAMILIAR = Grade.KNOWN, Grade.FAMILIAR
_is_plain_hiragana = re.compile("[ぁ-わを-ゖ][ぁ-わを-ゖー]{0,19}").fullmatch
_is_plain_katakana = re.compile("[ァ-ワヲ-ヶ][ァ-ワヲ-ヶー]{0,19}").fullmatch
# Such a text is its own spelling key. A final 笑 may be laughter.
_is_plain_kanji = re.compile("[ぁ-ゔ]{0,9}[一-鿿][ぁ-ゔ一-鿿々]{0,19}(?<!笑)").fullmatch
# Slang writes a stem in katakana and its ending in hiragana: トラブる is not トラブル.
_may_be_slang = re.compile("[ァ-ヶ][ァ-ヶー]+[いかくっらるれ][ぁ-ん]{0,3}").fullmatch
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
            found = self._lexicon.readings(text, text)
            return self._judge_spelt(text, found, game, start, server_words)
        if _is_plain_katakana(text):
            return self._judge_kana(text, to_hiragana(text), game, start, server_words)
        if len(text) > _LONGEST_TEXT:
            return Verdict("reject", "too_long")
        word, aside = self._find_word(text)
        if len(word) > _LONGEST_WORD:
            return Verdict("reject", "too_long", word[:_LONGEST_WORD] + "…")
        if kana := _kana_of(word):
            if _may_be_slang(word) and (sense := self._lexicon.conjugated(word)):
                return self._judge_reading(word, Reading(kana, sense), game, start, server_words)
            return self._judge_kana(word, kana, game, start, server_words)
        found = self._read(word)
        if chosen := reading or aside:
            key = sound_key(as_hiragana(chosen))
            matching = [each for each in found if sound_key(each.kana) == key]
            found = matching or ([] if reading else found)
        return self._judge_spelt(word, found, game, start, server_words)

    def readings(self, text: str) -> tuple[str, ...]:
        """Every plausible reading in hiragana, best first. Unreadable text has none."""
        word = self._find_word(text)[0] if len(text) <= _LONGEST_TEXT else ""
        if len(word) > _LONGEST_WORD:
            return ()
        if kana := _kana_of(word):
            return (kana,)
        return tuple(dict.fromkeys(each.kana for each in self._read(word)))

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

    def _judge_kana(
        self, word: str, kana: str, game: GameName, start: str | None, own: ServerWords | None
    ) -> Verdict:
        key = quick_sound_key(kana)
        sound = self._lexicon.sound_or_compound(key)
        if game == "mahjong":
            sense = sound.mahjong
        else:
            sense = sound.katakana if word != kana and is_katakana(word) else sound.hiragana
        listed = _listing(own, key, game) if own else None
        if own and listed is None and own.get(with_spoken_vowels(kana)) is False:
            listed = False
        is_loose = sense.grade < _KNOWN and (game == "mahjong" or may_be_casual(kana))
        if is_loose and listed is None and (heard := hear_loosely(self._lexicon, kana, game)):
            kana, sense, key = heard
            listed = _listing(own, key, game) if own else None
        return _verdict(word, kana, sense, game, start, listed)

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
                return _best([self._judge_reading(word, each, game, start, own) for each in usual])
        read = found[0]
        if game == "tanen" and read.usual and not own and read.sense not in _IN_DOUBT:
            return _verdict(word, read.kana, read.sense, game, start, None)
        return self._judge_reading(word, read, game, start, own)

    def _judge_reading(
        self, word: str, read: Reading, game: GameName, start: str | None, own: ServerWords | None
    ) -> Verdict:
        kana, sense = read.kana, read.sense
        if _RULINGS[game][sense][0] == "vote" and sense.word_class != "person":
            # What would pass in kana passes in kanji.
            sound = self._lexicon.sound(sound_key(kana))
            heard = sound.mahjong if game == "mahjong" else sound.hiragana
            sense = heard if _RULINGS[game][heard][0] == "accept" else sense
        if not read.usual and sense.grade == _FAMILIAR and sense.word_class != "person":
            sense = Sense(sense.word_class, _KNOWN)
        listed = _listing(own, sound_key(kana), game) if own else None
        return _verdict(word, kana, sense, game, start, listed)


def _kana_of(word: str) -> str:
    """The reading of a clean word that is all kana, or an empty string."""
    kana = as_hiragana(word)
    return kana if is_hiragana(kana) else ""


def _listing(own: ServerWords, key: str, game: GameName) -> bool | None:
    listed = own.get(key)
    if listed is None and game == "mahjong":
        # Tiles have no small kana. A ban outweighs an addition.
        tiles = enlarge(key)
        alike = (own[other] for other in own if len(other) == len(key) and enlarge(other) == tiles)
        return min(alike, default=None)
    return listed


def _verdict(
    word: str, kana: str, sense: Sense, game: GameName, start: str | None, listed: bool | None
) -> Verdict:
    if listed and _RULINGS[game][sense][0] != "accept":
        sense = _ADDED
    if len(kana) < 2:
        fault = "too_short"
    elif len(kana) > MOST_KANA[game]:
        fault = "too_long"
    elif game == "tanen" and kana[-1] in "んー" and kana.rstrip(LONG)[-1] == "ん":
        fault = "ends_in_n"
    elif start and first_kana(kana) != start:
        fault = "wrong_start"
    elif listed is False:
        fault = "banned"
    else:
        decision, reason = _RULINGS[game][sense]
        familiar = decision == "accept" and (listed or sense.grade == _FAMILIAR)
        return Verdict(decision, reason, word, kana, sense.word_class, familiar)
    return Verdict("reject", fault, word, kana, sense.word_class)


def _best(verdicts: list[Verdict]) -> Verdict:
    """The first of the most favourable verdicts, naming the readings that do as well."""
    best = min(verdicts, key=lambda verdict: _PREFERENCE[verdict.decision])
    if best.decision == "reject":
        return best
    equals = {sound_key(each.reading): each for each in verdicts if each.decision == best.decision}
    del equals[sound_key(best.reading)]
    return replace(best, other_readings=tuple(each.reading for each in equals.values()))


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
