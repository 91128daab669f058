"""The first stage of a build: what the dictionary's entries say about each reading and spelling."""

from collections import Counter
from collections.abc import Iterator

from sudachipy import Morpheme, SplitMode

from engine.kana import to_hiragana
from engine.words.index import IndexWriter, Joiners
from engine.words.senses import MOST_KANA, is_bound_form, is_katakana, quick_sound_key, spelling_key
from engine.words.spelling_out import quantities
from engine.words.sudachi import FORMS, Sudachi, Tag, is_kana, reading_of
from engine.words.usage import UsageCounter, UsualSpellings, english_that_is_romaji
from engine.words.vocabulary import vocabulary
from engine.words.weighing import BOUND, FAMILIAR_USE, OLD_TOWN, TOWN, Usage

_ROUGHLY_ALL_ENTRIES = 1_700_000  # for the progress bar only
_NOT_WORDS = Tag.SYMBOL | Tag.GRAMMAR | Tag.AFFIX
# Sudachi files these with companies and products.
_LANDMARKS = (
    *"駅寺城橋山川湖島",
    "神社",
    "神宮",
    "大社",
    "公園",
    "空港",
    "温泉",
    "タワー",
    "ドーム",
)
_TOWN_ENDINGS = {"県": "けん", "府": "ふ", "都": "と", "市": "し", "区": "く"}
# How many of the dictionary's compounds a word must end, or start, to be trusted in new ones.
_HEAD_COMPOUNDS = 3
_MODIFIER_COMPOUNDS = 4
_VOICED = "がぎぐげござじずぜぞだぢづでどばびぶべぼぱぴぷぺぽ"
NO_USE: Usage = {}


class Entries:
    def __init__(self, writer: IndexWriter) -> None:
        self.writer = writer
        self.sudachi = Sudachi()
        self.counter = UsageCounter(self.sudachi)
        self.usage = self.counter.by_sound
        self.spelling_usage = self.counter.by_spelling
        self.written = UsualSpellings(self.spelling_usage)
        self.tags: dict[str, int] = {}
        self.katakana_tags: dict[str, int] = {}
        self.spellings: dict[str, str] = {}
        self.towns: set[tuple[str, str]] = set()
        self.quantities: dict[str, str] = {}
        self._heads: Counter[str] = Counter()
        self._modifiers: Counter[str] = Counter()

    def read_entries(self) -> Iterator[float]:
        for number, entry in enumerate(self.sudachi.dictionary.entries()):
            if number % 20_000 == 0:
                yield number / _ROUGHLY_ALL_ENTRIES
            tag = self.sudachi.tag(entry)
            if tag & FORMS:
                self._read_inflected(entry, tag)
            elif not tag & _NOT_WORDS and not self._is_out_of_reach(entry, tag):
                self._read_word(entry, tag)
        self._add_numbers()
        self.written.prefer(vocabulary())
        self._write_joiners()
        for word in english_that_is_romaji():
            self.writer.add_english(word)

    def _add_numbers(self) -> None:
        """The dictionary leaves numbers and dates to the tokeniser."""
        self.quantities = dict(quantities())
        for spelling, reading in self.quantities.items():
            self.spellings[spelling] = spelling
            self._add_tag(quick_sound_key(reading), Tag.NUMBER)
            self.written.offer(quick_sound_key(reading), "noun", spelling, 0.25)

    def _write_joiners(self) -> None:
        def frequent(counts: Counter[str], least: int) -> frozenset[str]:
            return frozenset(key for key, count in counts.items() if key[2:] and count >= least)

        self.writer.add_joiners(
            Joiners(
                frequent(self._modifiers, _MODIFIER_COMPOUNDS),
                frequent(self._heads, _HEAD_COMPOUNDS),
            )
        )

    def _is_out_of_reach(self, entry: Morpheme, tag: int) -> bool:
        """Whether an entry is too long for any game, or is a postal address, as a third are."""
        length = len(entry.reading_form())
        if tag != Tag.PLACE or length <= MOST_KANA["tanen"]:
            return length > MOST_KANA["mahjong"]
        spelling = entry.surface()
        return not (spelling in self.spelling_usage or spelling[-1] in "市県" or is_kana(spelling))

    def _read_word(self, entry: Morpheme, tag: int) -> None:
        reading, spelling = reading_of(entry), entry.surface()
        if not reading:
            return
        key = quick_sound_key(reading)
        if tag == Tag.NAME and spelling.endswith(_LANDMARKS):
            tag = Tag.PLACE
        if tag == Tag.NOUN and reading[0] in _VOICED and self._is_half(entry, reading):
            self._add_tag(key, BOUND)
            if not is_kana(spelling):
                self.spellings.setdefault(spelling_key(spelling), spelling)
            return
        self._add_tag(key, tag)
        self.written.offer_entry(key, entry, reading, tag)
        if "を" in reading and "を" in to_hiragana(entry.normalized_form()):
            self.writer.add_with_wo(reading)
        if tag == Tag.ADJECTIVE:
            self._read_degree(entry)
        if tag == Tag.NOUN and len(parts := entry.split(SplitMode.A)) > 1:
            self._heads[quick_sound_key(reading_of(parts[len(parts) - 1]))] += 1
            self._modifiers[quick_sound_key(reading_of(parts[0]))] += 1
        if is_katakana(spelling):
            typed = quick_sound_key(to_hiragana(spelling))
            self.katakana_tags[typed] = self.katakana_tags.get(typed, 0) | tag
        if is_kana(spelling):
            self._add_tag(quick_sound_key(to_hiragana(spelling)), tag)
            return
        is_town = tag == Tag.PLACE and self._read_town(spelling, reading)
        is_counted = spelling in self.spelling_usage
        name_part = self.sudachi.parts[entry.part_of_speech_id()][3]
        if name_part == "名" or (name_part == "姓" and is_counted):
            self.writer.add_name(key, is_surname=name_part == "姓")
        if tag == Tag.PLACE and is_counted and not is_town and len(key) > 2:
            self._add_tag(key + "し", OLD_TOWN)
            self.written.offer(key + "し", "place", spelling + "市", 0)
        # Rare names are most of the dictionary. They are looked up when someone types one.
        is_full_name = tag == Tag.PERSON and name_part == "一般"
        if not tag & (Tag.PERSON | Tag.PLACE) or is_town or is_full_name or is_counted:
            self.spellings.setdefault(spelling_key(spelling), spelling)

    def _is_half(self, entry: Morpheme, reading: str) -> bool:
        """Whether a noun is voiced as in compounds. Sudachi lists such forms like any other."""
        standard = entry.normalized_form()
        if is_katakana(standard):
            return False
        readings = self.sudachi.tags_by_reading(standard)
        return is_bound_form(reading, (kana for kana, tags in readings.items() if tags & Tag.NOUN))

    def _read_town(self, spelling: str, reading: str) -> bool:
        ending = _TOWN_ENDINGS.get(spelling[-1], "?")
        if not reading.endswith(ending) or len(spelling) > 7 or "県" in spelling[1:-1]:
            return False
        if spelling[-1] == "区" and spelling[:-1] not in self.spelling_usage:
            return True
        for town in ((spelling, reading), (spelling[:-1], reading.removesuffix(ending))):
            self.towns.add(town)
            self._add_tag(quick_sound_key(town[1]), TOWN)
            self.written.offer(quick_sound_key(town[1]), "place", town[0], 0.25)
        return True

    def _read_inflected(self, entry: Morpheme, tag: int) -> None:
        """Add the everyday inflections of common words, so that たべた is no unknown word."""
        conjugation, form = self.sudachi.parts[entry.part_of_speech_id()][4:]
        endings = _endings(conjugation, form)
        if not endings or is_kana(entry.surface()):
            return
        plain = self.usage.get(
            quick_sound_key(reading_of(entry.dictionary_form_morpheme())), NO_USE
        )
        is_common = max(plain.get(Tag.VERB, 0), plain.get(Tag.ADJECTIVE, 0)) >= FAMILIAR_USE
        reading = reading_of(entry)
        inflected = Tag.VERB_FORM if tag == Tag.VERB_STEM else tag
        if is_common and self.spelling_usage.get(entry.surface(), ("",))[0] in (reading, ""):
            for ending in endings:
                if len(reading + ending) > 2:
                    self._add_tag(quick_sound_key(reading + ending), inflected)

    def _read_degree(self, entry: Morpheme) -> None:
        """A common adjective makes a noun with さ, as 高い makes 高さ."""
        spelling, reading = entry.surface(), reading_of(entry)
        counted_as, _, use = self.spelling_usage.get(spelling, ("", 0, 0))
        if use >= FAMILIAR_USE and counted_as == reading and reading[2:]:
            key = quick_sound_key(reading[:-1] + "さ")
            self._add_tag(key, Tag.NOUN)
            self.written.offer(key, "noun", spelling[:-1] + "さ", 0.05)

    def _add_tag(self, key: str, tag: int) -> None:
        self.tags[key] = self.tags.get(key, 0) | tag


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
