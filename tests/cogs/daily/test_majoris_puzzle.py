import asyncio

import pytest

from bot.store.database import StorageError
from bot.tables import queries
from engine.majoris import puzzle
from tests.cogs.daily.support import DAY, TODAY, UNTIL_MIDNIGHT, button, dealt, opened, scores, seed
from tests.cogs.records.support import answer, clicked, dump, elsewhere, finish
from tests.harness.club import Club, controls


async def test_everyone_has_the_solver_s_deal_whatever_the_server_s_rules(club):
    settings = await answer(club, club.fox, "settings")
    await club.force(club.fox, settings, "settings:rule:majoris", ["frame=True"])
    deal = puzzle.deal_for(seed("majoris")).state
    for person, channel in ((club.owl, None), (club.cat, club.cat.dm)):
        panel, table_id = await dealt(club, person, channel)
        state = (await club.match(table_id)).state
        assert (state.deck, state.hands) == (deal.deck, deal.hands)
        assert not state.table.rules.frame
        assert not controls(panel, "hint")
    assert not club.channel.messages


async def test_a_finished_deal_is_scored_once_and_replayed_only_when_its_day_is_over(club):
    club.owl.locale = "ja"
    panel, table_id = await dealt(club, club.owl)
    assert "使えません" in (await clicked(club, club.owl, panel, f"tagged:{table_id}")).text
    points = (await finish(club, table_id)).outcome.scores[0]
    assert await scores(club) == [points]
    assert await dump(club.database, "results") == {"results": []}
    result = await (await club.press(club.owl, panel, f"tagged:{table_id}")).reply()
    assert f"## {points}点" in result.text
    assert f"お手本：{puzzle.solve(seed('majoris')).score}点" in result.text
    assert result.attachments

    home = await answer(club, club.cat, "daily")
    for rest in (table_id, "", "aaaaaaaaaa"):
        assert "⚠️" in (await clicked(club, club.cat, home, f"tagged:{rest}")).text
    await club.wait(DAY)
    assert not (await answer(club, club.cat, "replay", match=table_id)).embeds
    await club.wait(DAY / 4)
    assert (await answer(club, club.cat, "replay", match=table_id)).embeds


async def test_a_double_tap_or_a_second_server_opens_no_second_table(club):
    page = await opened(club, club.owl, "majoris")
    deal = button(page, "deal", "majoris")
    assert await scores(club) == []
    await club.do(asyncio.gather(*(club.owl.click(page, deal) for _ in range(3))))
    assert controls(page, "leaving")
    assert controls(await opened(club, club.owl, "majoris"), "leaving")
    guild, _ = elsewhere(club)
    club.owl.join(guild)
    there = await answer(club, club.owl, "daily", guild.channel)
    assert "somewhere else" in (await clicked(club, club.owl, there, deal)).text
    assert len(await queries.tables_of(club.database, club.owl.id)) == 1


async def test_leaving_or_abandoning_uses_up_the_try(club):
    await dealt(club, club.owl)
    await dealt(club, club.cat)
    await club.confirm(club.owl, "leave")
    await club.wait(4 * 3600)
    for person in (club.owl, club.cat):
        home = await answer(club, person, "daily")
        assert "No score" in home.text
        await club.force(person, home, f"daily:deal:{TODAY}:majoris")
        assert "this try has no score" in home.text
        assert not await queries.tables_of(club.database, person.id)


async def test_a_table_that_could_not_be_stored_costs_no_try(club, monkeypatch):
    async def fail(*args):
        raise StorageError("full")

    with monkeypatch.context() as patch:
        patch.setattr(queries, "save", fail)
        await dealt(club, club.owl)
    assert controls(await opened(club, club.owl, "majoris"), "leaving")


async def test_a_refused_seat_costs_no_try(tmp_path):
    async with Club(tmp_path, limits={"tables_per_user": 1}) as club:
        await club.lobby("tanen", [club.owl])
        home = await answer(club, club.owl, "daily")
        assert (
            "at once" in (await clicked(club, club.owl, home, f"daily:deal:{TODAY}:majoris")).text
        )
        assert await scores(club) == []


@pytest.mark.parametrize(("seconds_late", "is_scored"), [(-60, True), (60, False)])
async def test_a_deal_counts_only_if_it_ends_within_an_hour_of_midnight(
    club, seconds_late, is_scored
):
    await club.wait(UNTIL_MIDNIGHT - 60)
    _, table_id = await dealt(club, club.owl)
    await club.restart(downtime=60 + 3600 + seconds_late)
    points = (await finish(club, table_id)).outcome.scores[0]
    assert await scores(club) == [points if is_scored else None]
