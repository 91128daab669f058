"""Builds the word index from Sudachi's entries and wordfreq's counts."""

from collections import Counter
from collections.abc import Callable, Iterator

from sudachipy import Morpheme, SplitMode

from engine.kana import enlarge, to_hiragana
from engine.words.index import IndexWriter, Joiners, Sound
from engine.words.senses import (
    MOST_KANA,
    UNKNOWN,
    Grade,
    Sense,
    is_katakana,
    quick_sound_key,
    spelling_key,
)
from engine.words.spelling_out import COUNTERS, number_in_kanji, say_counted, say_number
from engine.words.sudachi import FORMS, Sudachi, Tag, is_kana, reading_of
from engine.words.usage import UsageCounter
from engine.words.weighing import (
    FAMILIAR_USE,
    OLD_TOWN,
    TOWN,
    Usage,
    rank_readings,
    weigh,
    weigh_for_mahjong,
)

_ROUGHLY_ALL_ENTRIES = 1_700_000  # for the progress bar only
_NOT_WORDS = Tag.SYMBOL | Tag.GRAMMAR | Tag.AFFIX
_TOWN_ENDINGS = {"県": "けん", "府": "ふ", "都": "と", "市": "し", "区": "く"}
# How many of the dictionary's compounds a word must end, or start, to be trusted in new ones.
_HEAD_COMPOUNDS = 3
_SHORT_HEAD_COMPOUNDS = 10
_MODIFIER_COMPOUNDS = 8
_NO_USE: Usage = {}


def build_index(progress: Callable[[float], None]) -> IndexWriter:
    builder = _Builder()
    stages = (
        (0.2, builder.counter.count),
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
        self.counter = UsageCounter(self._sudachi)
        self._usage = self.counter.by_sound
        self._spelling_usage = self.counter.by_spelling
        self._tags: dict[str, int] = {}
        self._katakana_tags: dict[str, int] = {}
        self._spellings: dict[str, str] = {}
        self._towns: set[tuple[str, str]] = set()
        self._quantities: dict[str, str] = {}
        self._heads: Counter[str] = Counter()
        self._modifiers: Counter[str] = Counter()

    def read_entries(self) -> Iterator[float]:
        for number, entry in enumerate(self._sudachi.dictionary.entries()):
            if number % 20_000 == 0:
                yield number / _ROUGHLY_ALL_ENTRIES
            tag = self._sudachi.tag(entry)
            if tag & FORMS:
                self._read_inflected(entry, tag)
            elif not tag & _NOT_WORDS and not self._is_out_of_reach(entry, tag):
                self._read_word(entry, tag)
        self._add_numbers()
        self._write_joiners()

    def _add_numbers(self) -> None:
        """The dictionary leaves numbers and dates to the tokeniser."""
        for number in map(str, range(1, 101)):
            kanji, said = number_in_kanji(number), say_number(number)
            self._quantities[kanji] = said
            for counter, reading in COUNTERS.items():
                if int(number) <= (31 if counter == "日" else 12):
                    self._quantities[kanji + counter] = say_counted(said, counter, reading)
        for spelling, reading in self._quantities.items():
            self._spellings[spelling] = spelling
            self._add_tag(quick_sound_key(reading), Tag.NUMBER)

    def _write_joiners(self) -> None:
        heads = frozenset(
            key
            for key, count in self._heads.items()
            if len(key) > 1
            and count >= (_HEAD_COMPOUNDS if key[2:] else _SHORT_HEAD_COMPOUNDS)
            and not self._tags.get(key, 0) & Tag.ADJECTIVE
        )
        modifiers = frozenset(
            key
            for key, count in self._modifiers.items()
            if key[2:] and count >= _MODIFIER_COMPOUNDS
        )
        self.writer.add_joiners(Joiners(modifiers, heads))

    def _is_out_of_reach(self, entry: Morpheme, tag: int) -> bool:
        """Whether an entry is too long for any game, or is a postal address, as a third are."""
        length = len(entry.reading_form())
        if tag != Tag.PLACE or length <= MOST_KANA["tanen"]:
            return length > MOST_KANA["mahjong"]
        spelling = entry.surface()
        return not (spelling in self._spelling_usage or spelling[-1] in "市県" or is_kana(spelling))

    def _read_word(self, entry: Morpheme, tag: int) -> None:
        reading, spelling = reading_of(entry), entry.surface()
        if not reading:
            return
        key = quick_sound_key(reading)
        self._add_tag(key, tag)
        if tag == Tag.NOUN and len(parts := entry.split(SplitMode.A)) > 1:
            self._heads[quick_sound_key(reading_of(parts[len(parts) - 1]))] += 1
            self._modifiers[quick_sound_key(reading_of(parts[0]))] += 1
        if is_katakana(spelling):
            typed = quick_sound_key(to_hiragana(spelling))
            self._katakana_tags[typed] = self._katakana_tags.get(typed, 0) | tag
        if is_kana(spelling):
            self._add_tag(quick_sound_key(to_hiragana(spelling)), tag)
            return
        is_town = tag == Tag.PLACE and self._read_town(spelling, reading)
        is_counted = spelling in self._spelling_usage
        name_part = self._sudachi.parts[entry.part_of_speech_id()][3]
        if name_part == "名" or (name_part == "姓" and is_counted):
            self.writer.add_name(key, is_surname=name_part == "姓")
        if tag == Tag.PLACE and is_counted and not is_town and len(key) > 2:
            self._add_tag(key + "し", OLD_TOWN)
        # Rare names are most of the dictionary. They are looked up when someone types one.
        is_full_name = tag == Tag.PERSON and name_part == "一般"
        if not tag & (Tag.PERSON | Tag.PLACE) or is_town or is_full_name or is_counted:
            self._spellings.setdefault(spelling_key(spelling), spelling)

    def _read_town(self, spelling: str, reading: str) -> bool:
        ending = _TOWN_ENDINGS.get(spelling[-1], "?")
        if not reading.endswith(ending) or len(spelling) > 7 or "県" in spelling[1:-1]:
            return False
        if spelling[-1] == "区" and spelling[:-1] not in self._spelling_usage:
            return True
        for town in ((spelling, reading), (spelling[:-1], reading.removesuffix(ending))):
            self._towns.add(town)
            self._add_tag(quick_sound_key(town[1]), TOWN)
        return True

    def _read_inflected(self, entry: Morpheme, tag: int) -> None:
        """Add the everyday inflections of common words, so that たべた is no unknown word."""
        conjugation, form = self._sudachi.parts[entry.part_of_speech_id()][4:]
        endings = _endings(conjugation, form)
        if not endings or is_kana(entry.surface()):
            return
        plain = self._usage.get(
            quick_sound_key(reading_of(entry.dictionary_form_morpheme())), _NO_USE
        )
        is_common = max(plain.get(Tag.VERB, 0), plain.get(Tag.ADJECTIVE, 0)) >= FAMILIAR_USE
        reading = reading_of(entry)
        inflected = Tag.VERB_FORM if tag == Tag.VERB_STEM else tag
        if is_common and self._spelling_usage.get(entry.surface(), ("",))[0] in (reading, ""):
            for ending in endings:
                if len(reading + ending) > 2:
                    self._add_tag(quick_sound_key(reading + ending), inflected)

    def _add_tag(self, key: str, tag: int) -> None:
        self._tags[key] = self._tags.get(key, 0) | tag

    def write_spellings(self) -> Iterator[float]:
        for number, (key, spelling) in enumerate(self._spellings.items()):
            if number % 5000 == 0:
                yield number / len(self._spellings)
            tags = self._sudachi.tags_by_reading(spelling)
            first, first_tag, use = self._spelling_usage.get(spelling, ("", 0, 0))
            if spelling in self._quantities:
                first, first_tag = self._quantities[spelling], Tag.NOUN
                tags[first] = tags.get(first, 0) | Tag.NOUN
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
            noun = self._usage.get(quick_sound_key(kana), _NO_USE).get(Tag.NOUN, 0)
            usage = {**usage, Tag.NOUN: noun, Tag.VERB: 0, Tag.ADJECTIVE: 0}
        if tags & Tag.VERB_STEM:
            tags &= ~Tag.VERB_FORM
        return weigh(len(kana), tags & ~FORMS or tags, usage)

    def write_sounds(self) -> Iterator[float]:
        by_tiles: dict[str, tuple[Grade, str]] = {}
        uncounted: dict[tuple[int, int], Sound] = {}
        for number, (key, tags) in enumerate(self._tags.items()):
            if number % 20_000 == 0:
                yield number / len(self._tags)
            is_counted = key in self._usage or key in self._katakana_tags
            if not is_counted and (len(key), tags) not in uncounted:
                uncounted[len(key), tags] = self._weigh_sound(key, tags)
            sound = self._weigh_sound(key, tags) if is_counted else uncounted[len(key), tags]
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
