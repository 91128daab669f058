import pytest

from engine.tanen.facts import GameScored, TurnSkipped, WordPlayed
from engine.tanen.replay import frames
from tests.engine.playouts import random_play, random_table


@pytest.mark.parametrize("seats", [3, 4, 6])
def test_the_newest_frame_always_shows_the_real_table(seats):
    facts = []
    for moment in random_play(random_table("tanen", seats, "full")):
        facts += [event.fact for event in moment.events]
        frame, state = frames(facts)[-1], moment.state
        for field in ("game", "dealer", "kana", "hands", "discards", "piles", "totals"):
            assert getattr(frame, field) == getattr(state, field), field
        for seat, pile in enumerate(frame.pile_cards):
            assert set(pile) == set(state.taken[seat] + state.bonus_cards[seat])


def test_every_fact_is_in_one_frame_and_no_frame_has_two_moves():
    moments = random_play(random_table("tanen", 4, "full"))
    facts = [event.fact for moment in moments for event in moment.events]
    replay = frames(facts)
    assert [fact for frame in replay for fact in frame.facts] == facts
    for frame in replay:
        moves = [f for f in frame.facts if isinstance(f, WordPlayed | TurnSkipped | GameScored)]
        assert len(moves) <= 1
    assert [len(hand) for hand in replay[0].hands] == [6, 6, 6, 6]
    assert sorted(len(hand) for hand in replay[1].hands) == [3, 4, 4, 4]


def test_no_facts_make_no_frames():
    assert frames([]) == []
