"""The headings of a server's list: those of its columns, and those that say what it is for."""

import re
from typing import Literal

from engine.words.list_rows import folded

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
