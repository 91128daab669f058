"""What can be wrong with a server's word list."""

from typing import Literal

from engine.words.senses import MOST_KANA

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
