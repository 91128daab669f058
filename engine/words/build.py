"""Builds the word index from Sudachi's entries, the open dictionaries' and wordfreq's counts."""

from collections.abc import Callable, Iterator

from engine.kana import enlarge
from engine.words.entries import NO_USE, Entries
from engine.words.index import IndexWriter, Sound
from engine.words.listed import NOT_HEARD
from engine.words.open_words import SHORTEST_BY_SOUND, OpenWord, read_open_words
from engine.words.senses import (
    UNKNOWN,
    Grade,
    Reading,
    Sense,
    quick_sound_key,
    spelling_key,
    without_okurigana,
)
from engine.words.sudachi import FORMS, Tag, reading_of
from engine.words.weighing import BOUND, TOWN, rank_readings, weigh, weigh_for_mahjong

# How much a noun must be written to outweigh the half of a compound that sounds the same.
_BESIDE_A_HALF = 0.3
_ROUGHLY_ALL_OPEN_WORDS = 450_000  # for the progress bar only
_HALF = Sense("noun", Grade.DOUBTFUL)


def build_index(progress: Callable[[float], None]) -> IndexWriter:
    builder = _Builder()
    stages = (
        (0.15, builder.entries.counter.count),
        (0.25, builder.entries.read_entries),
        (0.25, builder.write_spellings),
        (0.1, builder.write_sounds),
        (0.15, builder.write_open_words),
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
        self.entries = Entries(self.writer)

    def write_spellings(self) -> Iterator[float]:
        for number, (key, spelling) in enumerate(self.entries.spellings.items()):
            if number % 5000 == 0:
                yield number / len(self.entries.spellings)
            tags = self.entries.sudachi.tags_by_reading(spelling)
            first, first_tag, use = self.entries.spelling_usage.get(spelling, ("", 0, 0))
            if spelling in self.entries.quantities:
                first, first_tag = self.entries.quantities[spelling], Tag.NOUN
                tags[first] = tags.get(first, 0) | Tag.NOUN
            if (
                not first
                and len(tags) > 1
                and len(tokens := self.entries.sudachi.tokenize(spelling)) == 1
            ):
                first = reading_of(tokens[0])
            senses = {}
            for kana in tags:
                if (spelling, kana) in self.entries.towns:
                    tags[kana] |= TOWN
                senses[kana] = self._weigh_spelt(kana, tags[kana], first_tag, use * (kana == first))
            if tags:
                readings = rank_readings(senses, tags, first)
                self.writer.add_spelling(key, readings)
                if tags[readings[0].kana] & Tag.NOUN:
                    self._write_shortened(spelling)
        self.entries.spellings.clear()
        self.entries.spelling_usage.clear()

    def _write_shortened(self, spelling: str) -> None:
        short = without_okurigana(spelling)
        if short != spelling and not self.entries.sudachi.tags_by_reading(short):
            self.writer.add_variant(spelling_key(short), spelling)

    def _weigh_spelt(self, kana: str, tags: int, counted_as: int, use: float) -> Sense:
        usage = {counted_as: use} if use else {}
        if tags & Tag.NOUN:
            # The spelling settles that it is the noun, and how well it is known goes by sound.
            noun = self.entries.usage.get(quick_sound_key(kana), NO_USE).get(Tag.NOUN, 0)
            usage = {**usage, Tag.NOUN: noun, Tag.VERB: 0, Tag.ADJECTIVE: 0}
        if tags & Tag.VERB_STEM:
            tags &= ~Tag.VERB_FORM
        return weigh(len(kana), tags & ~FORMS or tags, usage)

    def write_sounds(self) -> Iterator[float]:
        by_tiles: dict[str, tuple[Grade, str]] = {}
        uncounted: dict[tuple[int, int], Sound] = {}
        for number, (key, tags) in enumerate(self.entries.tags.items()):
            if number % 20_000 == 0:
                yield number / len(self.entries.tags)
            is_counted = (
                key in self.entries.usage or key in self.entries.katakana_tags or tags & BOUND
            )
            if not is_counted and (len(key), tags) not in uncounted:
                uncounted[len(key), tags] = self._weigh_sound(key, tags)
            sound = self._weigh_sound(key, tags) if is_counted else uncounted[len(key), tags]
            if sound.hiragana == UNKNOWN:
                continue
            written = (
                self.entries.written.of(key, sound.hiragana),
                self.entries.written.of(key, sound.katakana, in_katakana=True),
                self.entries.written.of(key, sound.mahjong),
            )
            self.writer.add_sound(key, sound, written)
            grade = sound.mahjong.grade
            is_obscure_place = tags == Tag.PLACE and key not in self.entries.usage
            if grade >= Grade.KNOWN and not is_obscure_place and (tiles := enlarge(key)) != key:
                by_tiles[tiles] = max(by_tiles.get(tiles, (grade, key)), (grade, key))
        for tiles, (_, key) in by_tiles.items():
            self.writer.add_tiles(tiles, key)

    def write_open_words(self) -> Iterator[float]:
        """They only fill gaps, and none is familiar."""
        halves = {key for key, tags in self.entries.tags.items() if tags & BOUND}
        # The rest of the build needs none of it, and its memory is the first start's peak.
        del self.entries
        for number, word in enumerate(read_open_words()):
            if number % 20_000 == 0:
                yield number / _ROUGHLY_ALL_OPEN_WORDS
            key = quick_sound_key(word.reading)
            if len(key) >= SHORTEST_BY_SOUND and key not in halves:
                self._write_open_sound(key, word)
            if word.is_misread:
                self._write_open_spelling(word)

    def _write_open_sound(self, key: str, word: OpenWord) -> None:
        sound, written = self.writer.heard(key) or NOT_HEARD
        wins = [word.outweighs(sense) for sense in sound]
        if any(wins):
            self.writer.add_sound(
                key,
                Sound(*(word.sense if new else old for new, old in zip(wins, sound, strict=True))),
                [word.spelling if new else old for new, old in zip(wins, written, strict=True)],
            )
        if wins[-1] and word.sense.word_class == "noun" and (tiles := enlarge(key)) != key:
            self.writer.add_tiles(tiles, key)

    def _write_open_spelling(self, word: OpenWord) -> None:
        key = spelling_key(word.spelling)
        if (readings := self.writer.readings(key)) is None:
            return
        same = next((each for each in readings if each.kana == word.reading), None)
        if same is None or word.outweighs(same.sense):
            others = [each for each in readings if each is not same]
            sure = [each for each in others if each.sense.grade >= Grade.KNOWN]
            doubtful = [each for each in others if each not in sure]
            self.writer.add_spelling(key, [*sure, Reading(word.reading, word.sense), *doubtful])

    def _weigh_sound(self, key: str, tags: int) -> Sound:
        usage = self.entries.usage.get(key, NO_USE)
        if tags & BOUND and self.entries.written.noun_use(key) < _BESIDE_A_HALF:
            tags &= ~Tag.NOUN
            usage = {**usage, Tag.NOUN: 0}
            other = weigh(len(key), tags, usage)
            other = other if other.grade == Grade.FAMILIAR or tags & TOWN else _HALF
            return Sound(other, other, weigh_for_mahjong(other, tags, usage))
        hiragana = katakana = weigh(len(key), tags, usage)
        spelt = self.entries.katakana_tags.get(key, 0)
        if spelt & Tag.NOUN and hiragana.grade == Grade.DOUBTFUL:
            katakana = weigh(len(key), Tag.NOUN, {Tag.NOUN: usage.get(Tag.NOUN, 0)})
        return Sound(hiragana, katakana, weigh_for_mahjong(hiragana, tags, usage))
