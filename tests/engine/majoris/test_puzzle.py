import pytest

from engine.majoris.areas import find_areas
from engine.majoris.game import GAME
from engine.majoris.puzzle import TOP_SCORE, deal_for, solve
from engine.rng import derive_seed
from tests.engine.majoris.support import act, board


def test_the_top_score_is_that_of_the_full_ring():
    areas = find_areas(board("FFPMM FSOOM FOOOM F.OOM FFXMM"))
    assert sum(area.points for area in areas) == TOP_SCORE


@pytest.mark.parametrize("day", range(6))
def test_the_solver_line_can_be_played_and_scores_what_it_says(day):
    seed = derive_seed("day", day)
    solution = solve(seed)
    state, _ = act(deal_for(seed).state, *solution.moves)
    assert GAME.outcome(state).scores == (solution.score,)
    assert state.table.board == solution.result.board
    assert 280 <= solution.score <= TOP_SCORE


def test_one_seed_is_one_puzzle():
    today, tomorrow = derive_seed("day", 0), derive_seed("day", 1)
    assert solve(today) == solve(today)
    assert deal_for(today).state.deck != deal_for(tomorrow).state.deck
