"""Mahjong for tests: the conformance hooks, and a short way to set up a position."""

from msgspec.structs import replace

from engine.mahjong.actions import (
    Argue,
    Arrange,
    Call,
    CountIt,
    Discard,
    Pass,
    ProveTenpai,
    Reserve,
    Riichi,
    SetWantedOnly,
    UndoArrange,
    Vote,
    Win,
)
from engine.mahjong.game import GAME
from engine.mahjong.model import Card, Declaration, Word
from engine.mahjong.tiles import KINDS, TILES, sort_tiles, tiles_of, without
from engine.options import Options
from engine.rng import Rng, derive_seed
from engine.words.verdict import Verdict
from tests.engine.driving import Driver


def check_pieces(state):
    tiles = state.wall
    for seat, hand in zip(state.seats, state.hands, strict=True):
        own = hand.tiles + "".join(word.tiles for word in seat.open_words)
        assert len(own) in (13, 14)
        assert hand.drawn in hand.tiles
        tiles += own + seat.discards
    assert sort_tiles(tiles) == TILES
    assert sum(seat.points for seat in state.seats) == 200


def reshuffle_hidden(state, seat, rng):
    """Redeal the wall and the other hands, and forget those seats' words and choices.

    A hand that is on show, or behind a claim that awaits its hearing, keeps its tiles.
    """
    voting_on = state.ballot.claim.seat if state.ballot else None
    others = [
        other
        for other, hand in enumerate(state.hands)
        if other not in (seat, voting_on) and not hand.claim and not state.result
    ]
    pool = "".join(rng.shuffled(state.wall + "".join(state.hands[o].tiles for o in others)))
    hands = list(state.hands)
    for other in others:
        old = hands[other]
        tiles, pool = pool[: len(old.tiles)], pool[len(old.tiles) :]
        hands[other] = replace(
            old,
            tiles=sort_tiles(tiles),
            drawn=old.drawn and tiles[0],
            persona=rng.below(1 << 32),
            layout=(),
            typed="",
            notes=(),
            earlier=(),
            registered=None,
            plans=old.plans and (),
        )
    return replace(state, seed=derive_seed(rng.below(1 << 32)), wall=pool, hands=tuple(hands))


def _made_up_declaration(tiles, rng):
    """Any split of the tiles, with a random verdict on each word and random yaku."""
    tiles, words = "".join(rng.shuffled(tiles)), []
    while tiles:
        size = 2 + rng.below(5)
        size = size if len(tiles) - size >= 2 else len(tiles)
        reading, tiles = "".join(sorted(tiles[:size], key="ー".__eq__)), tiles[size:]
        words.append(word(reading + rng.choice(["", "", "?", "!"])))
    ticked = tuple(index for index in range(len(words)) if rng.below(2))
    connection, appeal = rng.choice(["", "all rhyme"]), rng.choice(["", "count", "ask"])
    return Declaration(tuple(words), ticked, ticked[: 2 * rng.below(2)], connection, appeal)


def human_action(state, seat, rng):
    """Something that a person might try. It may be refused."""
    view = GAME.view(state, seat)
    tiles, roll = view.hand.tiles, rng.below(100)
    if roll < 4:
        return arrange(" ".join(rng.choice(KINDS[:-1]) + rng.choice(tiles) for _ in range(3)))
    if roll < 6:
        return SetWantedOnly(rng.below(2) == 0)
    if roll < 7:
        return UndoArrange()
    match view.asked:
        case "turn" if roll < 8:
            return Reserve(rng.choice(["tsumo", "riichi"]))
        case "turn" if roll < 10:
            return Win(_made_up_declaration(tiles, rng))
        case "turn" if roll < 13:
            return Riichi(_made_up_declaration(tiles[1:] + rng.choice(KINDS), rng), tiles[0])
        case "turn":
            return Discard(rng.choice(view.legal_discards))
        case "claim" if roll < 16:
            return Reserve(rng.choice(["call", "ron"]))
        case "typing" if roll < 50:
            return Call(word(rng.choice(tiles) + view.tile + rng.choice(["", "?"])))
        case "typing" if roll < 70:
            return Win(_made_up_declaration(tiles + view.tile, rng))
        case "tenpai" if roll < 70:
            return ProveTenpai(_made_up_declaration(tiles + rng.choice(KINDS), rng))
        case "claim" | "typing" | "tenpai":
            return Pass()
        case "appeal":
            return rng.choice([CountIt(), Pass(), Argue("it is real")])
        case "vote":
            return Vote(tuple(i for i in range(len(view.ballot.lines)) if rng.below(2)))
    return None


def word(text):
    """A familiar word; or, ending in ?, an unknown one; or, ending in !, a rare one."""
    reading = text.rstrip("?!")
    if text.endswith("?"):
        return Verdict("vote", "unknown", reading, reading)
    return Verdict("accept", None, reading, reading, familiar=not text.endswith("!"))


def declare(text, themed=(), conversation=(), connection="", appeal=""):
    return Declaration(tuple(map(word, text.split())), themed, conversation, connection, appeal)


def win(text, **yaku):
    return Win(declare(text, **yaku))


def arrange(text):
    return Arrange(tuple(Word(reading, reading) for reading in text.split()), text)


def new_match(*, humans=range(4), preset="full", seed=0, extras=None, **rules):
    seated = [seat in humans for seat in range(4)]
    return GAME.setup(Options(preset, rules, extras or {}), seated, derive_seed(seed))


def position(hands, wall="", *, turn=0, dealer=0, left=None, themes=("速い", "賢い"), **table):
    """A hand in which `turn` has just drawn the last of its tiles.

    `hands` gives some seats' first tiles, as words, and `wall` the next draws. The other tiles
    fall anywhere. With `left`, all but that many tiles of the wall have been discarded.
    """
    state = new_match(**table).state
    given = [tiles_of(hands.get(seat, "").replace(" ", "")) for seat in range(4)]
    rest = "".join(Rng(b"rest").shuffled(without(TILES, "".join(given) + wall)))
    dealt = []
    for seat, tiles in enumerate(given):
        short = 13 + (seat == turn) - len(tiles)
        tiles, rest = rest[:short] + tiles, rest[short:]
        drawn = tiles[-1] if seat == turn else ""
        dealt.append(replace(state.hands[seat], tiles=sort_tiles(tiles), drawn=drawn))
    wall += rest
    left = len(wall) if left is None else left
    state = replace(
        state,
        deal=replace(state.deal, dealer=dealer, themes=tuple(map(Card, themes))),
        hands=tuple(dealt),
        seats=(replace(state.seats[0], discards=wall[left:]), *state.seats[1:]),
        wall=wall[:left],
        turn=turn,
    )
    check_pieces(state)
    return state


class Match(Driver):
    game = GAME
    check_pieces = staticmethod(check_pieces)

    @property
    def events(self):
        """Every event so far."""
        return [event for step in self.steps for event in step.events]

    def until(self, seat, kind):
        """Let clocks run out until the seat is asked this."""
        while self.asked.get(seat) != kind:
            assert self.asked, "the match ended"
            self.time_out()
        return self

    def view(self, seat):
        return GAME.view(self.state, seat)

    def prompt(self, seat):
        return next((each for each in GAME.prompts(self.state) if each.seat == seat), None)

    def facts(self, kind):
        return [event.fact for event in self.events if isinstance(event.fact, kind)]
