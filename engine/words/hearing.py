"""Finds the word that kana stand for when they are not written as a dictionary would."""

import re
from collections.abc import Iterator

from engine.kana import LONG, enlarge, sound_key
from engine.words.lexicon import Lexicon
from engine.words.senses import GameName, Grade, Sense, quick_sound_key

_O, _E = "おこごそぞとどのほぼぽもよょろ", "えけげせぜてでねへべぺめれ"
_LONG_O, _LONG_E = re.compile(f"(?<=[{_O}])ー"), re.compile(f"(?<=[{_E}])ー")
_LONG_RUN = re.compile("ーー+")
_SMALL_VOWELS = str.maketrans("ぁぃぅぇぉ", "あいうえお")
_AS_B = {"ゔぁ": "ば", "ゔぃ": "び", "ゔぇ": "べ", "ゔぉ": "ぼ"}
_V_SOUND = re.compile("|".join(_AS_B))
_DRAWN_OUT = "ーっぁぃぅぇぉ"
_has_long_o_or_e = re.compile(f"[{_O}{_E}]ー").search
_has_small_vowel = re.compile("[ぁぃぅぇぉ]").search
may_be_casual = re.compile(f"[{_O}{_E}ー]ー|[ぁぃぅぇぉ]|[ーっ]$").search


def hear_loosely(lexicon: Lexicon, kana: str, game: GameName) -> tuple[str, Sense, str] | None:
    """The reading, sense and key of the most familiar word that `kana` may stand for."""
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
