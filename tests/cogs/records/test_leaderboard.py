import re

import pytest

from bot.store.servers import ServerSettings, change_settings
from bot.tables.result import SeatResult
from bot.ui.markup import escape
from tests.cogs.records.support import (
    answer,
    clicked,
    dump,
    elsewhere,
    finish,
    given,
    pick,
    played,
    result,
)
from tests.harness.clock import START

DAY = 86_400


def names(message):
    return re.findall(r"\b(fox|owl|cat|elk)\b", message.embeds[0]["description"])


@pytest.mark.parametrize(
    ("locale", "empty", "heading"),
    [("en-US", "No match has finished", "Rating · All time"), ("ja", "まだ記録が", "レート・通算")],
)
async def test_a_finished_match_puts_its_players_on_the_board(club, locale, empty, heading):
    club.fox.locale = locale
    assert empty in (await answer(club, club.fox, "leaderboard")).text
    match = await played(club, club.people[:3])
    board = await answer(club, club.fox, "leaderboard")
    assert heading in board.text
    by_rank = sorted(range(3), key=match.outcome.ranks.__getitem__)
    assert names(board) == [club.people[seat].name for seat in by_rank]
    assert board.embeds[0]["description"].count("?") == 3


async def test_a_match_is_counted_once_over_a_restart(club):
    await played(club, [club.fox, club.owl])
    before = await dump(club.database, "matches", "standings")
    await club.restart()
    assert len(before["matches"]) == 1
    assert await dump(club.database, "matches", "standings") == before


async def test_a_player_who_leaves_ranks_last(club):
    table_id = await club.table("tanen", [club.fox, club.owl], preset="quick")
    await club.confirm(club.fox, "leave")
    await finish(club, table_id)
    assert names(await answer(club, club.fox, "leaderboard")) == ["owl", "fox"]
    assert (club.fox.id, 3) in await club.database.fetch("SELECT user_id, place FROM results")


async def test_a_lone_player_opens_on_a_board_that_has_them(club):
    solo = result(SeatResult(club.elk.id, "", 1, 42), game="majoris")
    await given(club, result(club.fox.id, club.owl.id), result(club.cat.id, "hard", "hard"), solo)
    board = await answer(club, club.cat, "leaderboard")
    assert "cat · **1 win** in 1" in board.text
    assert names(await pick(club, club.cat, board, "measure", "cpu")) == ["cat"]
    assert "elk · **42**" in (await answer(club, club.elk, "leaderboard")).text
    assert "not on this board" in (await answer(club, club.people[5], "leaderboard")).text


def offered(board, menu):
    (found,) = (m for m in board.selects if menu in m["custom_id"].split(":")[4])
    return [option["value"] for option in found["options"]]


async def test_menus_lead_only_to_boards_that_have_someone_on_them(club):
    fox = club.fox.id
    await given(club, result(fox, club.owl.id), result(fox, "easy", game="mahjong"))
    board = await answer(club, club.fox, "leaderboard")
    assert offered(board, "game") == ["all", "mahjong", "tanen"]
    assert offered(board, "measure") == ["rating", "wins", "best", "cpu", "played"]
    board = await pick(club, club.fox, board, "game", "mahjong")
    assert "Wins · All time" in board.text and names(board) == ["fox"]
    assert offered(board, "measure") == ["wins", "cpu", "played"]


async def test_one_board_ranks_wins_against_cpus_by_the_hardest_first(club):
    fox, owl, cat = (person.id for person in club.people[:3])
    easy_wins = [result(fox, "easy") for _ in range(3)]
    await given(club, *easy_wins, result(owl, "hard", "easy"), result("normal", cat))
    public = await answer(club, club.fox, "leaderboard")
    board = await clicked(club, club.fox, public, "board::cpu::1")
    assert "🥇 owl · hard **1**, easy **1**\n🥈 fox · easy **3**\n`#3` cat · no win" in board.text

    old = await clicked(club, club.fox, public, "board::cpu_easy::1")
    assert "not valid" in old.text and "Wins · All time" in old.text


async def test_menus_change_game_measure_and_month_on_a_private_copy(club):
    fox, owl = club.fox.id, club.owl.id
    await given(club, *(result(owl, fox, at=START - 31 * DAY) for _ in range(3)), result(fox, owl))
    public = await answer(club, club.fox, "leaderboard")
    shown = public.text
    board = await pick(club, club.owl, public, "month", "2027-01")
    assert board.ephemeral
    assert (names(public), names(board), public.text) == (["owl", "fox"], ["fox", "owl"], shown)
    assert await pick(club, club.owl, board, "measure", "best") is board
    assert "Mad Tanen\n**Best score · January 2027" in board.text
    await pick(club, club.owl, board, "month", "2026-12")
    assert "owl · **90**" in board.text
    await pick(club, club.owl, board, "game", "all")
    assert "Overall\n**Rating · December 2026" in board.text


async def test_the_month_is_the_servers_own(club):
    club.clock.time = 1_801_407_600 + 60
    await change_settings(club.database, club.guild.id, lambda _: ServerSettings(time_zone="UTC"))
    await played(club, [club.fox])
    await change_settings(club.database, club.guild.id, lambda _: ServerSettings())
    await played(club, [club.fox])
    months = await club.database.fetch("SELECT month FROM matches ORDER BY number")
    assert list(months) == [("2027-01",), ("2027-02",)]


async def test_two_hundred_hostile_names_fit_show_literally_and_ping_nobody(club):
    hostile = {n: f"@everyone _`|*<@{n:03}>~~||[]__#``__"[:32] for n in range(1, 200)}
    users = [*hostile, club.fox.id]
    await given(club, *(result(*users[n : n + 4]) for n in range(0, 200, 4)), names=hostile)
    public = await answer(club, club.fox, "leaderboard")
    assert "`#151` fox" in public.embeds[0]["fields"][0]["value"]
    board, seen = await clicked(club, club.fox, public, "board::rating::1"), ""
    for _ in range(19):
        seen += board.text
        await club.press(club.fox, board, "Next")
        assert not board.pinged
    seen += board.text
    assert all(escape(name) in seen for name in hostile.values())
    assert "@everyone" not in seen
    assert (
        "page 20 of 20" in (await clicked(club, club.fox, board, f"board::rating::{10**30}")).text
    )
    assert "page 1 of 20" in (await clicked(club, club.fox, board, "board::rating::-4")).text
    await club.press(club.fox, board, "My place")
    assert names(board) == ["fox"]


async def test_servers_and_dms_see_only_their_own_records(club):
    guild, stranger = elsewhere(club)
    await given(club, result(club.fox.id, club.owl.id))
    await given(club, result(club.owl.id, "easy"), result("easy", club.cat.id), guild_id=0)
    empty = await answer(club, stranger, "leaderboard", guild.channel)
    assert "No match" in empty.text
    assert "No match" in (await clicked(club, stranger, empty, "board::rating::1")).text
    assert "No match" in (await answer(club, club.fox, "leaderboard", club.fox.dm)).text
    assert names(await answer(club, club.cat, "leaderboard", club.cat.dm)) == ["cat"]


async def test_altered_controls_and_unknown_games_are_refused(club):
    await given(club, result(club.fox.id, club.owl.id))
    board = await answer(club, club.fox, "leaderboard", game="マッド・タネン")
    assert names(board) == ["fox", "owl"]
    assert "no game called" in (await answer(club, club.fox, "leaderboard", game="chess")).text
    altered = ("", ":::", "chess:wins::1", ":mu::1", ":wins:2027-13:1", ":wins::x", "tanen:solo::1")
    for rest in altered:
        refusal = await clicked(club, club.fox, board, f"board:{rest}")
        assert refusal.ephemeral
        assert "not valid" in refusal.text, rest
