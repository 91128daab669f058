import pytest

from engine.game import Refusal
from engine.majoris.game import GAME
from engine.majoris.hints import Hint, explain, hints
from engine.majoris.model import Place, PlaySkull, Scrap
from engine.options import Options
from engine.rng import Rng, derive_seed
from tests.engine.majoris.support import play_match, position, reshuffle_hidden

MAIN = {"deck": "MMMM"}
RIVALS = {"markers": [(1, (1, 0))]}
OWN = {"markers": [(0, (1, 0))]}


@pytest.mark.parametrize(
    ("rows", "options", "move", "expected"),
    [
        ("SFFF", RIVALS, Place("F", (4, 0)), ("takes_area", "F", 4, 12)),
        ("SFFF", {}, Place("F", (4, 0)), ("claims_area", "F", 4, 12)),
        ("SFFF", OWN, Place("F", (4, 0)), ("grows_area", "F", 4, 12)),
        ("SFFF", MAIN, Place("F", (4, 0)), ("grows_area", "F", 4, 12)),
        ("SF", MAIN, Place("F", (2, 0)), ("builds_group", "F", 2, 0)),
        ("SFFF", OWN, Place("X", (4, 0)), ("boosts_area", "F", 3, 18)),
        ("SFFF", RIVALS, Place("C", (4, 0)), ("spoils_area", "F", 3, 6)),
        ("SFFF", RIVALS, PlaySkull((2, 0), (-1, 0)), ("spoils_area", "F", 0, 0)),
        ("SFFF", OWN, Place("C", (4, 0)), ("unloads_tile", None, 0, 0)),
        ("SFFFC", OWN, PlaySkull((4, 0)), ("frees_area", "F", 3, 9)),
        ("S", MAIN, Place("C", (1, 0)), ("unloads_tile", None, 0, 0)),
        ("S", MAIN, Place("F", (1, 0)), ("keeps_options", None, 0, 0)),
    ],
)
def test_reasons(rows, options, move, expected):
    hand = "MM" + getattr(move, "tile", "K")
    view = GAME.view(position(rows, hand, "MMM", **options), 0)
    assert explain(view, move) == Hint(move, *expected)


def test_the_best_move_comes_first():
    found = hints(GAME.view(position("FFFSFFFP", "F", ""), 0))
    assert (found[0].reason, found[0].points) == ("claims_area", 32)


def test_a_hand_with_no_move_and_a_player_not_on_turn():
    state = position("CSC", "CCC", "MMM", **MAIN)
    assert hints(GAME.view(state, 0)) == (Hint(Scrap("C"), "no_move"),)
    assert hints(GAME.view(state, 1)) == hints(GAME.view(state, None)) == ()


@pytest.mark.parametrize("seats", [1, 3])
def test_three_different_legal_moves_that_owe_nothing_to_hidden_tiles(seats):
    for step in list(play_match(["easy"] * seats, 3, Options("quick")))[:-1:6]:
        state, seat = step.state, step.state.table.turn
        found = hints(GAME.view(state, seat))
        assert len({hint.move for hint in found}) == 3
        assert not any(isinstance(GAME.apply(state, seat, hint.move), Refusal) for hint in found)
        redealt = reshuffle_hidden(state, seat, Rng(derive_seed("other")))
        assert hints(GAME.view(redealt, seat)) == found
