import pytest

from engine.majoris.facts import GameScored, GameStarted, Played
from engine.majoris.model import Scrap
from engine.majoris.replay import frames
from tests.engine.majoris.support import act, play_match, position


@pytest.mark.parametrize("seats", [1, 2, 3, 4])
def test_frames_show_each_move_as_it_was(seats):
    steps = list(play_match(["easy"] * seats, seats))
    facts = [event.fact for step in steps for event in step.events]
    found = frames(facts)
    assert [fact for frame in found for fact in frame.facts] == facts
    moves = [frame for frame in found if isinstance(frame.facts[0], Played)]
    for frame, step in zip(moves, steps[1:], strict=True):
        scored = [event.fact for event in step.events if isinstance(event.fact, GameScored)]
        table, hands = (
            (scored[0], scored[0].hands) if scored else (step.state.table, step.state.hands)
        )
        assert (frame.game, frame.board, frame.markers) == (table.game, table.board, table.markers)
        assert frame.hands == hands
    final = steps[-1].state.table
    assert found[0].hands == steps[0].state.hands
    assert found[-1].areas == final.result.areas
    assert found[-1].points == tuple(standing.points for standing in final.standings)


def test_a_scrapped_tile_is_a_step():
    _, facts = act(position("CSC", "CCC", deck="MFF"), Scrap("C"))
    found = frames([GameStarted(1, 1, 1, 0, (), (), 3), *facts])
    assert [frame.hands for frame in found] == [((),), (("M", "C", "C"),)]


def test_no_facts_no_frames():
    assert frames([]) == []
