"""The word lists that ship with the referee and overrule the dictionary."""

import re
from collections.abc import Iterator
from pathlib import Path

from engine.kana import to_hiragana

_DATA = Path(__file__).with_name("data")


def read_list(name: str) -> Iterator[tuple[str, list[str]]]:
    """Each spelling of a list, with its readings.

    Entries are separated by spaces or lines. One is a word in kana, or `spelling=reading`, where
    either side may give several, separated by `/`.
    """
    return _entries(_text(name))


def read_sections(name: str) -> dict[str, list[tuple[str, list[str]]]]:
    """The entries of a list that is divided by headings in square brackets."""
    _, *parts = re.split(r"^\[(.+)\]$", _text(name), flags=re.MULTILINE)
    return {name: list(_entries(text)) for name, text in zip(parts[::2], parts[1::2], strict=True)}


def _text(name: str) -> str:
    return (_DATA / f"{name}.txt").read_text(encoding="utf-8")


def _entries(text: str) -> Iterator[tuple[str, list[str]]]:
    for line in text.splitlines():
        for entry in line.partition("#")[0].split():
            spellings, _, readings = entry.partition("=")
            for spelling in spellings.split("/"):
                yield spelling, readings.split("/") if readings else [to_hiragana(spelling)]
