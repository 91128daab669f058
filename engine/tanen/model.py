"""The state of a match, and the house rules that shape it."""

from typing import Literal

from engine.game import Event, Feat, Record
from engine.options import HouseRule, Options, switch
from engine.tanen.facts import Fact, GameScored, Move
from engine.voting import VotedWords

ONE_GAME = 0
"""The target score of a match that is a single game."""

HOUSE_RULES = (
    HouseRule("turn_seconds", (10, 30, 60, 10800, 86400, 259200), 30),
    HouseRule("target", (ONE_GAME, 50, 100, 150, 200), 100, quick_default=ONE_GAME),
    switch("skip_long"),
    switch("object_to_any"),
    switch("honour"),
)

Phase = Literal["keep", "speak", "object", "vote", "next", "over"]
"""Each phase but the last is also the kind of its prompts."""

Events = list[Event[Fact]]
"""The events of one step, which the rules append to as they go."""


class Rules(Record, frozen=True):
    turn_seconds: int
    target: int
    skip_long: bool
    object_to_any: bool
    honour: bool
    banned: tuple[str, ...] = ()
    """Sound keys that CPUs avoid. The referee stops humans."""

    @classmethod
    def from_options(cls, options: Options) -> "Rules":
        chosen = options.resolve(HOUSE_RULES)
        return cls(
            turn_seconds=int(chosen["turn_seconds"]),
            target=int(chosen["target"]),
            skip_long=bool(chosen["skip_long"]),
            object_to_any=bool(chosen["object_to_any"]),
            honour=bool(chosen["honour"]),
        )


class Doubt(Record, frozen=True):
    """The word that waits for objections or a vote."""

    spelling: str
    reading: str
    reason: str = ""
    """Why there is a vote, as in `VoteOpened`. Empty until there is one."""
    written: str = ""
    """The dictionary's spelling, if the word is unfamiliar."""
    objector: int | None = None
    argument: str = ""
    silent: tuple[int, ...] = ()
    """The seats whose time to vote ran out."""
    onlookers: tuple[bool, ...] = ()
    is_appeal: bool = False
    """A lone speaker has asked the onlookers, and waits for the first to answer."""


class State(Record, frozen=True):
    """Tuples have one entry for each seat, except those of moves and words."""

    rules: Rules
    seed: bytes
    """Secret. Each game is shuffled from this and its number."""
    humans: tuple[bool, ...]
    totals: tuple[int, ...]
    best_words: tuple[Feat | None, ...]
    game: int
    dealer: int
    phase: Phase
    prompt_id: int
    """The id of the newest question."""
    answers: tuple[bool | None, ...]
    """Who has answered a question put to several seats, and whether with yes (or "stop")."""

    deck: str
    """The top card comes first."""
    hands: tuple[str, ...]
    discards: tuple[str, ...]
    taken: tuple[str, ...]
    """The part of each pile that words won."""
    bonus_cards: tuple[str, ...]
    piles: tuple[int, ...]
    """The size of each pile, which counts a lap bonus even when the deck had no card."""
    face_up: str = ""

    turn: int = 0
    turn_id: int = 0
    """The id of the speaker's prompt, which outlives a lost vote."""
    kana: str = ""
    lost_votes: int = 0
    doubt: Doubt | None = None
    history: tuple[Move, ...] = ()
    used: tuple[str, ...] = ()
    """The sound keys of this game's words."""
    voted_down: tuple[str, ...] = ()
    result: GameScored | None = None
    stopping: bool = False
    """The table agreed to stop, so the match ends as soon as it has a sole leader."""
    voted_in: VotedWords = ()
    self_counted: tuple[int, ...] = ()
    """The seats that have counted a word of their own."""


def voters(humans: tuple[bool, ...], speaker: int) -> list[int]:
    return [seat for seat, human in enumerate(humans) if human and seat != speaker]


def _yet_to_vote(state: State, word: Doubt) -> tuple[int, ...]:
    seats = [seat for seat in voters(state.humans, state.turn) if state.answers[seat] is None]
    is_alone = state.humans[state.turn] and sum(state.humans) == 1
    if word.is_appeal and is_alone and not word.onlookers:
        seats = [state.turn]
    return tuple([seat for seat in seats if seat not in word.silent])


def waiting(state: State) -> tuple[int, ...]:
    """The seats that owe an answer."""
    phase = state.phase
    if phase == "speak":
        return (state.turn,)
    if phase == "over":
        return ()
    if phase == "vote" and state.doubt:
        return _yet_to_vote(state, state.doubt)
    everyone = phase == "keep"
    return tuple(
        [
            seat
            for seat, answer in enumerate(state.answers)
            if answer is None and (everyone or state.humans[seat])
        ]
    )
