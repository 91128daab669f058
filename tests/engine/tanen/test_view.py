import msgspec
import pytest

from engine.tanen.facts import BestWord, BonusCards, Dealt, Kept
from engine.tanen.game import GAME
from tests.engine.playouts import random_play, random_table
from tests.engine.tanen.support import Match, position, say


def test_a_seat_sees_its_own_cards_and_a_spectator_only_those_that_changed_hands():
    match = Match(position()).play(0, say("ねた"))
    mine, outside = GAME.view(match.state, 1), GAME.view(match.state, None)
    assert (mine.hand, mine.hand_sizes, mine.history) == ("かきく", (3, 3, 3, 2), (*match.facts,))
    shown = msgspec.json.encode(outside).decode()
    assert [card for card in "あいうかきくさしすたちつ" if card in shown] == ["た"]


@pytest.mark.parametrize("seats", [3, 6])
def test_facts_with_secret_cards_reach_only_their_owner(seats):
    for moment in random_play(random_table("tanen", seats, "full")):
        for event in moment.events:
            if isinstance(event.fact, Dealt | Kept | BestWord):
                assert event.audience == (event.fact.seat,)
            else:
                assert event.audience == (() if isinstance(event.fact, BonusCards) else None)
