import random

import pytest
from openskill.models import BradleyTerryFull

from bot.records import boards
from bot.records.boards import Board
from bot.records.keeping import DERIVED_TABLES, rebuild
from bot.records.ledger import Ledger, wins_by_level
from bot.records.results import month_of, result_of
from bot.tables.model import Player, Table
from bot.tables.purpose import Guided, Public
from bot.tables.result import SeatResult
from engine.game import Feat, Outcome
from tests.cogs.records.support import dump, random_results, result, store

GUILD = 7


async def board(database, measure, game="", month=""):
    page = await boards.read_page(database, Board(GUILD, game, measure, month), 0, 1)
    return [(line.place, line.user_id, line.value) for line in page.lines]


def table_of(*players, **fields):
    common = {"guild_id": GUILD, "channel_id": 1, "language": "en", "created_at": 0, "seed": b""}
    return Table(id="t", game="tanen", players=players, **common, **fields)


async def test_rebuilding_gives_exactly_the_stored_records(database):
    await store(database, GUILD, random_results(random.Random(1), 150, range(1, 13)))
    await store(database, GUILD + 1, [result(1, 2)])
    stored = await dump(database)
    assert all(stored[name] for name in DERIVED_TABLES)
    await database.execute("UPDATE standings SET mu = 0, value = 0 WHERE guild_id = $1", GUILD)
    await database.execute("DELETE FROM rivals WHERE guild_id = $1", GUILD)
    assert await rebuild(database, GUILD) == 150
    assert await dump(database) == stored


async def test_a_result_is_never_counted_twice(database):
    once = result(1, 2, "hard")
    await store(database, GUILD, [once])
    stored = await dump(database)
    await store(database, GUILD, [once])
    assert await dump(database) == stored


async def test_ratings_are_openskills_from_places_among_people_alone(database):
    tied = [SeatResult(1, "", 2, 9), SeatResult(2, "", 2, 9), SeatResult(3, "", 5, 0)]
    await store(database, GUILD, [result("hard", *tied, "easy"), result(3, "easy", "easy")])
    model = BradleyTerryFull()
    expected = model.rate([[model.rating()] for _ in tied], ranks=[1, 1, 3])
    stored = await database.fetch(
        """SELECT mu, sigma FROM standings
        WHERE measure = 'rating' AND game = '' AND month = '' ORDER BY user_id"""
    )
    assert list(stored) == [(one.mu, one.sigma) for (one,) in expected]
    assert await board(database, "rating") == [(1, 1, 1553), (1, 2, 1553), (3, 3, 1395)]


async def test_a_match_with_help_all_round_counts_only_as_played(database):
    await store(database, GUILD, [result(1, 2, "hard", rated=False)])
    values = await database.fetch("SELECT DISTINCT measure, value FROM standings")
    assert set(values) == {("played", 1), ("wins", 0)}


@pytest.mark.parametrize(
    ("hinted", "guided", "by_the_rules", "helped"),
    [
        (False, False, (), [False, False]),
        (True, False, (), [True, False]),
        (False, True, (), [True, True]),
        (False, False, (1,), [False, True]),
    ],
)
def test_hints_lessons_and_own_say_so_are_help(hinted, guided, by_the_rules, helped):
    table = table_of(Player(1, hinted=hinted), Player(2), purpose=Guided() if guided else Public())
    seats = result_of(table, Outcome((1, 2), (5, 3), "over", helped=by_the_rules), "UTC").seats
    assert [seat.helped for seat in seats] == helped


@pytest.mark.parametrize("seed", range(20))
def test_help_gains_its_taker_no_rating_and_costs_nobody_else_any(seed):
    rng = random.Random(seed)
    history = random_results(rng, 30, range(1, 5))
    seats = [SeatResult(user, "", rng.randint(1, 4), user) for user in range(1, 5)]

    def ratings(*last):
        ledger = Ledger()
        for each in (*history, *last):
            ledger.add(each)
        return [ledger.standings[user, "", "", "rating"].mu for user in range(1, 5)]

    taker, *others = ratings(result(seats[0]._replace(helped=True), *seats[1:]))
    assert taker <= ratings()[0]
    assert all(map(float.__ge__, others, ratings(result(*seats[1:]))[1:]))


def test_whoever_walked_out_comes_last_and_keeps_no_feats():
    table = table_of(Player(1, absence="left"), Player(2), Player(level="easy"), Player(3))
    feats = (Feat(0, "best_word", 9), Feat(1, "best_word", 4))
    seats = result_of(table, Outcome((1, 2, 4, 2), (9, 5, 1, 5), "", feats=feats), "UTC").seats
    assert [seat.place for seat in seats] == [4, 1, 3, 1]
    assert [seat.feats for seat in seats] == [(), feats[1:], (), ()]


def test_a_month_turns_at_midnight_in_the_servers_zone():
    midnight_in_japan = 1_801_407_600
    assert month_of(midnight_in_japan - 1, "Asia/Tokyo") == "2027-01"
    assert month_of(midnight_in_japan, "Asia/Tokyo") == "2027-02"
    assert month_of(midnight_in_japan, "Europe/London") == "2027-01"


async def test_provisional_ratings_stand_below_established_ones(database):
    await store(database, GUILD, [result(1, 2) for _ in range(9)] + [result(3, 1)])
    assert [line[1] for line in await board(database, "rating")] == [1, 3, 2]
    await store(database, GUILD, [result(1, 2)])
    assert [line[1] for line in await board(database, "rating")] == [1, 2, 3]


async def test_cpu_levels_and_solo_games_have_boards_of_their_own(database):
    solos = [
        result(SeatResult(1, "", 1, total, feats=(Feat(0, "solo_score", best),)), game="majoris")
        for total, best in ((90, 40), (60, 45), (30, 20))
    ]
    await store(database, GUILD, [result(1, "hard", "easy"), result("hard", 2, "hard"), *solos])
    assert [(user, wins_by_level(wins)) for _, user, wins in await board(database, "cpu")] == [
        (1, {"hard": 1, "normal": 0, "easy": 1}),
        (2, {"hard": 0, "normal": 0, "easy": 0}),
    ]
    assert await board(database, "solo", "majoris") == [(1, 1, 45)]
    assert await board(database, "wins") == [(1, 1, 1), (2, 2, 0)]
    assert await board(database, "best", "tanen") == [(1, 1, 90), (2, 2, 80)]
    assert await board(database, "best", "majoris") == []


async def test_pages_and_own_places_agree_with_a_plain_sort(database):
    results = random_results(random.Random(2), 60, range(1, 38))
    await store(database, GUILD, results)
    played = {
        user: sum(user == s.user_id for r in results for s in r.seats) for user in range(1, 38)
    }
    order = sorted((user for user in played if played[user]), key=lambda user: -played[user])
    expected = [(1 + sum(n > played[user] for n in played.values()), user) for user in order]
    which = Board(GUILD, "", "played")
    pages = [await boards.read_page(database, which, 0, number) for number in range(1, 5)]
    assert [line[:2] for page in pages for line in page.lines] == expected
    for place, user in expected:
        page = await boards.read_page(database, which, user, None)
        assert (page.own.place, page.players) == (place, len(expected))
        assert page.own in page.lines
