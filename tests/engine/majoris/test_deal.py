from collections import Counter

import pytest

from engine.majoris.facts import EndPhaseBegan
from engine.majoris.game import GAME, SHORT
from engine.options import Options
from engine.rng import derive_seed
from tests.engine.majoris.support import play_match


def setup(seats, seed=0, **options):
    return GAME.setup(Options(**options), [True] * seats, derive_seed(seed))


@pytest.mark.parametrize(
    ("seats", "each", "cats", "specials"),
    [(1, 7, 6, 3), (2, 12, 12, 4), (3, 14, 14, 5), (4, 16, 16, 6)],
)
def test_the_mix_of_tiles(seats, each, cats, specials):
    for seed in range(10):
        step = setup(seats, seed)
        tiles = Counter(sum(step.state.hands, step.state.deck))
        assert [tiles[tile] for tile in "MFOC"] == [each, each, each, cats]
        assert sum(tiles[tile] for tile in "XPK") == specials
        assert all(1 <= tiles[tile] <= 2 for tile in "XPK")
        assert Counter(step.events[0].fact.specials) == {tile: tiles[tile] for tile in "XPK"}
        assert [len(hand) for hand in step.state.hands] == [3] * seats
        assert step.state.table.board.rows == ("S",)


def test_the_extra_specials_and_the_first_player_are_random():
    tables = [setup(2, seed).state.table for seed in range(30)]
    assert len({table.specials for table in tables}) == 3
    assert {table.first for table in tables} == {0, 1}


def test_hands_are_dealt_in_private():
    assert [event.audience for event in setup(3).events] == [None, (0,), (1,), (2,)]


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_end_order_shown_on_the_first_turn_comes_true(seats):
    games = 0
    for step in play_match(["random"] * seats, seats):
        for event in step.events:
            if isinstance(event.fact, EndPhaseBegan):
                last_to_draw = step.events[0].fact.seat
                order = tuple((last_to_draw + 1 + n) % seats for n in range(seats))
                assert event.fact.order == step.state.table.end_order == order
                games += 1
    assert games == 3


@pytest.mark.parametrize(
    ("seats", "options", "expected"),
    [
        (4, {}, (3, False, "tile", 45)),
        (4, {"preset": "quick"}, (1, True, "tile", 45)),
        (2, {"preset": "quick", "rules": {"frame": False}}, (1, False, "tile", 45)),
        (2, {"rules": {"frame": True, "modifiers": "area"}}, (3, True, "area", 45)),
        (1, {"rules": {"turn_seconds": 86400}}, (1, False, "tile", 86400)),
    ],
)
def test_presets_and_house_rules(seats, options, expected):
    state = setup(seats, **options).state
    rules = state.table.rules
    assert (rules.games, rules.frame, rules.modifiers, GAME.prompts(state)[0].seconds) == expected


@pytest.mark.parametrize("seats", [0, 5])
def test_other_table_sizes_are_refused(seats):
    with pytest.raises(ValueError, match="1 to 4 players"):
        setup(seats)


@pytest.mark.parametrize(("seats", "small", "half"), [(2, 20, 29), (3, 20, 33), (4, 21, 37)])
def test_the_short_match_is_three_small_games_and_a_small_deck_is_one(seats, small, half):
    for options, tiles, games in (
        (SHORT, small, 3),
        (Options("quick", {"small_deck": True}), half, 1),
    ):
        state = GAME.setup(options, [True] * seats, bytes(32)).state
        assert (len(state.deck) + 3 * seats, state.table.rules.games) == (tiles, games)


def test_the_short_match_played_alone_is_the_published_solo_game():
    assert GAME.setup(SHORT, [True], bytes(32)) == GAME.setup(Options(), [True], bytes(32))
