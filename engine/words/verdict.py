"""What the referee says about a word. Actions store it, so the rules need no dictionary."""

from typing import Literal

from engine.game import Record

Decision = Literal["accept", "vote", "reject"]


class Verdict(Record, frozen=True):
    decision: Decision
    reason: str | None = None
    """Why it is rejected or put to a vote."""
    spelling: str = ""
    """The word as it is shown: what was typed, without markup, emoji or punctuation."""
    reading: str = ""
    """In hiragana, with small kana and ー kept."""
    word_class: str = ""
    """One of `senses.WORD_CLASSES`."""
    familiar: bool = False
    """Common enough to pass with no pause for objections."""
    other_readings: tuple[str, ...] = ()
    """Further usual readings that fit too, so that the player should be asked."""
    written: str = ""
    """The usual spelling of the dictionary word that was matched, as 林檎 for りんご, if any."""
