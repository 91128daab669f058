"""A server's own words as a file: plain text, or CSV however a spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Iterable
from typing import NamedTuple

from engine.decoding import decode_text
from engine.kana import sound_key
from engine.words.cleaning import as_hiragana, clean
from engine.words.list_rows import (
    COLUMNS,
    LONGEST_SHOWN,
    MOST_BYTES,
    MOST_WORDS,
    Dictionary,
    Entry,
    Purpose,
    Readings,
    WordListError,
    column_named,
    entries_of,
    folded,
    is_in_kana,
    kana_of,
    purpose_in,
)
from engine.words.senses import MOST_KANA, is_hiragana

_MOST_ROWS_OF_A_HEAD = 6
_DELIMITERS = "\t,;，|"
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_Row = tuple[int, list[str]]


class ListedWord(NamedTuple):
    spelling: str
    reading: str
    """In hiragana. Its `sound_key` identifies the word."""
    allowed: bool = True


def make_word(text: str, reading: str, readings: Readings, *, allowed: bool = True) -> ListedWord:
    """Check one word. Without a `reading`, it takes the usual one."""
    spelling, aside = clean(text) if len(text) <= 10 * LONGEST_SHOWN else ("", "")
    if not spelling or len(spelling) > LONGEST_SHOWN:
        raise WordListError("no_word", text)
    is_kana = is_in_kana(spelling)
    if reading.strip():
        kana = kana_of(reading)
        # Two words on a line must not pass for a word and its reading.
        is_another_word = is_kana and sound_key(as_hiragana(spelling)) != sound_key(kana)
        if is_another_word or not is_hiragana(kana):
            raise WordListError("bad_reading", reading)
    elif not is_kana and is_hiragana(as_hiragana(aside)):
        kana = as_hiragana(aside)
    elif not (kana := next(iter(readings(spelling)), "")):
        if not allowed and spelling.isascii() and spelling.isalpha():
            # Nobody can play it, and it must not hold up the rest of a list of bans.
            return ListedWord(spelling, spelling.lower(), allowed)
        raise WordListError("no_reading", text)
    if not _fits_a_game(kana):
        raise WordListError("bad_length", kana)
    return ListedWord(spelling, kana, allowed)


class WordList(NamedTuple):
    words: list[ListedWord]
    is_plain: bool
    """Whether nothing in it says if its words are to be added or banned."""


def parse_word_list(text: str, dictionary: Dictionary, *, ban: bool = False) -> WordList:
    """Read all of a list, or raise WordListError for its first fault. Repeats count once.

    With `ban`, every word is banned. A banned spelling gives one entry for each of its readings,
    unless the list names one of them.
    """
    columns, purpose, rows = _find_columns(_rows(text))
    if len(rows) > MOST_WORDS:
        raise WordListError("too_many")
    words: dict[str, ListedWord] = {}
    implied: dict[str, ListedWord] = {}
    is_plain, readings = "status" not in columns and purpose == "unsaid", dictionary.readings
    for line, cells in rows:
        is_expected = len(rows) > 1 and (line == rows[0][0] or purpose != "unsaid")
        if not any(cells[1:]) and (heading := purpose_in(cells[0], is_expected=is_expected)):
            purpose = heading
            is_plain &= heading == "unsaid"
            continue
        try:
            for entry in entries_of(cells, columns, dictionary, ban or purpose == "ban"):
                is_plain &= not entry.has_status
                allowed = entry.allowed and not ban
                word = make_word(entry.word, entry.reading, readings, allowed=allowed)
                if words.setdefault(sound_key(word.reading), word).allowed != word.allowed:
                    raise WordListError("conflict", word.spelling)
                implied |= {sound_key(each.reading): each for each in _also(entry, word, readings)}
        except WordListError as error:
            raise WordListError(error.problem, error.value, line) from None
        if len(words) > MOST_WORDS:
            raise WordListError("too_many")
    if not words and not columns:
        raise WordListError("empty")
    further = (word for key, word in implied.items() if key not in words)
    return WordList([*words.values(), *further], is_plain)


def _also(entry: Entry, word: ListedWord, readings: Readings) -> list[ListedWord]:
    """The further readings that a ban must cover, or else its spelling could still be played."""
    if word.allowed:
        return []
    known = [kana for kana in readings(word.spelling) if _fits_a_game(kana)]
    is_named = entry.reading or clean(entry.word)[1]
    if is_named and sound_key(word.reading) in map(sound_key, known):
        return []
    return [word._replace(reading=kana) for kana in known]


def _fits_a_game(kana: str) -> bool:
    return 2 <= len(kana) <= MOST_KANA["mahjong"]


def export_word_list(words: Iterable[ListedWord]) -> bytes:
    """CSV in UTF-8, with the byte order mark that Excel needs to see that."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for spelling, reading, allowed in words:
        # An earlier release could store a reading that is not kana, which no import would take.
        kana = reading if is_hiragana(reading) else ""
        writer.writerow((_inert(spelling), kana, "allow" if allowed else "ban"))
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _inert(cell: str) -> str:
    """A spreadsheet runs a cell that starts with = or the like, unless a quote comes first."""
    return cell if cell[:1].isalnum() else "'" + cell


def text_of_file(data: bytes) -> str:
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
    # 、 parts columns only under a header. Elsewhere it parts words.
    headings = next(filter(str.strip, lines), "").split("、")
    if len(headings) > 1 and all(map(column_named, headings)):
        delimiter = "、"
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


def _find_columns(rows: list[_Row]) -> tuple[list[str], Purpose, list[_Row]]:
    """If there is a header: each column's heading, what the list is for, and the rows below."""
    for number, (_, cells) in enumerate(rows[:_MOST_ROWS_OF_A_HEAD]):
        columns = [column_named(cell) for cell in cells]
        # One heading is enough only in English: ことば may be a word of the list.
        is_english = any(
            name == "word" and folded(cell).isascii() and not purpose_in(cell)
            for name, cell in zip(columns, cells, strict=True)
        )
        is_header = is_english or (
            len(set(columns) - {""}) > 1 and {"word", "reading"} & {*columns}
        )
        if is_header and all(sum(map(bool, above)) <= 2 for _, above in rows[:number]):
            head = (cell for _, above in reversed(rows[: number + 1]) for cell in above)
            purpose = next(filter(None, map(purpose_in, head)), None) or "unsaid"
            return columns, purpose, [row for row in rows[number + 1 :] if row[1] != cells]
    return [], "unsaid", rows
