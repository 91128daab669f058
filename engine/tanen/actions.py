"""What a player can do. Each action answers the prompt whose kind is named beside it."""

from engine.game import Tagged
from engine.voting import Appeal
from engine.words.verdict import Verdict


class Keep(Tagged, frozen=True):
    """`keep`: the cards to hold, in any order. The rest leave the game."""

    cards: str


class Say(Tagged, frozen=True):
    """`speak`: a word, as the referee judged it."""

    verdict: Verdict
    appeal: Appeal = ""


class Pass(Tagged, frozen=True):
    """`speak`: give up the turn. The same kana goes to the next player."""


class Object(Tagged, frozen=True):
    """`object`: call a vote on the word. It counts as a no until the objector votes."""


class Allow(Tagged, frozen=True):
    """`object`: let the word through."""


class Vote(Tagged, frozen=True):
    """`vote`: whether the word should count. Onlookers may send it too."""

    yes: bool


class Abstain(Tagged, frozen=True):
    """`vote`: give no answer or, as the speaker, stop waiting for onlookers."""


class Argue(Tagged, frozen=True):
    """The speaker's one line during a vote. Needs no prompt."""

    argument: str


class Next(Tagged, frozen=True):
    """`next`: ready for another game, or willing to end the match here."""

    stop: bool = False


Action = Keep | Say | Pass | Object | Allow | Vote | Abstain | Argue | Next
