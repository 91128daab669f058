"""What a mahjong match stores."""

from typing import Literal

from engine.game import Feat, Record
from engine.mahjong.tiles import MIN_WORD
from engine.voting import Appeal, Count, ThemeWord, VotedWords
from engine.words.verdict import Decision, Verdict

SEATS = 4
START_POINTS = 50
MAX_REPEATS = 3
STRIKES = 2
"""This many lost votes bar a win for the hand, and this many back-outs bar calls."""

Phase = Literal["turn", "window", "ballot", "tenpai", "result", "over"]
Purpose = Literal["call", "ron", "tsumo", "riichi", "tenpai"]
LineKind = Literal["unknown", "rare", "theme", "conversation", "connection"]
Standing = Literal["idle", "asked", "held", "call", "ron", "answered"]


class Sparse(Record, frozen=True, omit_defaults=True):
    """Stored without the fields that have their default, so a default may never change."""


class Rules(Sparse, frozen=True):
    rounds: int
    """How often the deal goes round, or 0 for a single hand."""
    turn_seconds: int
    claim_seconds: int
    four_point_minimum: bool = False
    one_short_word: bool = False
    full_tsumo: bool = False
    honour: bool = False
    banned: tuple[str, ...] = ()
    """Sound keys that CPUs avoid. The referee stops humans."""


class Card(Sparse, frozen=True):
    """A theme card. A server's own has no English name and no word list."""

    name: str
    english: str = ""
    also: tuple[str, ...] = ()
    """The `word_key` of each word that the server has remembered for it."""


class Deal(Sparse, frozen=True):
    """Where the match stands."""

    number: int
    """Which hand this is, from 1."""
    dealer: int
    moved: int
    """How often the deal has moved on. The round is `moved // 4 + 1`."""
    repeats: int
    themes: tuple[Card, ...]
    set_aside: int = 0
    """How many tiles a prepared deal leaves out."""

    @property
    def is_prepared(self) -> bool:
        return self.set_aside > 0


class Word(Record, frozen=True, array_like=True):
    spelling: str
    reading: str


class WordNote(Record, frozen=True, array_like=True):
    """What is known of a word in a layout. Only its player sees it."""

    reading: str
    decision: Decision
    may_be_chat: bool = False
    """Whether it came from a line in the DM, which the player may not have meant as a word."""
    is_rare_pair: bool = False
    """Whether it is a rare word of two tiles, which does not pass for a lone player."""

    @classmethod
    def of(cls, verdict: Verdict, *, may_be_chat: bool = False) -> "WordNote":
        is_rare = verdict.decision == "accept" and not verdict.familiar
        is_pair = len(verdict.reading) == MIN_WORD
        return cls(verdict.reading, verdict.decision, may_be_chat, is_rare and is_pair)


class Arrangement(Record, frozen=True, array_like=True):
    layout: tuple[Word, ...]
    notes: tuple[WordNote, ...]


class Laid(Sparse, frozen=True):
    """A word on the table, with the very tiles that spell it."""

    spelling: str
    reading: str
    tiles: str
    open: bool = False
    written: str = ""
    """The dictionary's spelling, if the word is unfamiliar."""


class Declaration(Sparse, frozen=True):
    """A whole hand in the player's words. Open words that it leaves out are added at the end."""

    words: tuple[Verdict, ...]
    themed: tuple[int, ...] = ()
    """Which of the words are said to fit a theme."""
    conversation: tuple[int, ...] = ()
    connection: str = ""
    """What links all the words, if that yaku is claimed."""
    appeal: Appeal = ""


class Line(Sparse, frozen=True):
    """One question on a ballot, about some of a claim's words."""

    kind: LineKind
    words: tuple[int, ...] = ()


class Claim(Sparse, frozen=True):
    """A call or a declaration that has passed every check that a machine can make."""

    seat: int
    purpose: Purpose
    tile: str
    """The tile that is called, won on or waited for."""
    words: tuple[Laid, ...]
    lines: tuple[Line, ...] = ()
    connection: str = ""
    bonuses: tuple[str, ...] = ()
    """Which of riichi, ippatsu, tsumo and last_tile apply."""
    appeal: Appeal = ""
    """Set only where a lone player's claim has a line that would fail without it."""


class Tally(Sparse, frozen=True):
    """How a line was decided. Nobody is named if there was no ballot."""

    line: Line
    passed: bool
    agreed: tuple[int, ...] = ()
    objected: tuple[int, ...] = ()
    """In both, the numbers from 4 up are onlookers."""
    silent: int = 0

    @property
    def count(self) -> Count:
        return Count(len(self.agreed), len(self.objected), self.silent)

    @property
    def is_answered(self) -> bool:
        return bool(self.agreed or self.objected)


class Score(Sparse, frozen=True):
    yaku: tuple[tuple[str, int], ...] = ()
    """Each yaku's key and points, in the order of the rules."""
    points: int = 0


class Plan(Record, frozen=True, array_like=True):
    """What a CPU will claim if this tile is discarded."""

    tile: str
    purpose: Literal["call", "ron"]
    words: tuple[Word, ...]


class Orders(Sparse, frozen=True):
    """A CPU's standing orders until its next turn.

    They spare it a move on every discard, and nobody ever waits for it to claim.
    """

    plans: tuple[Plan, ...] = ()
    layout: tuple[Word, ...] = ()


class Seat(Sparse, frozen=True):
    """What everyone knows about a player."""

    human: bool
    points: int
    discards: str = ""
    open_words: tuple[Laid, ...] = ()
    riichi: bool = False
    ippatsu: bool = False
    shown: tuple[Laid, ...] = ()
    """The hand as it was shown for a win that was voted down."""
    lost_votes: int = 0
    win_paused: bool = False
    """From a lost vote on a win until after the next discard."""
    call_paused: bool = False
    """From a lost vote on a call until the next draw."""


class Hand(Sparse, frozen=True):
    """What only its player knows."""

    tiles: str
    """Sorted, with the drawn tile and without the open words."""
    persona: int
    """Decides which words a CPU in this seat knows."""
    drawn: str = ""
    layout: tuple[Word, ...] = ()
    """A word that has been laid open keeps its place here."""
    typed: str = ""
    wanted_only: bool = False
    registered: Declaration | None = None
    """The winning hand named at riichi."""
    backouts: int = 0
    standing: Standing = "idle"
    """The seat's part in the claim window; `call` and `ron` are reservations."""
    claim: Claim | None = None
    """A claim on the discard that has yet to be heard."""
    plans: tuple[Plan, ...] | None = None
    """A CPU's standing claims. Until it has given any, it is asked like a person."""
    notes: tuple[WordNote, ...] = ()
    earlier: tuple[Arrangement, ...] = ()
    """What undoing goes back to, the latest last."""
    is_declaring: bool = False
    """Whether the player has taken time, this turn, to declare tsumo or riichi."""
    was_unanswered: bool = False
    """Whether a ballot has gone unanswered since the player's last discard."""


class Ballot(Sparse, frozen=True):
    claim: Claim
    votes: tuple[tuple[int, ...] | None, ...] = (None,) * SEATS
    """For each seat that has voted, the lines that it rejects."""
    silent: tuple[int, ...] = ()
    """The seats whose time to vote ran out."""
    onlookers: tuple[tuple[int, ...], ...] = ()
    argument: str = ""


class Revealed(Sparse, frozen=True):
    """A hand as it stood at the end."""

    tiles: str
    layout: tuple[Word, ...] = ()
    open_words: tuple[Laid, ...] = ()


class Result(Sparse, frozen=True):
    deal: Deal
    claim: Claim | None
    """The win or, after a draw, the dealer's proof of tenpai."""
    tallies: tuple[Tally, ...]
    score: Score
    discarder: int | None
    """Who dealt into a ron."""
    payments: tuple[int, ...]
    """What each seat gains or loses."""
    points: tuple[int, ...]
    hands: tuple[Revealed, ...]
    sequel: Literal["repeat", "move", "end"]
    banned_examples: tuple[str, ...] = ()
    """The words of this hand's themes that the server had banned when it ended."""

    @property
    def winner(self) -> int | None:
        return self.claim.seat if self.claim and self.claim.purpose != "tenpai" else None


class State(Sparse, frozen=True):
    rules: Rules
    seed: bytes
    deal: Deal
    wall: str
    seats: tuple[Seat, ...]
    hands: tuple[Hand, ...]
    phase: Phase
    turn: int
    """Who is to discard, or has just discarded."""
    serial: int
    """Counts public changes of phase. Prompt ids come from it, so they tell no secret."""
    tile: str = ""
    """The discard on offer or, in the turn after a call, the kana that may not be discarded."""
    ballot: Ballot | None = None
    result: Result | None = None
    reading: tuple[int, ...] = ()
    """Who is still reading the result."""
    own_themes: tuple[str, ...] = ()
    feats: tuple[Feat, ...] = ()
    voted_in: VotedWords = ()
    self_counted: tuple[int, ...] = ()
    """The seats that have counted a claim of their own."""
    theme_words: tuple[str, ...] = ()
    """Those that the server has remembered, each as a `ThemeWord` writes itself."""
    voted_for_themes: tuple[ThemeWord, ...] = ()
