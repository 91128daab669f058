"""What a table is for."""

from engine.game import Tagged


class Public(Tagged, frozen=True):
    """An ordinary table, shown in its channel."""


class Private(Tagged, frozen=True):
    """Played by one person on their panel, with nothing posted to a channel."""


class Guided(Tagged, frozen=True):
    """A private lesson, which is not recorded."""


class Puzzle(Tagged, frozen=True):
    """A private try at a day's puzzle, which has a board of its own."""

    replay_at: float
    practises: str = ""
    """The past day that it repeats, in which case it is no try."""


class NightRound(Tagged, frozen=True):
    night_id: str


Purpose = Public | Private | Guided | Puzzle | NightRound
