"""Sudachi's entries and tags, in the referee's terms."""

import re
from itertools import count, takewhile

from sudachipy import Dictionary, Morpheme

from engine.kana import to_hiragana

is_kana = re.compile("[ぁ-ゖァ-ヶー]+").fullmatch
_is_reading = re.compile("[ァ-ヶ][ァ-ヶー]*").fullmatch


class Tag:
    """Kinds of entry, as bits. They are plain integers, since a build joins millions."""

    NOUN = 1 << 0
    PLACE = 1 << 1
    COUNTRY = 1 << 2
    NAME = 1 << 3
    PERSON = 1 << 4
    VERB = 1 << 5
    ADJECTIVE = 1 << 6
    NA_ADJECTIVE = 1 << 7
    VERB_STEM = 1 << 8
    """The form that also serves as a noun, as 走り does."""
    OTHER = 1 << 9
    VERB_FORM = 1 << 10
    ADJECTIVE_FORM = 1 << 11
    NUMBER = 1 << 12
    PRONOUN = 1 << 13
    AFFIX = 1 << 14
    GRAMMAR = 1 << 15
    SYMBOL = 1 << 16


FORMS = Tag.VERB_FORM | Tag.VERB_STEM | Tag.ADJECTIVE_FORM
_BY_PART_OF_SPEECH = (
    (("名詞", "固有名詞", "地名", "国"), Tag.COUNTRY),
    (("名詞", "固有名詞", "地名"), Tag.PLACE),
    (("名詞", "固有名詞", "人名"), Tag.PERSON),
    (("名詞", "固有名詞"), Tag.NAME),
    (("名詞", "数詞"), Tag.NUMBER),
    (("名詞", "普通名詞"), Tag.NOUN),
    (("代名詞",), Tag.PRONOUN),
    (("形状詞",), Tag.NA_ADJECTIVE),
    (("接頭辞",), Tag.AFFIX),
    (("接尾辞", "名詞的"), Tag.AFFIX),
    (("接尾辞",), Tag.GRAMMAR),
    (("助詞",), Tag.GRAMMAR),
    (("助動詞",), Tag.GRAMMAR),
    (("記号",), Tag.SYMBOL),
    (("補助記号",), Tag.SYMBOL),
    (("空白",), Tag.SYMBOL),
)


def _tag(part: tuple[str, ...]) -> int:
    is_plain = part[5] == "終止形-一般" and not part[4].startswith("文語")
    if part[0] == "動詞" and part[5] == "連用形-一般":
        return Tag.VERB_STEM
    if part[0] == "動詞":
        return Tag.VERB if is_plain else Tag.VERB_FORM
    if part[0] == "形容詞":
        return Tag.ADJECTIVE if is_plain else Tag.ADJECTIVE_FORM
    return next((tag for head, tag in _BY_PART_OF_SPEECH if part[: len(head)] == head), Tag.OTHER)


class Sudachi:
    def __init__(self) -> None:
        self.dictionary = Dictionary()
        self._tokenizer = self.dictionary.tokenizer()
        self.parts = list(takewhile(bool, map(self.dictionary.pos_of, count())))
        self._tags: dict[int, int] = dict(enumerate(map(_tag, self.parts)))

    def tokenize(self, text: str) -> list[Morpheme]:
        return list(self._tokenizer.tokenize(text))

    def tag(self, entry: Morpheme) -> int:
        return self._tags[entry.part_of_speech_id()]

    def tags_by_reading(self, spelling: str) -> dict[str, int]:
        """Each reading of a spelling, with the tags of all its entries."""
        found: dict[str, int] = {}
        for entry in self.dictionary.lookup(spelling):
            if reading := reading_of(entry):
                found[reading] = found.get(reading, 0) | self.tag(entry)
        return found


def reading_of(entry: Morpheme) -> str:
    """In hiragana, or empty where Sudachi has none."""
    return hiragana_or_nothing(entry.reading_form())


def hiragana_or_nothing(reading: str) -> str:
    """Sudachi gives what it cannot read back as it was written."""
    return to_hiragana(reading) if _is_reading(reading) else ""
