"""The word lists that ship with the referee and overrule the dictionary."""

from collections.abc import Iterator
from pathlib import Path

from engine.kana import to_hiragana

_DATA = Path(__file__).with_name("data")


def read_list(name: str) -> Iterator[tuple[str, list[str]]]:
    """Each spelling of a list, with its readings.

    Entries are separated by spaces or lines. One is a word in kana, or `spelling=reading`, where
    either side may give several, separated by `/`.
    """
    for line in (_DATA / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        for entry in line.partition("#")[0].split():
            spellings, _, readings = entry.partition("=")
            for spelling in spellings.split("/"):
                yield spelling, readings.split("/") if readings else [to_hiragana(spelling)]
