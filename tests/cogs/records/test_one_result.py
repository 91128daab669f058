"""Standings, export, statistics, boards, podium and CSV tell one result."""

import csv
import gzip
import io
import json

from msgspec.structs import replace

from tests.cogs.mahjong.learner import Learner
from tests.cogs.mahjong.support import THEMED, Seated
from tests.cogs.records.support import answer, clicked, dump, finish
from tests.harness.club import Club
from tests.harness.monkey import Monkey
from tests.tools.make_database_fixture import FIXTURES


async def board(club, measure):
    query = """SELECT name, value FROM standings JOIN members USING (user_id, guild_id)
        WHERE measure = $1 AND game = '' AND month = ''"""
    return dict(await club.database.fetch(query, measure))


async def exported(club, table_id):
    replay = await answer(club, club.fox, "replay", match=table_id)
    (file,) = (await (await club.press(club.fox, replay, "Export")).reply()).attachments
    return json.loads(file.data)


async def sheet(club):
    settings = await answer(club, club.fox, "settings")
    (file,) = (await clicked(club, club.fox, settings, "results-csv:")).attachments
    return list(csv.DictReader(io.StringIO(file.data.decode("utf-8-sig"))))


async def with_a_hint_for(club, place):
    """Fox wins a hand against owl, and on the last move one of them takes a hint."""
    table = await Seated.at(club, {0: THEMED}, humans=2)
    await table.type(0, THEMED)
    await club.hint(table.people[place - 1])
    await table.tap(0, "tsumo")
    await table.tap(0, "declare")
    assert (await finish(club, table.id)).outcome.ranks[0] == 1
    return table.id, club.fox, club.owl


async def test_a_losers_last_hint_does_not_unrate_the_winner(club):
    table_id, winner, loser = await with_a_hint_for(club, 2)
    ratings = await board(club, "rating")
    assert ratings[winner.name] > 1500 > ratings[loser.name]
    assert f"{loser.name} · **" in (final := club.panel(winner).text)
    assert final.count("(took a hint)") == 1 and "This match is unrated" not in final
    export = await exported(club, table_id)
    assert export["rated"] and [s["name"] for s in export["seats"] if s["helped"]] == [loser.name]
    assert [row["name"] for row in await sheet(club) if row["rated"] == "0"] == [loser.name]


async def test_a_winners_hint_gains_them_nothing_and_costs_the_loser_nothing(club):
    _, winner, loser = await with_a_hint_for(club, 1)
    assert await board(club, "rating") == {}
    assert await board(club, "wins") == {winner.name: 0, loser.name: 0}
    assert "Head to head" not in (await answer(club, winner, "stats")).text


async def test_each_player_pays_for_their_own_first_hint(club):
    table = Monkey(club, await club.table("tanen", club.people[:3]), club.people[:3])
    for person in club.people[:2]:
        panel = table.panel(person)
        await club.hint(person, panel)
        assert f"{person.name} used a hint" in club.public_text()


async def test_a_lesson_is_not_recorded(club):
    learner = await Learner.begin(club)
    await learner.follow()
    assert "🥇 fox" in learner.panel(0).text and "not recorded" in learner.panel(0).text
    assert not any((await dump(club.database, "results", "standings", "feats", "members")).values())
    assert "have not finished a match" in (await answer(club, club.fox, "stats")).text


async def test_a_win_alone_with_help_is_a_match_played(club):
    table = await Seated.at(club, {0: THEMED}, humans=1)
    await club.hint(club.fox)
    await table.type(0, THEMED)
    await table.tap(0, "tsumo")
    await table.tap(0, "declare")
    assert (await table.match()).outcome.ranks[0] == 1
    assert (await board(club, "played"), await board(club, "wins")) == ({"fox": 1}, {"fox": 0})
    stats = (await answer(club, club.fox, "stats")).text
    assert "with help **×1**" in stats and "#1" not in stats and "Best hand" not in stats


async def test_a_drawn_match_is_a_draw_in_the_statistics(club):
    table = await Seated.at(club, {}, humans=4)
    await table.stage(replace(await table.state(), wall=""))
    assert len(set((await finish(club, table.id)).outcome.scores)) == 1
    assert "nobody wins" in table.panel(0).text
    stats = (await answer(club, club.fox, "stats")).text
    assert "1 match\ndrawn **×1**" in stats


async def test_whoever_walks_out_while_ahead_is_last_in_the_export_too(club, command, tmp_path):
    table = await Seated.at(club, {}, humans=4)
    state = await table.state()
    ahead = replace(state.seats[1], points=90)
    await table.stage(replace(state, wall="", seats=(state.seats[0], ahead, *state.seats[2:])))
    await club.confirm(club.owl, "leave")
    assert (await finish(club, table.id)).outcome.ranks[1] == 1
    export = await exported(club, table.id)
    assert [seat["rank"] for seat in export["seats"]] == [1, 4, 1, 1]
    assert [row["place"] for row in await sheet(club)] == ["1", "4", "1", "1"]
    (tmp_path / "match.json").write_text(json.dumps(export))
    told = (await command("replay", "match.json", "--language", "en")).out
    assert "the win goes to fox, cat, elk" in told


async def test_what_the_last_release_recorded_is_worked_out_again(tmp_path):
    """Its matches: owl loses with a hint, cat wins alone with one, and elk ends a lesson.

    In a fourth, still in play, yak has had a hint.
    """
    fixture = FIXTURES / "help-in-schema5.db.gz"
    (tmp_path / "chabudai.db").write_bytes(gzip.decompress(fixture.read_bytes()))
    async with Club(tmp_path, seed="later") as club:
        assert await board(club, "rating") == {"fox": 1553, "owl": 1447}
        assert await board(club, "played") == {"fox": 1, "owl": 1, "cat": 1}
        assert (await board(club, "wins"))["cat"] == 0
        assert "have not finished a match" in (await answer(club, club.elk, "stats")).text
        ((table_id,),) = await club.database.fetch("SELECT id FROM tables WHERE status = 'playing'")
        await finish(club, table_id)
        assert [
            row["name"] for row in await sheet(club) if row["name"] and row["rated"] == "0"
        ] == [*("owl", "cat", "yak")]
