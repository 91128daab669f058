"""Finds the words or the heading in one row of a server's list, and what is wrong with it."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from engine.kana import sound_key, to_hiragana
from engine.words.cleaning import as_hiragana, clean
from engine.words.senses import MOST_KANA, is_hiragana

MOST_BYTES = 1_000_000
MOST_WORDS = 5000

Problem = Literal[
    "too_large",
    "workbook",
    "not_text",
    "empty",
    "too_many",
    "bad_csv",
    "extra_cells",
    "no_word",
    "no_reading",
    "bad_reading",
    "bad_length",
    "bad_status",
    "conflict",
]
_MESSAGES: dict[Problem, str] = {
    "too_large": f"the file is larger than {MOST_BYTES:,} bytes",
    "workbook": "this is a workbook; save it as CSV",
    "not_text": "the file is not text in UTF-8, UTF-16, Shift_JIS or EUC-JP",
    "empty": "the file has no words",
    "too_many": f"the file has more than {MOST_WORDS:,} words",
    "bad_csv": "a quotation mark is not closed",
    "extra_cells": "{value!r} is one cell too many; write one word a line",
    "no_word": "{value!r} holds no word",
    "no_reading": "{value!r} cannot be read; give its reading in kana",
    "bad_reading": "{value!r} is not that word's reading in kana",
    "bad_length": f"{{value!r}} does not have 2 to {MOST_KANA['mahjong']} kana",
    "bad_status": "{value!r} is neither allow nor ban",
    "conflict": "{value!r} is both allowed and banned",
}
LONGEST_SHOWN = 40


class WordListError(ValueError):
    """A screen can word its own message from `problem`, `value` and `line` (0 for none)."""

    def __init__(self, problem: Problem, value: str = "", line: int = 0) -> None:
        self.problem, self.value, self.line = problem, value[:LONGEST_SHOWN], line
        where = f"line {line}: " if line else ""
        super().__init__(where + _MESSAGES[problem].format(value=self.value))


Readings = Callable[[str], Sequence[str]]
"""`Referee.readings`."""


class Dictionary(NamedTuple):
    readings: Readings
    knows: Callable[[str], bool]
    """`Referee.knows`."""
    is_guessed: Callable[[str], bool]
    """`Referee.is_guessed`."""


COLUMNS = ("word", "reading", "status")
_STATUSES = {
    **dict.fromkeys(("allow", "allowed", "add", "added", "accept", "ok", "yes", "true"), True),
    **dict.fromkeys(("許可", "追加", "可", "○", "〇", "◯"), True),
    **dict.fromkeys(("ban", "banned", "block", "deny", "reject", "ng", "no", "false"), False),
    **dict.fromkeys(("禁止", "不可", "×", "✕"), False),
}
# Brackets hold a reading, and a dot between katakana may be part of a name.
_BETWEEN_WORDS = re.compile(
    r"(?:[\s,;，；、､。｡/／|｜：]|(?<=[」』])(?=[「『])|(?<![ァ-ヶー])[・･]|[・･](?![ァ-ヶ]))(?![^(（]{0,40}[)）])"
    r"(?![(（])"
)
_DOT = re.compile(r"[・･](?![^(（]{0,40}[)）])")
_LIST_MARK = re.compile(r"^\s*[0-9０-９]+[.．)）](?![0-9０-９])")
_has_kana = re.compile("[ぁ-ヿｦ-ﾟ]").search
_is_english = re.compile(r"\W*[a-z]+").fullmatch


class Entry(NamedTuple):
    """A word as it was typed."""

    word: str
    reading: str
    allowed: bool
    has_status: bool


def entries_of(
    cells: list[str], columns: list[str], dictionary: Dictionary, ban: bool
) -> list[Entry]:
    """With `ban`, a word that has no status of its own is banned."""
    if len(columns) < 2:
        columns = _guess_columns(cells, dictionary, ban)
    if not columns:
        return _free_entries(cells, dictionary, ban)
    if extra := next(filter(None, cells[len(columns) :]), ""):
        raise WordListError("extra_cells", extra)
    fields = dict(zip(columns, cells, strict=False))
    status = fields.get("status", "")
    allowed = _STATUSES.get(folded(status)) if folded(status) else not ban
    if allowed is None:
        raise WordListError("bad_status", status)
    reading = fields.get("reading", "")
    return [Entry(fields.get("word") or reading, reading, allowed, bool(status))]


def _guess_columns(cells: list[str], dictionary: Dictionary, ban: bool) -> list[str]:
    """The columns of a row that is one word with its reading or status. Others have none."""
    word, second, third, *rest = (*cells, "", "", "")
    if any(rest) or not (second or third):
        return []
    if third and folded(second) in _STATUSES:
        return ["word", "status", "reading"]
    if folded(word) in _STATUSES and second and kana_of(second) not in dictionary.readings(word):
        return []
    if not second or _is_reading(second, word, dictionary):
        return list(COLUMNS)
    # Only a column can teach a new reading. A ban loses nothing by taking both for words.
    is_allowed = not ban and _STATUSES.get(folded(third) or "allow")
    is_new_reading = is_in_kana(second) and not is_in_kana(word) and folded(second) not in _STATUSES
    return list(COLUMNS) if is_new_reading and (is_allowed or folded(third) in _STATUSES) else []


def _split_at_dots(piece: str, dictionary: Dictionary, *, allowed: bool) -> list[str]:
    """バカ・アホ is two words, and ハリー・ポッター one. In doubt, a ban must not miss a word."""
    parts = _DOT.split(piece)
    if len(parts) < 2 or dictionary.knows("".join(parts)):
        return [piece]
    return parts if (all if allowed else any)(map(dictionary.knows, parts)) else [piece]


def _free_entries(cells: list[str], dictionary: Dictionary, ban: bool) -> list[Entry]:
    """The words of a line as people type it: 馬鹿、あほ, or 工場 こうば 禁止."""
    line = _LIST_MARK.sub("", " ".join(",".join(cells).split()))
    pieces = [piece for piece in _BETWEEN_WORDS.split(line) if piece]
    if len(pieces) + len(_DOT.findall(line)) > 2 * MOST_WORDS:
        raise WordListError("too_many")
    allowed, has_status = not ban, False
    if len(pieces) > 1:
        # A status may open or close a line. One in the middle means columns that no header names.
        for end in (-1, 0):
            if folded(pieces[end]) in _STATUSES:
                allowed, has_status = _STATUSES[folded(pieces.pop(end))], True
                break
        for piece, following in pairwise(pieces):
            if folded(piece) in _STATUSES:
                raise WordListError("extra_cells", following)
    entries: list[Entry] = []
    # Bullets and other marks are no words.
    for piece in [piece for piece in pieces if any(map(str.isalnum, piece))] or [line]:
        if entries and not entries[-1].reading and _is_reading(piece, entries[-1].word, dictionary):
            entries[-1] = entries[-1]._replace(reading=piece)
        elif entries and allowed and _may_be_a_gloss(piece, entries[-1].word):
            raise WordListError("bad_reading", piece)
        else:
            parts = _split_at_dots(piece, dictionary, allowed=allowed)
            entries += (Entry(part, "", allowed, has_status) for part in parts)
    return entries


def _may_be_a_gloss(piece: str, word: str) -> bool:
    """A translation or a mistyped status must not be added as a word."""
    return bool(_is_english(piece)) and not (is_hiragana(kana_of(piece)) or word.isascii())


def _is_reading(text: str, word: str, dictionary: Dictionary) -> bool:
    """Whether the text is one of a word's readings, or kana for a word that has no sure one."""
    if folded(text) in _STATUSES or not is_hiragana(kana := kana_of(text)):
        return False
    known = dictionary.readings(word)
    if sound_key(kana) in map(sound_key, known):
        return True
    # A guess is seldom wrong at both ends, and so tells a reading from the next word.
    is_near = any(kana[0] == guess[0] or kana[-2:] == guess[-2:] for guess in known)
    return is_in_kana(text) and (not known or (is_near and dictionary.is_guessed(word)))


def kana_of(text: str) -> str:
    return as_hiragana(clean(text[: 10 * LONGEST_SHOWN])[0])


def is_in_kana(text: str) -> bool:
    """Romaji is not: its letters may be said in another way, as UFO's are."""
    return bool(_has_kana(text) and is_hiragana(kana_of(text)))


def folded(cell: str) -> str:
    return to_hiragana(unicodedata.normalize("NFKC", cell).strip(" '.。").lower())


Purpose = Literal["allow", "ban", "unsaid"]

_COLUMNS = {
    **dict.fromkeys(("word", "words", "spelling", "単語", "言葉", "ことば", "語", "表記"), "word"),
    **dict.fromkeys(
        ("reading", "kana", "読み", "よみ", "読み方", "よみがな", "ふりがな"), "reading"
    ),
    **dict.fromkeys(
        ("note", "notes", "めも", "備考", "意味", "説明", "理由", "no", "番号"), "note"
    ),
    **dict.fromkeys(("status", "state", "状態", "扱い", "区分", "可否", "すてーたす"), "status"),
}
_WORDS = "わーど|用語|単語|語句|語|言葉|ことば|words?"
_LIST = "りすと|一覧|集|list"
_TITLE = re.compile(
    rf"""\W*(?:.{{1,12}}の|list\ of\ )?
    (?: (?P<ban>(?:使用|放送)?禁止|使用不可|ぶらっく|ng|ban(?:ned)?|block(?:ed)?|bad|black)
      | (?P<allow>許可|追加|ok|allowed|allow|added|ほわいと|white) )?
    (?:\ |する|したい)? (?P<words>{_WORDS})? [\ の]? (?P<list>{_LIST})? \W*""",
    re.VERBOSE,
)
_LONGEST_TITLE = 40


def purpose_in(cell: str, *, is_expected: bool = False) -> Purpose | None:
    """What a heading says of the words below it. None for anything that is no heading.

    A bare 禁止 or 単語リスト may be a word of the list, unless a heading `is_expected` there.
    """
    if len(cell) > _LONGEST_TITLE or not (found := _TITLE.fullmatch(folded(cell))):
        return None
    if not (found["ban"] or found["allow"]):
        return "unsaid" if is_expected and found["words"] and found["list"] else None
    is_marked = not (cell[0].isalnum() and cell[-1].isalnum())
    if found["words"] or found["list"] or is_marked or is_expected:
        return "ban" if found["ban"] else "allow"
    return None


def column_named(cell: str) -> str:
    """Empty for a cell that names no column."""
    return _COLUMNS.get(folded(cell)) or ("word" if purpose_in(cell) else "")
