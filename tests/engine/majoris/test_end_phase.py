"""Markers, passed discards and the end of a game. A position with no deck is in the end phase."""

import pytest

from engine.majoris.facts import EndPhaseBegan, GameScored, Passed, PickedUp, Placed, Shift
from engine.majoris.game import GAME
from engine.majoris.legal import legal_cells
from engine.majoris.model import Place, PlaySkull, Scrap
from engine.majoris.scoring import areas_on
from tests.engine.majoris.support import act, position, refusal


def owners(state):
    return [(area.size, area.owner) for area in areas_on(state.table)]


def faces(state):
    return [marker.face_up for marker in state.table.markers]


def test_it_begins_after_the_last_draw_and_the_last_in_order_has_two_markers():
    state, facts = act(position("SMM", "MMM", "FFF", "FFF", deck="C"), Place("M", (3, 0)))
    assert facts[-1] == EndPhaseBegan(order=(1, 2, 0), markers=(2, 3, 3))
    assert (state.table.turn, state.table.markers, owners(state)) == (1, (), [(3, None)])


def test_a_material_gets_a_marker_and_nothing_is_drawn():
    state, facts = act(position("SMM", "MMM", "FFF"), Place("M", (3, 0)))
    assert facts == [Placed(0, "M", (3, 0), marked=True, shifts=(Shift("M", (), (3,), (), (0,)),))]
    assert (owners(state), state.table.markers_left) == ([(3, 0)], (2, 3))
    assert state.hands[0] == ("M", "M")


@pytest.mark.parametrize("tile", "CXP")
def test_other_tiles_get_no_marker(tile):
    state, _ = act(position("SMMM", tile + "M", "F"), Place(tile, (4, 0)))
    assert (state.table.markers, owners(state)) == ((), [(3, None)])


def test_a_later_marker_takes_the_area():
    state, facts = act(position("SMM", "MM", "MM"), Place("M", (3, 0)), Place("M", (4, 0)))
    assert (owners(state), faces(state)) == ([(4, 1)], [False, True])
    assert facts[-1].flipped == state.table.markers[:1]


def test_a_tile_without_a_marker_extends_an_area_but_does_not_take_it():
    start = position("SMMM", "MM", "F", markers=[(1, (3, 0))], left=(0, 2))
    state, facts = act(start, Place("M", (4, 0)))
    assert (owners(state), facts[0].marked) == ([(4, 1)], False)


def test_a_marker_on_a_small_group_counts_once_it_grows():
    state, _ = act(position("SM", "MF", "MF", left=(3, 0)), Place("M", (2, 0)))
    assert owners(state) == []
    state, _ = act(state, Place("M", (3, 0)))
    assert owners(state) == [(3, 0)]


@pytest.mark.parametrize(("left", "owner"), [(1, 0), (0, 1)])
def test_when_marked_areas_merge_the_newest_marker_wins(left, owner):
    markers = [(2, (0, 0)), (1, (6, 0))]
    start = position("FFF.FFF ..MSM", "FM", "M", "M", markers=markers, left=(left, 2, 2))
    state, _ = act(start, Place("F", (3, 0)))
    assert owners(state) == [(7, owner)]
    assert faces(state) == ([False, False, True] if left else [False, True])


def test_a_split_leaves_the_marker_its_own_piece_and_flipped_markers_stay_flipped():
    markers = [(0, (0, 0), False), (1, (6, 0))]
    state, _ = act(position("FFFFFFF S", "KM", "M", markers=markers), PlaySkull((3, 0), (0, 2)))
    assert owners(state) == [(3, None), (3, 1)]


def test_a_flipped_marker_does_not_win_a_merge_by_being_newer():
    markers = [(1, (0, 0)), (0, (6, 0), False)]
    start = position("FFF.FFF ..MSM", "FM", "M", markers=markers, left=(0, 2))
    assert owners(act(start, Place("F", (3, 0)))[0]) == [(7, 1)]


def test_a_material_moved_by_a_skull_gets_a_marker():
    state, _ = act(position("OSOO", "KM", "M"), PlaySkull((0, 0), (4, 0)))
    assert (owners(state), state.table.waiting) == ([(3, 0)], None)


@pytest.mark.parametrize("face_up", [True, False])
def test_a_marked_tile_cannot_be_moved(face_up):
    state = position("SMF", "KM", "M", markers=[(1, (1, 0), face_up)])
    assert refusal(state, PlaySkull((1, 0), (3, 0))) == "tile_is_marked"
    assert legal_cells(GAME.view(state, 0), "K") == ((2, 0),)


@pytest.mark.parametrize(
    ("tile", "code"),
    [("O", "lone_ore"), ("C", "lone_tile"), ("X", "lone_tile"), ("P", "lone_tile")],
)
def test_tiles_that_cannot_be_placed_alone(tile, code):
    assert refusal(position("SM", tile, "M"), Place(tile, (2, 0))) == code


def test_a_waiting_discard_is_not_in_the_hand_yet():
    state = position("SM", "O", "M", waiting="C")
    assert refusal(state, Place("O", (2, 0), "C")) == "lone_ore"


def test_a_lone_skull_may_only_move_a_material():
    state = position("SMC", "K", "M")
    assert refusal(state, PlaySkull((2, 0))) == "lone_skull"
    assert legal_cells(GAME.view(state, 0), "K") == ((1, 0),)
    assert legal_cells(GAME.view(position("SMC", "MK", "M"), 0), "K") == ((1, 0), (2, 0))


def test_there_is_no_voluntary_pass():
    assert refusal(position("SM", "MC", "M"), Scrap("C")) == "must_play"


def test_the_next_player_picks_up_a_discard_after_their_turn_with_no_marker():
    state, facts = act(position("S", "OFM", "M", left=(3, 1)), Place("O", (1, 0), "F"))
    assert (facts[0].discard, state.table.waiting, state.hands[1]) == ("F", "F", ("M",))
    state, facts = act(state, Place("M", (2, 0)))
    assert facts[-1] == PickedUp(1, "F")
    assert (state.hands[1], state.table.exposed[1]) == (("F",), ("F",))
    assert state.table.markers_left == (2, 0)


def test_a_chain_of_discards():
    state, facts = act(
        position("S", "OM", "OF", "OC"),
        Place("O", (1, 0), "M"),
        Place("O", (2, 0), "F"),
        Place("O", (3, 0), "C"),
    )
    assert [fact for fact in facts if isinstance(fact, PickedUp)] == [
        PickedUp(1, "M"),
        PickedUp(2, "F"),
        PickedUp(0, "C"),
    ]
    assert (state.hands, state.table.turn) == ((("C",), ("M",), ("F",)), 1)
    state, facts = act(state, Place("M", (4, 0)), Place("F", (5, 0)))
    assert [score.points for score in facts[-1].scores] == [-1, 0, 15]


def test_a_player_who_passes_still_picks_up_and_may_then_move():
    state, facts = act(position("S", "OC", "O"), Place("O", (1, 0), "C"))
    assert facts[1:] == [Passed(1), PickedUp(1, "C")]
    assert (state.table.turn, state.hands[1]) == (1, ("O", "C"))


def test_a_pass_is_not_for_good():
    state, facts = act(position("S", "XMF", "K"), Place("X", (1, 0)))
    assert (facts[-1], state.table.turn) == (Passed(1), 0)
    state = position("SX", "MF", "K", left=(0, 2))
    assert act(state, Place("M", (2, 0)))[0].table.turn == 1


def test_the_game_ends_when_nobody_can_place_and_each_tile_left_costs_a_point():
    _, facts = act(position("CSC .F. .F.", "F", "X", "O"), Place("F", (1, 3)))
    result = facts[-1]
    assert isinstance(result, GameScored)
    assert [score.points for score in result.scores] == [9, -1, -1]
    assert result.hands == ((), ("X",), ("O",))
    assert result.board.rows == ("CSC", ".F.", ".F.", ".F.")


def test_a_time_out_does_not_strand_a_tile_needlessly():
    state = position("SFFF", "MXC", "")
    while state.table.phase == "end":
        state, _ = act(state, GAME.prompts(state)[0].default)
    assert state.hands[0] == ()
