"""What the votes of both word games share: who may vote, and what carries a question."""

from typing import Literal, NamedTuple, TypeVar

from engine.game import Refusal

Choice = TypeVar("Choice")

Appeal = Literal["", "count", "ask"]
"""A lone player's way on: count it and go unrated, or ask whoever is watching."""

VotedWords = tuple[tuple[str, str], ...]
"""The spelling and reading of each word that a match has voted in, oldest first."""


class ThemeWord(NamedTuple):
    theme: str
    spelling: str
    reading: str

    def __str__(self) -> str:
        """As it stands in a match's options. No reading holds a slash."""
        return f"{self.reading}/{self.theme}"


THEME_WORDS = "theme_words"
"""The key, among a match's extras, of those that its server has remembered."""

MAX_ARGUMENT = 80
_ENOUGH_VOTERS = 2


class Count(NamedTuple):
    """The answers of everyone but the claimant."""

    yes: int
    no: int
    silent: int = 0
    """Seated people whose time ran out."""

    def carries(self, *, is_backed: bool, own_yes: bool = True) -> bool:
        """`is_backed` says that the dictionary or a theme's list is on the claimant's side."""
        if is_backed:
            return not self.no or own_yes + self.yes + self.silent > self.no
        return self.yes > 0 and own_yes + self.yes > self.no

    def result(self, awaited: int, *, is_backed: bool, own_yes: bool = True) -> bool | None:
        """None while the awaited voters could still change it."""
        best, worst = (
            count.carries(is_backed=is_backed, own_yes=own_yes)
            for count in (
                self._replace(yes=self.yes + awaited),
                self._replace(no=self.no + awaited),
            )
        )
        return best if best == worst else None


def admits_onlookers(seated_voters: int) -> bool:
    return seated_voters < _ENOUGH_VOTERS


def with_onlooker(
    choices: tuple[Choice, ...], number: int, choice: Choice
) -> tuple[Choice, ...] | None:
    """Add the next onlooker's choice or change an earlier one's. None for any other number."""
    if not 0 <= number <= len(choices):
        return None
    return (*choices[:number], choice, *choices[number + 1 :])


def with_voted_word(words: VotedWords, spelling: str, reading: str) -> VotedWords:
    is_new = all(reading != known for _, known in words)
    return (*words, (spelling, reading)) if is_new else words


def argument_fault(argument: str, earlier: str) -> Refusal | None:
    if earlier:
        return Refusal("already_argued")
    if len(argument) > MAX_ARGUMENT:
        return Refusal("text_too_long", {"most": MAX_ARGUMENT})
    return None if argument.strip() else Refusal("no_argument")
