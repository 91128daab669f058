"""Seating, points and the course of a night, with no Discord."""

import pytest
from msgspec.structs import replace

from bot.tables.names import name_number
from cogs.night import flow
from cogs.night.flow import DRAW, FIRST, LAST, Score, points_for, seat_by_points, table_sizes
from cogs.night.model import Entrant, Night
from engine.catalog import NAMES, load_game
from engine.game import RefusedError
from engine.rng import Rng

TANEN, MAHJONG, MAJORIS = range(3, 7), range(4, 5), range(1, 5)


@pytest.mark.parametrize("game", NAMES)
def test_every_crowd_sits_at_even_tables_with_the_fewest_cpus(game):
    seats = load_game(game).seat_counts
    for people in range(2, 61):
        sizes = table_sizes(people, seats)
        assert sum(sizes) == people
        assert 2 <= sizes[-1] <= sizes[0] <= min(sizes[-1] + 1, seats[-1])
        cpus = sum(max(0, seats[0] - size) for size in sizes)
        assert cpus == min(
            max(0, tables * seats[0] - people)
            for tables in range(61)
            if tables * seats[-1] >= people
        )


@pytest.mark.parametrize(
    ("people", "seats", "sizes"),
    [(9, TANEN, [5, 4]), (5, TANEN, [5]), (9, MAHJONG, [3, 3, 3]), (5, MAJORIS, [3, 2])],
)
def test_tables_are_as_near_to_four_as_the_game_allows(people, seats, sizes):
    assert table_sizes(people, seats) == sizes


def test_leaders_meet_and_lots_settle_ties():
    points = {user: user // 2 for user in range(8)}
    top, bottom = seat_by_points(points, MAHJONG, Rng(b"a"))
    assert (set(top), set(bottom)) == ({4, 5, 6, 7}, {0, 1, 2, 3})
    level = dict.fromkeys(range(8), 0)
    firsts = {frozenset(seat_by_points(level, MAHJONG, Rng(bytes([n])))[0]) for n in range(20)}
    assert len(firsts) > 10


@pytest.mark.parametrize("size", range(2, 7))
def test_a_table_of_any_size_pays_the_same(size):
    paid = [points_for(range(1, size + 1), seat) for seat in range(size)]
    assert (paid[0], paid[-1], sum(paid)) == (FIRST, LAST, DRAW * size)
    assert paid == sorted(set(paid), reverse=True)
    assert points_for([1] * size, 0) == DRAW


def test_a_tie_splits_its_places():
    assert [points_for((1, 1, 3), seat) for seat in range(3)] == [8, 8, 2]


def signed_up(people, **fields):
    night = Night(
        id="n", game="tanen", guild_id=1, channel_id=1, language="en", seed=b"s", rounds=3, since=0
    )
    for user in range(1, people + 1):
        night = flow.join(night, Entrant(user, f"p{user}", "en"))
    return replace(night, **fields)


def started(people):
    return flow.start(signed_up(people), 1, TANEN, 0, is_manager=False)


def refusal(edit, *args, **options):
    with pytest.raises(RefusedError) as caught:
        edit(*args, **options)
    return caught.value.refusal.code


def test_sixty_fit_at_tables_with_different_names():
    night = started(60)
    assert len({name_number(table_id) for table_id in night.table_ids}) == 15
    assert refusal(flow.join, night, Entrant(61, "late", "en")) == "night_full"


def test_who_may_start():
    def start(night, user):
        return flow.start(night, user, TANEN, 0, is_manager=False)

    assert refusal(start, signed_up(2), 1) == "night_too_few"
    assert refusal(start, signed_up(3), 9) == "night_not_in"
    assert refusal(start, start(signed_up(3), 2), 1) == "already_started"
    timed = signed_up(4, starts_at=900)
    assert refusal(start, timed, 2) == "night_hosts_only"
    assert start(flow.leave(timed, 1), 2).round == 1


@pytest.mark.parametrize(
    ("people", "starts_at", "now", "stage"),
    [
        (3, 900, 899, "sign_up"),
        (3, 900, 900, "playing"),
        (2, 900, 2000, "sign_up"),
        (3, 900, 2000, "playing"),
        (2, 900, 2700, "called_off"),
        (3, 900, 9000, "sign_up"),
        (3, None, flow.SIGN_UP_SECONDS, "called_off"),
        (0, 900, 0, "called_off"),
    ],
)
def test_a_sign_up_ends_by_the_clock(people, starts_at, now, stage):
    assert flow.advance(signed_up(people, starts_at=starts_at), TANEN, now).stage == stage


def test_a_table_counts_once_and_whoever_walked_out_stays_out_unless_they_asked():
    night = flow.join(started(4), Entrant(2, "p2", "en"))
    scores = dict.fromkeys((1, 2), Score(0, "left"))
    night = flow.score(night, night.table_ids[0], scores, Score(6))
    assert [(e.total, e.is_in) for e in night.entrants][:3] == [(0, False), (0, True), (6, True)]
    assert flow.score(night, night.table_ids[0], {}, Score(9)) == night


def test_the_last_call_comes_sooner_once_half_are_done_and_never_counts_an_outage():
    night, now = started(8), flow.SHORT_ROUND_SECONDS
    assert not flow.advance(night, TANEN, now).is_last_call
    assert flow.advance(night, TANEN, flow.LONG_ROUND_SECONDS).is_last_call
    night = flow.score(night, night.table_ids[0], {}, Score(6))
    assert not flow.advance(night, TANEN, now, lost=1).is_last_call
    assert flow.due(flow.advance(night, TANEN, now)) == now + flow.LAST_CALL_SECONDS


def test_a_night_ends_early_when_one_person_is_left():
    night = started(3)
    night = flow.advance(flow.score(night, night.table_ids[0], {}, Score(6)), TANEN, 0)
    two = flow.leave(night, 1)
    assert flow.advance(two, TANEN, flow.BREAK_SECONDS).round == 2
    assert flow.advance(flow.leave(two, 2), TANEN, flow.BREAK_SECONDS).stage == "over"
