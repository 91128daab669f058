"""Turns before the end phase. The first letter of each board is at (0, 0)."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.game import Refusal
from engine.majoris.board import TILES
from engine.majoris.facts import Buried, Drew, Placed, Scrapped
from engine.majoris.game import GAME
from engine.majoris.legal import (
    discard_choices,
    discard_comes_back,
    legal_cells,
    legal_moves,
    playable_tiles,
    skull_destinations,
)
from engine.majoris.model import Place, PlaySkull, Ready, Scrap
from engine.majoris.scoring import areas_on
from engine.options import Options
from tests.engine.majoris.support import act, play_match, position, refusal

DECK = "FMXPMM"
NO_ROOM_FOR_CATS = "CSC"


def turn(rows, hand, deck=DECK, **options):
    return position(rows, hand, "MMM", deck=deck, **options)


def test_place_a_tile_and_draw_back_to_three():
    state, facts = act(turn("S", "MOC"), Place("M", (-1, 0)))
    assert (state.table.board.rows, state.table.board.left) == (("MS",), -1)
    assert facts == [Placed(0, "M", (-1, 0)), Drew(0, ("F",), ("F", "O", "C"))]
    assert (state.table.turn, len(state.deck), state.table.markers) == (1, 5, ())


def test_legal_cells_touch_an_edge_and_come_in_reading_order():
    view = GAME.view(turn("SM", "MOC"), 0)
    assert legal_cells(view, "M") == ((0, -1), (1, -1), (-1, 0), (2, 0), (0, 1), (1, 1))
    assert legal_cells(view, "F") == ()


@pytest.mark.parametrize(
    ("rows", "hand", "action", "code"),
    [
        ("SM", "MOC", Place("F", (2, 0)), "not_in_hand"),
        ("SM", "MOC", PlaySkull((1, 0), (2, 0)), "not_in_hand"),
        ("SM", "MOC", Place("M", (0, 0)), "cell_taken"),
        ("SM", "MOC", Place("M", (2, 1)), "not_adjacent"),
        ("SM", "MOC", Place("M", (10**30, -(10**30))), "not_adjacent"),
        ("SM", "MOC", Place("O", (2, 0)), "ore_needs_discard"),
        ("SM", "MOC", Place("O", (2, 0), "O"), "discard_not_in_hand"),
        ("SM", "MOC", Place("M", (2, 0), "C"), "needless_discard"),
        ("SC", "MOC", Place("C", (2, 0)), "cat_touches_cat"),
        ("CMC", "MOC", Place("C", (1, 1)), "third_cat"),
        ("CSC", "MOC", Place("C", (1, 1)), "third_cat"),
        (".C. CMC", "MOC", Place("C", (1, 2)), "third_cat"),
        ("SM", "MOK", Place("K", (2, 0)), "skull_needs_target"),
        ("SM", "MOK", PlaySkull((2, 0)), "skull_needs_target"),
        ("SM", "MOK", PlaySkull((0, 0), (2, 0)), "cannot_cover"),
        ("SX", "MOK", PlaySkull((1, 0), (2, 0)), "cannot_cover"),
        ("SP", "MOK", PlaySkull((1, 0)), "cannot_cover"),
        ("SK", "MOK", PlaySkull((1, 0)), "cannot_cover"),
        ("SC", "MOK", PlaySkull((1, 0), (2, 0)), "cat_cannot_move"),
        ("SM", "MOK", PlaySkull((1, 0)), "needs_destination"),
        ("SM", "MOK", PlaySkull((1, 0), (1, 0)), "cell_taken"),
        ("SM", "MOK", PlaySkull((1, 0), (3, 0)), "not_adjacent"),
        ("SM", "MOC", Scrap("C"), "must_play"),
        ("SM", "MOC", Ready(), "not_waiting"),
    ],
)
def test_a_refusal_names_the_rule(rows, hand, action, code):
    assert refusal(turn(rows, hand), action) == code


def test_only_the_player_on_turn_may_move():
    assert GAME.apply(turn("S", "MOC"), 1, Place("M", (1, 0))) == Refusal("not_your_turn")


def test_ore_buries_a_tile_in_secret_and_draws_two():
    step = GAME.apply(turn("S", "MOC"), 0, Place("O", (1, 0), "C"))
    assert step.state.hands[0] == ("M", "M", "F")
    assert "".join(step.state.deck) == "XPMMC"
    assert [(event.audience, event.fact) for event in step.events[:2]] == [
        (None, Placed(0, "O", (1, 0))),
        ((0,), Buried(0, "C", came_back=False)),
    ]
    assert GAME.view(step.state, 0).own_discards == ((4, "C"),)
    assert GAME.view(step.state, 1).own_discards == ()


def test_ore_can_pay_for_ore():
    assert discard_choices(GAME.view(turn("S", "OOC"), 0)) == ("O", "C")


def test_with_one_tile_in_the_deck_the_discard_comes_back():
    state = turn("S", "MOC", deck="F")
    assert discard_comes_back(GAME.view(state, 0))
    assert not discard_comes_back(GAME.view(turn("S", "MOC", deck="FF"), 0))
    state, facts = act(state, Place("O", (1, 0), "C"))
    assert Buried(0, "C", came_back=True) in facts
    assert (state.hands[0], state.deck, state.table.phase) == (("M", "F", "C"), (), "end")


def test_cats_may_meet_at_a_corner_and_share_one_tile():
    assert legal_cells(GAME.view(turn("SC", "CCC"), 0), "C") == ((0, -1), (-1, 0), (0, 1))


def test_the_cat_rule_is_checked_only_when_a_cat_is_placed():
    state, _ = act(turn("SCF C.C", "MOC"), Place("M", (1, 1)))
    assert state.table.board.rows == ("SCF", "CMC")


def test_an_empty_cell_may_gain_a_third_cat():
    assert (2, 1) in legal_cells(GAME.view(turn("SCF C..", "CCC"), 0), "C")


def test_a_skull_cancels_a_cat_which_is_then_no_cat():
    state, _ = act(position("SFFFC", "KMM", "CCC", deck=DECK), PlaySkull((4, 0)))
    assert [area.points for area in areas_on(state.table)] == [9]
    state, _ = act(state, Place("C", (5, 0)))
    assert state.table.board.rows == ("SFFFKC",)


def test_a_skull_moves_ore_for_free_even_next_to_itself():
    state, _ = act(turn("SO", "KMM"), PlaySkull((1, 0), (2, 0)))
    assert state.table.board.rows == ("SKO",)
    assert (state.hands[0], len(state.deck)) == (("M", "M", "F"), 5)


def test_a_skull_splits_an_area():
    state, _ = act(turn("FFFFFFF S", "KMM"), PlaySkull((3, 0), (0, 2)))
    assert [(area.size, area.points) for area in areas_on(state.table)] == [(3, 9), (3, 9)]


def test_skull_targets_and_destinations():
    view = GAME.view(turn("SMCX", "KMM"), 0)
    assert legal_cells(view, "K") == ((1, 0), (2, 0))
    assert skull_destinations(view, (1, 0)) == legal_cells(view, "M")
    assert skull_destinations(view, (2, 0)) == ()


def test_a_hand_with_no_legal_move_is_shown_and_loses_a_tile():
    state = turn(NO_ROOM_FOR_CATS, "CCC")
    assert playable_tiles(GAME.view(state, 0)) == ()
    assert GAME.prompts(state)[0].kind == "scrap"
    state, facts = act(state, Scrap("C"))
    assert facts[0] == Scrapped(0, "C", ("C", "C", "C"))
    assert (state.hands[0], state.table.removed) == (("F", "C", "C"), ("C",))
    assert GAME.view(state, None).table.exposed[0] == ("C", "C")


def test_what_was_shown_does_not_give_away_a_face_down_discard():
    state, _ = act(turn(NO_ROOM_FOR_CATS, "CCC", deck="OMMMMM"), Scrap("C"), Place("M", (1, 1)))
    state, _ = act(state, Place("O", (1, 2), "C"))
    assert state.table.exposed[0] == ()


@pytest.mark.parametrize(
    ("rows", "outside", "material"),
    [("SMFMFMFMF", [(-1, 0), (9, 0)], (4, 0)), ("S M F M F M F M F", [(0, -1), (0, 9)], (0, 4))],
)
def test_the_frame_keeps_the_board_within_nine(rows, outside, material):
    framed = turn(rows, "MMK", preset="quick")
    for cell in outside:
        assert refusal(framed, Place("M", cell)) == "outside_frame"
        assert refusal(framed, PlaySkull(material, cell)) == "outside_frame"
        assert cell in legal_cells(GAME.view(turn(rows, "MMK"), 0), "M")
    assert len(legal_cells(GAME.view(framed, 0), "M")) == 18


def test_the_frame_floats_until_the_board_fills_it():
    cells = legal_cells(GAME.view(turn("SMFMFMFM", "MMK", preset="quick"), 0), "M")
    assert {(-1, 0), (8, 0)} <= set(cells)


@pytest.mark.parametrize("hand", ["MFO", "CCC", "XPK", "OOO", "KKC"])
def test_a_time_out_changes_no_area(hand):
    state = turn("FFF.. ..SM. OOO..", hand)
    after, _ = act(state, GAME.prompts(state)[0].default)
    assert areas_on(after.table) == areas_on(state.table)


def test_a_time_out_with_only_a_skull_to_play_moves_a_loose_tile():
    state = position("FFFSM", "K", "M")
    after, _ = act(state, GAME.prompts(state)[0].default)
    assert after.table.board.at((4, 0)) == "K"
    assert areas_on(after.table) == areas_on(state.table)


STATES = [step.state for step in play_match(["random"] * 2, 1, Options("quick"))][:-1]
CELLS = st.tuples(st.integers(-7, 7), st.integers(-7, 7))
ANY_TILE = st.sampled_from(TILES)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.data())
def test_a_move_is_accepted_exactly_if_it_is_offered(data):
    state = data.draw(st.sampled_from(STATES))
    seat = state.table.turn
    offered = list(legal_moves(GAME.view(state, seat)))
    tiles = st.sampled_from(state.hands[seat]) | ANY_TILE
    move = data.draw(
        st.sampled_from(offered)
        | st.builds(Place, tiles, CELLS, st.none() | tiles)
        | st.builds(PlaySkull, CELLS, st.none() | CELLS)
        | st.builds(Scrap, tiles)
    )
    assert isinstance(GAME.apply(state, seat, move), Refusal) == (move not in offered)
