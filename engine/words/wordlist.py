"""A server's own words as a file: plain text, or CSV however a spreadsheet saved it."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from engine.decoding import decode_text
from engine.kana import sound_key
from engine.words.cleaning import as_hiragana, clean
from engine.words.senses import MOST_KANA, is_hiragana

MOST_BYTES = 1_000_000
MOST_WORDS = 5000

Readings = Callable[[str], Sequence[str]]
"""`Referee.readings`."""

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
    "not_text": "the file is not text in UTF-8, UTF-16 or Shift_JIS",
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
_COLUMNS = ("word", "reading", "status")
_HEADINGS = {
    **dict.fromkeys(("word", "words", "spelling", "単語", "言葉", "ことば", "語", "表記"), "word"),
    **dict.fromkeys(
        ("reading", "kana", "読み", "よみ", "読み方", "よみがな", "ふりがな"), "reading"
    ),
    **dict.fromkeys(("status", "state", "状態", "扱い", "区分", "可否", "すてーたす"), "status"),
}
_STATUSES = {
    **dict.fromkeys(("allow", "allowed", "add", "added", "accept", "ok", "yes", "true"), True),
    **dict.fromkeys(("許可", "追加", "可", "○", "〇", "◯"), True),
    **dict.fromkeys(("ban", "banned", "block", "deny", "reject", "ng", "no", "false"), False),
    **dict.fromkeys(("禁止", "不可", "×", "✕"), False),
}
_DELIMITERS = "\t,;，、|"
_LONGEST_SHOWN = 40
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_Row = tuple[int, list[str]]


class ListedWord(NamedTuple):
    spelling: str
    reading: str
    """In hiragana. Its `sound_key` identifies the word."""
    allowed: bool = True


class WordListError(ValueError):
    """A screen can word its own message from `problem`, `value` and `line` (0 for none)."""

    def __init__(self, problem: Problem, value: str = "", line: int = 0) -> None:
        self.problem, self.value, self.line = problem, value[:_LONGEST_SHOWN], line
        where = f"line {line}: " if line else ""
        super().__init__(where + _MESSAGES[problem].format(value=self.value))


def make_word(text: str, reading: str, readings: Readings, *, allowed: bool = True) -> ListedWord:
    """Check one word. Without a `reading`, it takes the usual one."""
    spelling, aside = clean(text) if len(text) <= 10 * _LONGEST_SHOWN else ("", "")
    if not spelling or len(spelling) > _LONGEST_SHOWN:
        raise WordListError("no_word", text)
    own_kana = as_hiragana(spelling)
    if reading.strip():
        kana = as_hiragana(clean(reading[: 10 * _LONGEST_SHOWN])[0])
        # Two words on a line must not pass for a word and its reading.
        is_another_word = is_hiragana(own_kana) and sound_key(own_kana) != sound_key(kana)
        if is_another_word or not is_hiragana(kana):
            raise WordListError("bad_reading", reading)
    elif not is_hiragana(own_kana) and is_hiragana(as_hiragana(aside)):
        kana = as_hiragana(aside)
    elif not (kana := next(iter(readings(spelling)), "")):
        raise WordListError("no_reading", text)
    if not 2 <= len(kana) <= MOST_KANA["mahjong"]:
        raise WordListError("bad_length", kana)
    return ListedWord(spelling, kana, allowed)


def parse_word_list(data: bytes, readings: Readings) -> list[ListedWord]:
    """Read all of a file, or raise WordListError for its first fault. Repeats count once."""
    columns, rows = _find_columns(_rows(_text(data)))
    if len(rows) > MOST_WORDS:
        raise WordListError("too_many")
    words: dict[str, ListedWord] = {}
    for line, cells in rows:
        try:
            word = _parse_row(cells, columns, readings)
        except WordListError as error:
            raise WordListError(error.problem, error.value, line) from None
        if words.setdefault(sound_key(word.reading), word).allowed != word.allowed:
            raise WordListError("conflict", word.spelling, line)
    if not words and not columns:
        raise WordListError("empty")
    return list(words.values())


def export_word_list(words: Iterable[ListedWord]) -> bytes:
    """CSV in UTF-8, with the byte order mark that Excel needs to see that."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for spelling, reading, allowed in words:
        writer.writerow((_inert(spelling), _inert(reading), "allow" if allowed else "ban"))
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _inert(cell: str) -> str:
    """A spreadsheet runs a cell that starts with = or the like, unless a quote comes first."""
    return cell if cell[:1].isalnum() else "'" + cell


def _text(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise WordListError("too_large")
    if data.startswith(_WORKBOOK_MARKS):
        raise WordListError("workbook")
    try:
        return decode_text(data)
    except ValueError:
        raise WordListError("not_text") from None


def _rows(text: str) -> list[_Row]:
    """The rows that hold anything, without the empty columns to their left."""
    lines = ["" if re.match(r"\s*#|```|sep=.$", line) else line for line in text.split("\n")]
    delimiter = max(_DELIMITERS, key=lambda mark: sum(mark in line for line in lines))
    rows: list[_Row] = []
    reader = csv.reader(
        (line.rstrip() + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True
    )
    start = 1
    try:
        for cells in reader:
            # An unclosed quote swallows the lines after it, delimiters and all.
            if any("\n" in cell for cell in cells) and reader.line_num == len(lines):
                raise WordListError("bad_csv", line=start)
            if any(cells := [cell.strip() for cell in cells]):
                rows.append((start, cells))
            start = reader.line_num + 1
    except csv.Error:
        raise WordListError("bad_csv", line=start) from None
    margin = min((next(n for n, cell in enumerate(cells) if cell) for _, cells in rows), default=0)
    return [(line, cells[margin:]) for line, cells in rows]


def _folded(cell: str) -> str:
    return as_hiragana(unicodedata.normalize("NFKC", cell).strip(" '").lower())


def _find_columns(rows: list[_Row]) -> tuple[list[str], list[_Row]]:
    """The heading of each column, if there is a header, and the rows below it."""
    for number, (_, cells) in enumerate(rows):
        columns = [_HEADINGS.get(_folded(cell), "") for cell in cells]
        # Below a title, one heading is not enough: 単語 may be a word of the list.
        if len(set(columns) - {""}) > 1 or ("word" in columns and number == 0):
            is_title = all(sum(map(bool, above)) <= 2 for _, above in rows[:number])
            if is_title and number <= 5:
                return columns, [row for row in rows[number + 1 :] if row[1] != cells]
    return [], rows


def _parse_row(cells: list[str], columns: list[str], readings: Readings) -> ListedWord:
    if not columns:
        cells = _split_at_spaces(cells[0], readings) if len(cells) == 1 else cells
        is_status_second = len(cells) > 1 and _folded(cells[1]) in _STATUSES
        columns = ["word", "status", "reading"] if is_status_second else list(_COLUMNS)
    if extra := next(filter(None, cells[len(columns) :]), ""):
        raise WordListError("extra_cells", extra)
    fields = dict(zip(columns, cells, strict=False))
    status = fields.get("status", "")
    allowed = _STATUSES.get(_folded(status) or "allow")
    if allowed is None:
        raise WordListError("bad_status", status)
    reading = fields.get("reading", "")
    return make_word(fields.get("word") or reading, reading, readings, allowed=allowed)


def _split_at_spaces(line: str, readings: Readings) -> list[str]:
    """A name may hold a space, so split only before a status or a reading."""
    word, *rest = line.split()
    known = {*_STATUSES, *readings(word)} if rest else set()
    return [word, *rest] if all(_folded(cell) in known for cell in rest) else [line]
