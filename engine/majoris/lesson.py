"""The guided game: a prepared deal of seven turns a side, in which each scoring rule comes up."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from engine.game import Step
from engine.majoris.board import DOUBLE, PLUS, SKULL, Board, Material
from engine.majoris.cpu import normal_move
from engine.majoris.deal import in_order, opening, tiles_in_play
from engine.majoris.facts import Fact, Standing
from engine.majoris.hints import Hint, Reason, explain
from engine.majoris.legal import broken_rule
from engine.majoris.model import HAND_SIZE, Hand, Move, Place, PlaySkull, Rules, State, Table, View
from engine.majoris.rules import play
from engine.majoris.scoring import areas_on
from engine.options import Options
from engine.rng import Rng, derive_seed

OPTIONS = Options("quick", extras={"lesson": ()})
SEATS = 2

_BOARD = Board(("FF.FF.", ".OOSMF", ".FMM.M"), left=-3, top=-1)
_SPECIALS: Hand = (DOUBLE, PLUS, SKULL, SKULL)
_HANDS: tuple[Hand, ...] = (("F", "C", "K"), ("O", "C", "K"))
# Each player also draws back the tile that they pay for ore with, as their last.
_DECK: Hand = ("O", "F", "X", "F", "M", "O", "P", "F", "F", "M")


class _Round(NamedTuple):
    advised: Move
    reason: Reason
    """What the advised move must still achieve, if the learner has gone their own way."""
    reply: Move


_ROUNDS = (
    _Round(Place("F", (-1, -1)), "grows_area", Place("C", (0, -2))),
    _Round(PlaySkull((0, -2)), "frees_area", PlaySkull((-2, 1), (2, -1))),
    _Round(Place("O", (-3, 0), "C"), "grows_area", Place("O", (-3, 1), "F")),
    _Round(Place("X", (-3, -2)), "boosts_area", Place("F", (3, -1))),
    _Round(Place("M", (1, 1)), "grows_area", Place("P", (-1, 2))),
    _Round(Place("O", (-4, 0), "C"), "claims_area", Place("F", (3, 0))),
    _Round(Place("F", (-2, -2)), "takes_area", Place("M", (0, 2))),
)
_LAST_REPLY = Place("F", (2, -2))
"""It comes after the CPU's two markers are spent, and so takes nothing."""


def deal_lesson(rules: Rules, humans: tuple[bool, ...], seed: bytes) -> Step[State, Fact]:
    """The learner moves first, in the end phase too. The tiles not needed are out of the game."""
    used = Counter([*_BOARD.tiles().values(), *_DECK, *(tile for hand in _HANDS for tile in hand)])
    spare = Counter(tiles_in_play(rules, _SPECIALS))
    table = Table(
        rules=replace(rules, lesson=True),
        standings=(Standing(),) * SEATS,
        game=1,
        first=0,
        end_order=(0, 1),
        specials=_SPECIALS,
        turn=0,
        board=_BOARD,
        markers_left=(0,) * SEATS,
        exposed=((),) * SEATS,
        removed=in_order(tuple(t for t in spare for _ in range(spare[t] - used[t]))),
    )
    return opening(State(table, _HANDS, _DECK, humans, seed, prompt_id=1))


def moves_before_the_end_phase(table: Table) -> int:
    rules = table.rules
    if rules.lesson:
        return len(_DECK)
    tiles = tiles_in_play(rules, table.specials)
    return len(tiles) - rules.seats * HAND_SIZE


def _round(view: View) -> _Round | None:
    index = view.table.moves // SEATS
    return _ROUNDS[index] if view.table.rules.lesson and index < len(_ROUNDS) else None


def _is_legal(view: View, move: Move) -> bool:
    return broken_rule(view.table, view.hand, move) is None


def prepared_reply(view: View) -> Move | None:
    """The CPU's move in the lesson, unless the learner's play has ruled it out."""
    if not (view.table.rules.lesson and view.on_turn):
        return None
    move = current.reply if (current := _round(view)) else _LAST_REPLY
    return move if _is_legal(view, move) else None


def advice(view: View) -> Hint:
    """For the player on turn in any game: the lesson's move if it holds, else the normal CPU's."""
    if (current := _round(view)) and _is_legal(view, current.advised):
        hint = explain(view, current.advised)
        if hint.reason == current.reason and not hint.costs:
            return hint
    return explain(view, normal_move(view, Rng(derive_seed("advice"))))


def saved_for_later(view: View, hint: Hint) -> Material | None:
    """A material that the move leaves in hand, with a marker, for a richer area than its own."""
    table, hand, played = play(view.table, view.hand, hint.move)
    richer = [
        area
        for area in areas_on(table)
        if area.material in hand and area.owner != played.seat and area.points > hint.points
    ]
    if not richer or not table.markers_left[played.seat]:
        return None
    return max(richer, key=lambda area: area.points).material
