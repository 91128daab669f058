"""The words that a player may type in place of tapping a button."""

from engine.kana import to_hiragana
from engine.mahjong.typed import split_words
from engine.words.cleaning import clean

_VERBS = {
    name: verb
    for verb, names in {
        "ron": ("ろん", "ron"),
        "tsumo": ("つも", "自摸", "tsumo"),
        "riichi": ("りーち", "立直", "riichi"),
        "pass": ("ぱす", "pass"),
        "call": ("ちょうだい", "ちょーだい", "頂戴", "call"),
    }.items()
    for name in names
}


def read_command(line: str) -> tuple[str, str]:
    """The verb that a line starts with, if any, and the words after it."""
    first, *rest = split_words(line) or [""]
    return _VERBS.get(to_hiragana(clean(first)[0]).lower(), ""), " ".join(rest)
