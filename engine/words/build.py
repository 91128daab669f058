"""Builds the word index from Sudachi's entries and wordfreq's counts."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

import wordfreq
from sudachipy import Morpheme

from engine.kana import enlarge, sound_key, to_hiragana
from engine.words.index import IndexWriter, Sound
from engine.words.senses import MOST_KANA, UNKNOWN, Grade, Sense, spelling_key
from engine.words.sudachi import Sudachi, Tag, is_kana, reading_of
from engine.words.weighing import (
    FAMILIAR_USE,
    TOWN,
    Usage,
    rank_readings,
    weigh,
    weigh_for_mahjong,
)

_ROUGHLY_ALL_ENTRIES = 1_700_000  # for the progress bar only
_FORMS = Tag.VERB_FORM | Tag.ADJECTIVE_FORM
_NOT_WORDS = Tag.SYMBOL | Tag.GRAMMAR | Tag.AFFIX
_PROPER = Tag.PERSON | Tag.PLACE | Tag.NAME
_TOWN_ENDINGS = {"県": "けん", "府": "ふ", "都": "と", "市": "し", "区": "く"}
_NO_USE: Usage = {}
_is_hiragana = re.compile("[ぁ-ゖー]+").fullmatch
_is_katakana = re.compile("[ァ-ヴー]+").fullmatch


def build_index(progress: Callable[[float], None]) -> IndexWriter:
    builder = _Builder()
    stages = (
        (0.2, builder.count_usage),
        (0.3, builder.read_entries),
        (0.3, builder.write_spellings),
        (0.15, builder.write_sounds),
    )
    done = 0.0
    for weight, stage in stages:
        for share in stage():
            progress(done + weight * min(share, 1))
        done += weight
    return builder.writer


class _Builder:
    """Each stage yields, now and then, the share of it that is done."""

    def __init__(self) -> None:
        self.writer = IndexWriter()
        self._sudachi = Sudachi()
        self._usage: defaultdict[str, dict[int, float]] = defaultdict(dict)
        self._spelling_usage: dict[str, tuple[str, int, float]] = {}
        self._tags: dict[str, int] = {}
        self._katakana_tags: dict[str, int] = {}
        self._spellings: dict[str, str] = {}
        self._towns: set[tuple[str, str]] = set()

    def count_usage(self) -> Iterator[float]:
        """Credit each counted spelling to the word that the tokeniser takes it for."""
        counts = wordfreq.get_frequency_dict("ja")
        for number, (spelling, frequency) in enumerate(counts.items()):
            if number % 5000 == 0:
                yield number / len(counts)
            if not spelling.isascii():
                self._credit(spelling, frequency * 1e6)
        wordfreq.get_frequency_dict.cache_clear()
        wordfreq.get_frequency_list.cache_clear()

    def _credit(self, spelling: str, use: float) -> None:
        tokens = self._sudachi.tokenize(spelling)
        entries = self._sudachi.tags_by_reading(spelling)
        if len(tokens) == 1 and not tokens[0].is_oov():
            reading, tag = reading_of(tokens[0]), self._sudachi.tag(tokens[0])
        elif entries:
            reading, tags = min(entries.items(), key=lambda entry: entry[1] & -entry[1])
            tag = tags & -tags
        else:
            return
        self._spelling_usage[spelling] = (reading, tag, use)
        tags = entries.get(reading, 0)
        if _is_hiragana(spelling):
            # Short runs of hiragana are mostly grammar, whatever noun they also spell.
            if tags & (Tag.VERB | Tag.ADJECTIVE):
                tag = Tag.VERB if tags & Tag.VERB else Tag.ADJECTIVE
            elif tag == Tag.NOUN and (len(spelling) < 3 or tags & (_FORMS | Tag.GRAMMAR)):
                return
        elif tag != Tag.NOUN and tags & Tag.NOUN:
            self._add_use(reading, Tag.NOUN, use / 3)
        if tag & _FORMS and len(tokens) == 1 and not _is_hiragana(spelling):
            reading = reading_of(tokens[0].dictionary_form_morpheme())
            tag = Tag.VERB if tag == Tag.VERB_FORM else Tag.ADJECTIVE
        self._add_use(reading, tag, use)

    def _add_use(self, reading: str, tag: int, use: float) -> None:
        usage = self._usage[sound_key(reading)]
        usage[tag] = max(usage.get(tag, 0), use)

    def read_entries(self) -> Iterator[float]:
        for number, entry in enumerate(self._sudachi.dictionary.entries()):
            if number % 20_000 == 0:
                yield number / _ROUGHLY_ALL_ENTRIES
            tag = self._sudachi.tag(entry)
            if tag & _FORMS:
                self._read_inflected(entry, tag)
            elif not tag & _NOT_WORDS and len(entry.reading_form()) <= MOST_KANA["mahjong"]:
                self._read_word(entry, tag)

    def _read_word(self, entry: Morpheme, tag: int) -> None:
        reading, spelling = reading_of(entry), entry.surface()
        if not reading:
            return
        key = sound_key(reading)
        self._add_tag(key, tag)
        if _is_katakana(spelling):
            typed = sound_key(to_hiragana(spelling))
            self._katakana_tags[typed] = self._katakana_tags.get(typed, 0) | tag
        if is_kana(spelling):
            self._add_tag(sound_key(to_hiragana(spelling)), tag)
            return
        is_town = tag == Tag.PLACE and self._read_town(spelling, reading)
        # Rare names are most of the dictionary. They are looked up when someone types one.
        is_full_name = tag == Tag.PERSON and entry.part_of_speech()[3] == "一般"
        if (
            not tag & (Tag.PERSON | Tag.PLACE)
            or is_town
            or is_full_name
            or spelling in self._spelling_usage
        ):
            self._spellings.setdefault(spelling_key(spelling), spelling)

    def _read_town(self, spelling: str, reading: str) -> bool:
        ending = _TOWN_ENDINGS.get(spelling[-1], "?")
        if not reading.endswith(ending) or len(spelling) > 7 or "県" in spelling[1:-1]:
            return False
        if spelling[-1] == "区" and spelling not in self._spelling_usage:
            return True
        for town in ((spelling, reading), (spelling[:-1], reading.removesuffix(ending))):
            self._towns.add(town)
            self._add_tag(sound_key(town[1]), TOWN)
        return True

    def _read_inflected(self, entry: Morpheme, tag: int) -> None:
        """Add the everyday inflections of common words, so that たべた is no unknown word."""
        conjugation, form = self._sudachi.parts[entry.part_of_speech_id()][4:]
        endings = _endings(conjugation, form)
        if not endings or is_kana(entry.surface()):
            return
        plain = self._usage.get(sound_key(reading_of(entry.dictionary_form_morpheme())), _NO_USE)
        is_common = max(plain.get(Tag.VERB, 0), plain.get(Tag.ADJECTIVE, 0)) >= FAMILIAR_USE
        reading = reading_of(entry)
        if is_common and self._spelling_usage.get(entry.surface(), ("",))[0] in (reading, ""):
            for ending in endings:
                if len(reading + ending) > 2:
                    self._add_tag(sound_key(reading + ending), tag)

    def _add_tag(self, key: str, tag: int) -> None:
        self._tags[key] = self._tags.get(key, 0) | tag

    def write_spellings(self) -> Iterator[float]:
        for number, (key, spelling) in enumerate(self._spellings.items()):
            if number % 5000 == 0:
                yield number / len(self._spellings)
            tags = self._sudachi.tags_by_reading(spelling)
            first, first_tag, use = self._spelling_usage.get(spelling, ("", 0, 0))
            if not first and len(tags) > 1 and len(tokens := self._sudachi.tokenize(spelling)) == 1:
                first = reading_of(tokens[0])
            senses = {}
            for kana in tags:
                if (spelling, kana) in self._towns:
                    tags[kana] |= TOWN
                senses[kana] = self._weigh_spelt(kana, tags[kana], first_tag, use * (kana == first))
            if tags:
                self.writer.add_spelling(key, rank_readings(senses, tags, first))
        self._spellings.clear()
        self._spelling_usage.clear()

    def _weigh_spelt(self, kana: str, tags: int, counted_as: int, use: float) -> Sense:
        usage = {counted_as: use} if use else {}
        if tags & Tag.NOUN:
            # The spelling settles that it is the noun, and how well it is known goes by sound.
            noun = self._usage.get(sound_key(kana), _NO_USE).get(Tag.NOUN, 0)
            usage = {**usage, Tag.NOUN: noun, Tag.VERB: 0, Tag.ADJECTIVE: 0}
        return weigh(len(kana), tags & ~_FORMS if tags & ~_FORMS else tags, usage)

    def write_sounds(self) -> Iterator[float]:
        by_tiles: dict[str, tuple[Grade, str]] = {}
        uncounted: dict[tuple[int, int], Sound] = {}
        for number, (key, tags) in enumerate(self._tags.items()):
            if number % 20_000 == 0:
                yield number / len(self._tags)
            if key in self._usage or key in self._katakana_tags:
                sound = self._weigh_sound(key, tags)
            elif not (sound := uncounted.get((len(key), tags))):
                sound = uncounted[len(key), tags] = self._weigh_sound(key, tags)
            if sound.hiragana == UNKNOWN:
                continue
            self.writer.add_sound(key, sound)
            grade = sound.mahjong.grade
            is_obscure_place = tags == Tag.PLACE and key not in self._usage
            if grade >= Grade.KNOWN and not is_obscure_place and (tiles := enlarge(key)) != key:
                by_tiles[tiles] = max(by_tiles.get(tiles, (grade, key)), (grade, key))
        for tiles, (_, key) in by_tiles.items():
            self.writer.add_tiles(tiles, key)

    def _weigh_sound(self, key: str, tags: int) -> Sound:
        usage = self._usage.get(key, _NO_USE)
        hiragana = katakana = weigh(len(key), tags, usage)
        spelt = self._katakana_tags.get(key, 0)
        if spelt & Tag.NOUN and hiragana.grade == Grade.DOUBTFUL:
            katakana = weigh(len(key), Tag.NOUN, {Tag.NOUN: usage.get(Tag.NOUN, 0)})
        return Sound(hiragana, katakana, weigh_for_mahjong(hiragana, tags, usage))


def _endings(conjugation: str, form: str) -> tuple[str, ...]:
    """What everyday speech puts after a stem in this form."""
    if conjugation.startswith("文語"):
        return ()
    if conjugation == "形容詞":
        return {"連用形-一般": ("", "ない", "て"), "連用形-促音便": ("た",)}.get(form, ())
    past = ("た", "て", "てる", "ている")
    if form == "連用形-撥音便" or (form == "連用形-イ音便" and conjugation == "五段-ガ行"):
        return ("だ", "で", "でる", "でいる") if conjugation.startswith("五段") else ()
    if form in ("連用形-促音便", "連用形-イ音便"):
        return past
    if form == "連用形-一般":
        takes_past = conjugation == "五段-サ行" or not conjugation.startswith("五段")
        return ("ます", "ました", "たい", *(past if takes_past else ()))
    return ("ない",) if form == "未然形-一般" else ()
