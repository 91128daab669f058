"""Which CPU takes a seat."""

from collections.abc import Sequence

from bot.tables.model import Player
from engine.game import Level
from engine.regulars import REGULARS


def regular(name: str) -> Player:
    return Player(level=REGULARS[name].level, regular=name)


def next_cpu(level: Level, seated: Sequence[Player], after: str = "") -> Player:
    """The level's next regular who has no seat or, once all have one, a CPU with no name."""
    names = [name for name, each in REGULARS.items() if each.level == level]
    start = names.index(after) + 1 if after in names else 0
    taken = {player.regular for player in seated}
    free = (name for name in (*names[start:], *names[:start]) if name not in taken)
    return next(map(regular, free), Player(level=level))
