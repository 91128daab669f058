"""What one seat may see, and what follows from that alone."""

from typing import Literal

from msgspec import Struct

from engine.mahjong.layout import Layout, concealed, lay_out, wanted_by
from engine.mahjong.model import (
    SEATS,
    STRIKES,
    Claim,
    Deal,
    Hand,
    Phase,
    Result,
    Rules,
    Seat,
    Standing,
    State,
    Word,
)
from engine.mahjong.tiles import sort_tiles, without
from engine.voting import ThemeWord, VotedWords, admits_onlookers

Question = Literal["turn", "claim", "typing", "vote", "appeal", "tenpai", "next"]

WINDOW_QUESTIONS: dict[Standing, Question] = {
    "asked": "claim",
    "held": "claim",
    "call": "typing",
    "ron": "typing",
}
_NO_HAND = Hand("", 0)


class View(Struct, frozen=True):
    seat: int | None
    rules: Rules
    deal: Deal
    seats: tuple[Seat, ...]
    wall: int
    phase: Phase
    turn: int
    tile: str
    """The discard on offer or, in the turn after a call, the kana that may not be discarded."""
    hand: Hand
    """Empty for a spectator."""
    asked: Question | None
    """The kind of this seat's prompt."""
    ballot: Claim | None
    waiting_for: tuple[int, ...]
    """Who has yet to vote, or to finish reading a result. Never tells of a claim window."""
    result: Result | None
    argument: str = ""
    onlooker_votes: int = 0
    voted_in: VotedWords = ()
    voted_for_themes: tuple[ThemeWord, ...] = ()

    @property
    def me(self) -> Seat:
        if self.seat is None:
            raise ValueError("a spectator has no seat")
        return self.seats[self.seat]

    @property
    def layout(self) -> Layout:
        """The hand, grouped into the words that the player last arranged."""
        return lay_out(concealed(self.hand.layout, self.me.open_words), self.hand.tiles)

    @property
    def offered(self) -> str:
        """The discard, while the player is claiming it."""
        return self.tile if self.asked == "typing" else ""

    @property
    def claiming_layout(self) -> Layout:
        """`layout`, with the discard in hand while the player is claiming it."""
        words = concealed(self.hand.layout, self.me.open_words)
        return lay_out(words, self.hand.tiles + self.offered, using=self.offered)

    @property
    def ready_calls(self) -> tuple[Word, ...]:
        """The player's own words that the discard completes, or is in."""
        words = {}
        for word in concealed(self.hand.layout, self.me.open_words):
            laid = lay_out((word,), self.hand.tiles + self.tile, using=self.tile)
            if not laid.missing and self.tile in laid.groups[0].tiles:
                words[word.reading] = word
        return tuple(words.values())

    @property
    def wanted(self) -> str:
        """The tiles that hold a claim window for this seat."""
        return self._wanted_beside(self.hand.tiles)

    @property
    def has_useless_draw(self) -> bool:
        """Whether the player is in riichi, and has drawn a tile that they are not waiting for."""
        drawn = self.hand.drawn
        if not (drawn and self.me.riichi):
            return False
        return drawn not in self._wanted_beside(without(self.hand.tiles, drawn))

    def _wanted_beside(self, tiles: str) -> str:
        wanted = wanted_by(concealed(self.hand.layout, self.me.open_words), tiles)
        if registered := self.hand.registered:
            words = [Word(word.spelling, word.reading) for word in registered.words]
            wanted += wanted_by(words, tiles)
        return sort_tiles("".join(set(wanted)))

    @property
    def legal_discards(self) -> str:
        """The tiles that may be discarded now, duplicates included."""
        if self.asked != "turn":
            return ""
        if self.me.riichi:
            return self.hand.drawn
        return self.hand.tiles.replace(self.tile, "") if self.tile else self.hand.tiles

    @property
    def default_discard(self) -> str:
        """The drawn tile, unless it has been put in a word and another is left over."""
        drawn, legal, layout = self.hand.drawn, self.legal_discards, self.layout
        spare = [tile for tile in layout.leftover if tile in legal]
        if drawn and (drawn in spare or not spare):
            return drawn
        return (spare or [tile for tile in layout.held if tile in legal])[-1]

    @property
    def call_bar(self) -> str | None:
        """The refusal code that any call would meet, whatever the tiles."""
        if self.me.riichi:
            return "call_in_riichi"
        if not self.wall:
            return "call_on_last_discard"
        if self.hand.backouts >= STRIKES:
            return "calls_barred"
        return "calls_paused" if self.me.call_paused else None

    @property
    def win_bar(self) -> str | None:
        """The refusal code that any win would meet, whatever the tiles."""
        if self.me.lost_votes >= STRIKES:
            return "wins_barred"
        if self.me.win_paused:
            return "wins_paused"
        return "win_after_call" if self.asked == "turn" and not self.hand.drawn else None

    @property
    def riichi_bar(self) -> str | None:
        """The refusal code that any riichi would meet, whatever the tiles."""
        if self.me.riichi:
            return "already_riichi"
        if self.me.open_words:
            return "riichi_open_hand"
        if self.me.lost_votes >= STRIKES:
            return "wins_barred"
        return "riichi_no_draw_left" if self.wall < SEATS else None


def voters(seats: tuple[Seat, ...], claimant: int) -> tuple[int, ...]:
    """Who votes on a seat's claim. CPUs abstain."""
    return tuple(seat for seat in range(SEATS) if seat != claimant and seats[seat].human)


def is_open_to_onlookers(seats: tuple[Seat, ...], claim: Claim) -> bool:
    return admits_onlookers(len(voters(seats, claim.seat)))


def waiting_for(state: State) -> tuple[int, ...]:
    """A lone claimant who has asked the onlookers waits for the first of them."""
    ballot = state.ballot
    if ballot is None:
        return state.reading
    claim = ballot.claim
    everyone = voters(state.seats, claim.seat)
    if claim.appeal == "ask" and state.seats[claim.seat].human and not ballot.onlookers:
        everyone = everyone or (claim.seat,)
    return tuple(s for s in everyone if ballot.votes[s] is None and s not in ballot.silent)


def question(state: State, seat: int) -> Question | None:
    phase = state.phase
    if phase == "turn" or phase == "tenpai":
        return phase if seat == state.turn else None
    if phase == "window":
        return WINDOW_QUESTIONS.get(state.hands[seat].standing)
    if seat not in waiting_for(state):
        return None
    if state.ballot:
        return "appeal" if seat == state.ballot.claim.seat else "vote"
    return "next"


def view_of(state: State, seat: int | None) -> View:
    return View(
        seat,
        state.rules,
        state.deal,
        state.seats,
        len(state.wall),
        state.phase,
        state.turn,
        state.tile,
        _NO_HAND if seat is None else state.hands[seat],
        None if seat is None else question(state, seat),
        state.ballot.claim if state.ballot else None,
        waiting_for(state),
        state.result,
        state.ballot.argument if state.ballot else "",
        len(state.ballot.onlookers) if state.ballot else 0,
        state.voted_in,
        state.voted_for_themes,
    )
