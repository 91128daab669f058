"""The long lists that say whether a word counts for a theme card with no vote."""

from functools import cache
from importlib.resources import files

from engine.mahjong.themes import themes
from engine.mahjong.tiles import word_key

_INCLUDE = "+"


def fitting(card_name: str) -> frozenset[str]:
    """The `word_key` of every word that fits a card. A server's own card has none."""
    return _keys(card_name) if card_name in _cpu_readings() else frozenset()


@cache
def _cpu_readings() -> dict[str, list[str]]:
    return {theme.name: [word.reading for word in theme.words] for theme in themes()}


@cache
def _lines() -> dict[str, str]:
    """The entries of each card and each kind, unsplit, because a hand needs only two cards."""
    data = files("engine.mahjong").joinpath("data")
    texts = (data.joinpath(name).read_text(encoding="utf-8") for name in ("kinds.txt", "fits.txt"))
    lines = (line for text in texts for line in text.splitlines() if not line.startswith("#"))
    return dict(line.split("|") for line in lines)


@cache
def _keys(name: str) -> frozenset[str]:
    keys = set(map(word_key, _cpu_readings().get(name, ())))
    for entry in _lines()[name].split():
        if entry.startswith(_INCLUDE):
            keys |= _keys(entry.removeprefix(_INCLUDE))
        else:
            keys.add(word_key(entry))
    return frozenset(keys)
