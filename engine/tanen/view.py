"""What one seat, or a spectator, may know."""

from msgspec import Struct

from engine.tanen import cards
from engine.tanen.facts import GameScored, Move
from engine.tanen.model import Doubt, Phase, Rules, State, waiting
from engine.voting import VotedWords


class View(Struct, frozen=True):
    seat: int | None
    hand: str
    """All the dealt cards until the seat has chosen. Empty for a spectator."""
    discarded: str

    rules: Rules
    game: int
    phase: Phase
    dealer: int
    turn: int
    kana: str
    """What the next word must start with. Empty until everyone has chosen."""
    face_up: str
    waiting: tuple[int, ...]
    """The seats that owe an answer."""

    # One entry for each seat.
    humans: tuple[bool, ...]
    totals: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    piles: tuple[int, ...]
    taken: tuple[str, ...]
    """The cards that a seat has won with words, which everyone saw change hands."""
    answers: tuple[bool | None, ...]
    """The ballots so far in the phase `vote`, and who wants to stop in the phase `next`."""

    history: tuple[Move, ...]
    """This game's moves, oldest first."""
    used: tuple[str, ...]
    voted_down: tuple[str, ...]
    lost_votes: int
    doubt: Doubt | None
    result: GameScored | None
    """The score of the game just ended, until the next is dealt."""
    voted_in: VotedWords = ()

    @property
    def keep_count(self) -> int:
        """How many cards this seat keeps in the opening."""
        return cards.keep_size(len(self.humans), dealer=self.seat == self.dealer)


def view_of(state: State, seat: int | None) -> View:
    return View(
        seat,
        "" if seat is None else state.hands[seat],
        "" if seat is None else state.discards[seat],
        state.rules,
        state.game,
        state.phase,
        state.dealer,
        state.turn,
        state.kana,
        state.face_up,
        waiting(state),
        state.humans,
        state.totals,
        tuple(map(len, state.hands)),
        state.piles,
        state.taken,
        state.answers,
        state.history,
        state.used,
        state.voted_down,
        state.lost_votes,
        state.doubt,
        state.result,
        state.voted_in,
    )
