"""Majoris positions written in the board notation, and the conformance suite's hooks."""

from collections import Counter

from msgspec.structs import replace

from engine.game import Refusal
from engine.majoris.board import EMPTY, START, Board, Marker
from engine.majoris.deal import in_order, tiles_in_play
from engine.majoris.game import GAME
from engine.options import Options
from engine.rng import Rng, derive_seed


def check_pieces(state):
    table = state.table
    found = Counter(table.board.tiles().values())
    for tiles in (*state.hands, state.deck, table.removed, table.waiting or ()):
        found.update(tiles)
    in_play = tiles_in_play(table.rules, table.specials)
    assert found == Counter((START, *in_play))
    for seat, hand in enumerate(state.hands):
        assert Counter(table.exposed[seat]) <= Counter(hand)
        placed = sum(marker.seat == seat for marker in table.markers)
        taken = 0 if state.deck else 2 if seat == table.end_order[-1] else 3
        assert placed + table.markers_left[seat] == taken


def reshuffle_hidden(state, seat, rng):
    """Redeal the deck and the other hands, keeping the tiles that `seat` has seen go there."""
    table = state.table
    own = dict(GAME.view(state, seat).own_discards)
    known = [
        hand if other == seat or table.result else table.exposed[other]
        for other, hand in enumerate(state.hands)
    ]
    pool = [tile for depth, tile in enumerate(state.deck) if depth not in own]
    for hand, seen in zip(state.hands, known, strict=True):
        pool += (Counter(hand) - Counter(seen)).elements()
    pool = rng.shuffled(pool)
    hands = tuple(
        in_order((*seen, *(pool.pop() for _ in hand[len(seen) :])))
        for hand, seen in zip(state.hands, known, strict=True)
    )
    deck = tuple(own.get(depth) or pool.pop() for depth in range(len(state.deck)))
    return replace(state, hands=hands, deck=deck, seed=derive_seed(rng.below(1 << 32)))


def board(text):
    """A board from rows parted by spaces or slashes. Its first letter is at (0, 0)."""
    rows = text.replace("/", " ").split()
    return Board(tuple(row.ljust(max(map(len, rows)), EMPTY) for row in rows))


def position(rows, *hands, deck="", markers=(), left=None, preset="full", rules=None, **table):
    """A state with seat 0 to move. With no deck, it is in the end phase.

    `markers` are (seat, cell) or (seat, cell, face_up), oldest first.
    """
    seats = len(hands)
    state = GAME.setup(Options(preset, rules or {}), [True] * seats, bytes(32)).state
    fields = {
        "board": board(rows),
        "turn": 0,
        "first": 0,
        "phase": "main" if deck else "end",
        "end_order": tuple((len(deck) + n) % seats for n in range(seats)) if seats > 1 else (),
        "markers": tuple(Marker(*marker) for marker in markers),
        "markers_left": left or (0 if deck else 3,) * seats,
    }
    return replace(
        state,
        table=replace(state.table, **fields | table),
        hands=tuple(in_order(tuple(hand)) for hand in hands),
        deck=tuple(deck),
    )


def act(state, *actions):
    """Play actions for whoever is on turn. Returns the last state and every fact."""
    facts = []
    for action in actions:
        step = GAME.apply(state, state.table.turn, action)
        assert not isinstance(step, Refusal), step
        state = step.state
        facts += [event.fact for event in step.events]
    return state, facts


def refusal(state, action):
    return GAME.apply(state, state.table.turn, action).code


def play_match(levels, seed, options=None):
    """Yield every step of a match among CPUs."""
    step = GAME.setup(options or Options(), [False] * len(levels), derive_seed("match", seed))
    rng = Rng(derive_seed("cpu", seed))
    yield step
    while prompts := GAME.prompts(step.state):
        seat = prompts[0].seat
        action = GAME.choose(GAME.view(step.state, seat), levels[seat], rng)
        step = GAME.apply(step.state, seat, action)
        assert not isinstance(step, Refusal), (action, step)
        yield step
