import pytest

from engine.mahjong.facts import Called, Discarded, HandEnded
from engine.mahjong.replay import frames
from tests.engine.playouts import random_play, random_table


@pytest.mark.parametrize("seed", range(6))
def test_frames_follow_the_table_from_the_facts_alone(seed):
    facts = []
    for moment in random_play(random_table("mahjong", 4, seed=seed)):
        facts += [event.fact for event in moment.events]
        if any(isinstance(e.fact, Called | HandEnded) for e in moment.events):
            frame, state = frames(facts)[-1], moment.state
            assert frame.wall == len(state.wall)
            for player, seat, hand in zip(frame.players, state.seats, state.hands, strict=True):
                assert (player.tiles, player.discards) == (hand.tiles, seat.discards)
                assert (player.open_words, player.riichi) == (seat.open_words, seat.riichi)
                assert player.points == seat.points
    replay = frames(facts)
    assert [fact for frame in replay for fact in frame.facts] == facts
    assert max(sum(isinstance(f, Discarded) for f in frame.facts) for frame in replay) == 1
