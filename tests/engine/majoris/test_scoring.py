"""Majorities, chips, graduation, solo play and the pause between games."""

import pytest

from engine.game import Feat, Refusal
from engine.majoris.facts import GameScore, GameStarted, MatchEnded, Standing
from engine.majoris.game import GAME
from engine.majoris.model import Place, Ready
from engine.majoris.scoring import outcome_of, score_game
from tests.engine.majoris.support import act, play_match, position, refusal


def scores(rows, *hands, **options):
    state = position(rows, *hands, **options)
    return score_game(state.table, state.hands).scores


def standing(points, majorities="", chips=0, tiles=0):
    return Standing((GameScore(points, 0, (tiles, 0, 0), tuple(majorities), chips, 0),))


def result(*standings, preset="full"):
    rules = position("S", *[""] * len(standings), preset=preset).table.rules
    outcome = outcome_of(rules, standings)
    return outcome.ranks, outcome.reason


def test_an_area_without_a_face_up_marker_scores_for_nobody():
    found = scores("FFFSOOO", "", "", markers=[(0, (0, 0), False)])
    assert [(score.points, score.majorities) for score in found] == [(0, ()), (0, ())]


def test_the_house_rule_for_modifiers_reaches_the_score():
    found = scores("PMMMMX", "", "", markers=[(0, (1, 0))], rules={"modifiers": "area"})
    assert found[0].points == 18


def test_a_majority_counts_all_tiles_in_owned_areas_whatever_they_score():
    found = scores("MMMMMMMMMC S MMMMMMMMP", "", "", markers=[(0, (0, 0)), (1, (0, 2))])
    assert [(score.points, score.majorities) for score in found] == [(0, ("M",)), (47, ())]


def test_several_areas_add_up_and_ties_all_get_the_majority():
    found = scores("FFFSFFF ...S FFFFFF", "", "", markers=[(0, (0, 0)), (0, (4, 0)), (1, (0, 2))])
    assert [score.majorities for score in found] == [("F",), ("F",)]


def test_a_marked_pair_is_no_majority():
    assert scores("SOO", "", "", markers=[(0, (1, 0))])[0].majorities == ()


@pytest.mark.parametrize(
    ("hands", "owners", "chips"),
    [
        pytest.param(["", "", "", "C"], [0, 1], [0, 0, 1, 2], id="third and fourth"),
        pytest.param(["", "", "", ""], [0, 1], [0, 0, 2, 2], id="a tie takes the lower place"),
        pytest.param(["", "", "C", "CC"], [0], [0, 0, 1, 2], id="second gets none"),
        pytest.param(["", "", ""], [0], [0, 1, 1], id="three players"),
        pytest.param(["", "", "C"], [0, 1, 2], [0, 0, 0], id="an area worth nothing still bars"),
        pytest.param(["", ""], [0], [0, 0], id="two players"),
    ],
)
def test_exam_chips(hands, owners, chips):
    markers = list(zip(owners, [(0, 0), (3, 0), (6, 0)], strict=False))
    assert [score.chips for score in scores("OOOFFFMMMC", *hands, markers=markers)] == chips


def test_a_quick_match_has_no_chips():
    assert [score.chips for score in scores("S", "", "", "", preset="quick")] == [0, 0, 0]


def test_majorities_may_come_from_different_games():
    games = [standing(1, materials).games[0] for materials in ("M", "MO", "F")]
    assert Standing(tuple(games[:2])).needed == ("F",)
    assert not Standing(tuple(games[:2])).graduates
    assert Standing(tuple(games)).graduates


@pytest.mark.parametrize(
    ("majorities", "chips", "graduates"),
    [("MF", 2, False), ("MF", 3, True), ("M", 5, False), ("M", 6, True), ("", 6, False)],
)
def test_three_chips_stand_in_for_a_majority(majorities, chips, graduates):
    assert standing(0, majorities, chips).graduates == graduates


def test_the_graduate_with_most_points_wins():
    found = result(standing(500, "MF"), standing(10, "MFO", 6), standing(20, "MF", 3))
    assert found == ((3, 2, 1), "graduated")


def test_if_all_fail_real_majorities_rank_before_bought_ones_then_points_and_exact_ties_share():
    found = result(standing(90, "M"), standing(5, "MF"), standing(9, "O", 3), standing(5, "FO"))
    assert found == ((4, 1, 3, 1), "all_failed")
    assert result(standing(0, "", 6), standing(1, "M"))[0] == (2, 1)


def test_quick_is_won_on_points_then_tiles_in_areas():
    players = standing(9, tiles=3), standing(9, tiles=9), standing(8, "MFO", tiles=20)
    assert result(*players, preset="quick") == ((2, 1, 3), "points")


def test_a_graduation_is_a_feat():
    rules = position("S", "", "").table.rules
    feats = outcome_of(rules, (standing(0, "M"), standing(30, "MFO"))).feats
    assert feats == (Feat(1, "graduation", 30), Feat(1, "best_game", 30))


def test_three_games_are_set_up_afresh_and_the_start_moves_one_seat():
    steps = list(play_match(["random"] * 3, 5))
    deals = [s.state for s in steps if any(isinstance(e.fact, GameStarted) for e in s.events)]
    first = deals[0].table.first
    assert [state.table.turn for state in deals] == [first, (first + 1) % 3, (first + 2) % 3]
    assert all(s.table.board.rows == ("S",) and not s.table.markers for s in deals)
    assert len({state.deck for state in deals}) == 3
    assert isinstance(steps[-1].events[-1].fact, MatchEnded)
    assert refusal(steps[-1].state, Ready()) == "match_over"


def test_the_next_game_waits_for_the_people_at_the_table():
    state, _ = act(position("SFF", "F", ""), Place("F", (3, 0)))
    assert [(p.seat, p.kind, p.required) for p in GAME.prompts(state)] == [
        (0, "next", False),
        (1, "next", False),
    ]
    assert refusal(state, Place("F", (4, 0))) == "between_games"
    state = GAME.apply(state, 0, Ready()).state
    assert GAME.apply(state, 0, Ready()) == Refusal("not_waiting")
    assert GAME.view(state, None).table.result.scores[0].points == 9
    for step in (GAME.apply(state, 1, Ready()), GAME.hand_over(state, 1, human=False)):
        assert (step.state.table.game, step.state.table.standings[0].points) == (2, 9)


@pytest.mark.parametrize(
    ("rows", "points", "reason"),
    [("MMMSFFF OOO.... ...OOOO", 32, "passed"), ("MMMSFFF OO", 12, "failed")],
)
def test_solo_scores_the_best_area_of_each_material_with_no_hand_penalty(rows, points, reason):
    state, _ = act(position(rows, "MCC", deck="CCC", moves=24), Place("M", (3, -1)))
    outcome = GAME.outcome(state)
    assert (outcome.scores, outcome.reason, state.table.markers) == ((points,), reason, ())
    assert Feat(0, "solo_score", points) in outcome.feats


def test_solo_is_one_game_of_25_turns():
    views = [GAME.view(step.state, 0) for step in play_match(["random"], 0)]
    assert [view.turns_left for view in views] == list(range(25, -1, -1))
    assert {view.table.phase for view in views} == {"main", "over"}
