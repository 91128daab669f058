"""Finds the word that kana stand for when they are not written as a dictionary would."""

import re
from collections.abc import Container, Iterator

from engine.kana import LONG, enlarge, sound_key, to_hiragana
from engine.words.lexicon import Lexicon
from engine.words.romaji import has_macron, read_romaji, with_long_vowels
from engine.words.senses import GameName, Grade, Sense, is_katakana, quick_sound_key

_O, _E = "おこごそぞとどのほぼぽもよょろ", "えけげせぜてでねへべぺめれ"
_LONG_O, _LONG_E = re.compile(f"(?<=[{_O}])ー"), re.compile(f"(?<=[{_E}])ー")
_LONG_RUN = re.compile("ーー+")
_SMALL_VOWELS = str.maketrans("ぁぃぅぇぉ", "あいうえお")
_AS_B = {"ゔぁ": "ば", "ゔぃ": "び", "ゔぇ": "べ", "ゔぉ": "ぼ"}
_V_SOUND = re.compile("|".join(_AS_B))
_LONGEST_ACRONYM = 4
_DRAWN_OUT = "ーっぁぃぅぇぉ"
_has_long_o_or_e = re.compile(f"[{_O}{_E}]ー").search
_has_small_vowel = re.compile("[ぁぃぅぇぉ]").search
may_be_casual = re.compile(f"[{_O}{_E}ー]ー|[ぁぃぅぇぉ]|[ーっ]$").search


def hear_loosely(lexicon: Lexicon, kana: str, game: GameName) -> tuple[str, Sense, str] | None:
    """The reading, sense and key of the most familiar word that `kana` may stand for."""
    if lexicon.is_fragment(sound_key(kana)):
        return None
    found = []
    for reading, key in _mahjong_variants(lexicon, kana) if game == "mahjong" else _variants(kana):
        sound = lexicon.sound(key)
        sense = sound.mahjong if game == "mahjong" else sound.hiragana
        # Mahjong's rules allow these spellings. Otherwise they find obscure words too easily.
        if sense.grade >= (Grade.KNOWN if game == "mahjong" else Grade.FAMILIAR):
            found.append((reading, sense, key))
    if not found:
        return None
    reading, sense, key = max(found, key=lambda each: each[1].grade)
    is_respelt = enlarge(sound_key(reading)) != enlarge(key)
    if is_respelt and sense.word_class != "person":
        # ぶどー takes other cards than ぶどう, so the table gets its chance to object.
        sense = Sense(sense.word_class, Grade.KNOWN)
    return reading, sense, key


def may_lose_long_vowel(lexicon: Lexicon, word: str, typed: str, heard: str) -> bool:
    """Whether a final ー only draws a word out. It makes ウールー another word than ウール."""
    if typed != heard + LONG:
        return True
    if is_katakana(lexicon.hear(sound_key(heard))[1][0]):
        return heard[-1] in "ぃあゃ"
    # Over half of all pairs of kana are some word, and katakana are a loanword of their own.
    is_plain = len(heard) > 2 or sound_key(heard) in lexicon.compounds.things
    return is_plain and not is_katakana(word)


def hear_romaji(lexicon: Lexicon, word: str, game: GameName, own: Container[str]) -> str:
    """The likeliest reading of a word in Latin letters, or nothing if it is not meant as romaji.

    `own` holds the sound keys that a server has listed.
    """

    def grade(kana: str) -> Grade:
        sound = lexicon.sound_or_compound(sound_key(kana))
        sense = sound.mahjong if game == "mahjong" else sound.hiragana
        return Grade.FAMILIAR if sound_key(kana) in own else sense.grade

    if not (kana := max(read_romaji(word), key=grade, default="")):
        return ""
    # UFO and Wii are spelt in Latin letters, but RINGO and sake are romaji.
    is_acronym = word.isupper() and 1 < len(word) <= _LONGEST_ACRONYM
    if (is_acronym or (word[1:] and grade(kana) < Grade.KNOWN)) and lexicon.has_spelling(word):
        return ""
    is_long = bool(has_macron(word))
    # Kyoto with a capital is the city, whatever rare word きょと may be.
    if grade(kana) < (Grade.FAMILIAR if word.istitle() else Grade.KNOWN) and not is_long:
        longer = [each for each in with_long_vowels(word) if grade(each) == Grade.FAMILIAR]
        is_long, kana = bool(longer), next(iter(longer), kana)
    if "じ" in kana or "ず" in kana:
        kana = lexicon.with_true_kana(kana)
    # A long vowel is ー in a loanword, and a second kana in other words.
    written = lexicon.hear(sound_key(kana))[1][0] if is_long else ""
    is_loanword = is_katakana(written) and sound_key(to_hiragana(written)) == sound_key(kana)
    return to_hiragana(written) if is_loanword else kana


def _variants(kana: str) -> Iterator[tuple[str, str]]:
    """Other readings that may be meant, each with the key to look up."""
    if _has_long_o_or_e(kana):
        yield kana, with_spoken_vowels(kana)
    if _has_small_vowel(kana):
        yield kana, sound_key(kana.translate(_SMALL_VOWELS))
    if "ゔ" in kana:
        yield kana, sound_key(_V_SOUND.sub(lambda found: _AS_B[found[0]], kana))
    single = _LONG_RUN.sub(LONG, kana)
    for shorter in dict.fromkeys((single, single.rstrip(_DRAWN_OUT))):
        if len(shorter) > 1 and shorter != kana:
            yield shorter, quick_sound_key(shorter)


def _mahjong_variants(lexicon: Lexicon, kana: str) -> Iterator[tuple[str, str]]:
    """Every tile is kept, but a large one may stand for its small form."""
    for key in dict.fromkeys((sound_key(kana), with_spoken_vowels(kana))):
        tiles = enlarge(key)
        for real in filter(None, (key, lexicon.with_small_kana(tiles), tiles)):
            sized = (
                meant if typed != LONG and enlarge(typed) == enlarge(meant) else typed
                for typed, meant in zip(kana, real, strict=True)
            )
            yield "".join(sized), real


def with_spoken_vowels(kana: str) -> str:
    """The key of がっこう for がっこー, and of せんせい for せんせー."""
    return sound_key(_LONG_E.sub("い", _LONG_O.sub("う", kana)))


def is_banned(kana: str, banned: Container[str]) -> bool:
    """By a server's sound keys, as the word is written or as it is pronounced."""
    return sound_key(kana) in banned or with_spoken_vowels(kana) in banned
