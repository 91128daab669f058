"""Nothing that goes wrong at one table, with Discord or with a process stops a night."""

from unittest.mock import patch

import pytest

from bot.session.scheduler import Scheduler
from bot.store.database import StorageError
from cogs.night import flow, storage
from cogs.night.flow import DRAW
from cogs.night.runner import Runner
from tests.cogs.night.support import signed_up, started
from tests.cogs.records.support import finish
from tests.harness.pair import Pair


async def points_at(evening, table):
    night = await evening.stored()
    return {night.entrant(player.user_id).total for player in table.people}


async def test_a_stuck_table_is_warned_and_then_drawn(club):
    with patch.object(Scheduler, "_steps", return_value=()):
        evening = await started(club, club.people[:6])
        done, stuck = await evening.tables()
        await finish(club, done.id)
        await club.wait(flow.SHORT_ROUND_SECONDS + 3)
        warning = club.discord.channels[stuck.thread_id].messages[-1]
        assert "ends in 5 minutes" in warning.text and "Time is up" in evening.message.text
        assert {p.id for p in club.people if warning.pings(p)} == {p.user_id for p in stuck.people}
        await club.restart(downtime=3600)
        await club.wait(flow.LAST_CALL_SECONDS - 20)
        assert (await club.match(stuck.id)).table.is_open
        await club.wait(25)
    assert await points_at(evening, stuck) == {DRAW}
    seated = next(person for person in club.people if stuck.seat_of(person.id) is not None)
    assert "out of time" in club.panel(seated).text
    await evening.rest()
    assert sum(len(table.people) for table in await evening.tables()) == 6


async def test_a_table_where_nobody_plays_drops_its_people(club):
    evening = await started(club, club.people[:6], rounds=2)
    done, silent = await evening.tables()
    await finish(club, done.id)
    while (await evening.stored()).round == 1:
        await club.wait(30)
    assert await points_at(evening, silent) == {0}
    (table,) = await evening.tables()
    assert {p.user_id for p in table.people} == {p.user_id for p in done.people}


@pytest.mark.logs_errors
async def test_a_paused_table_is_a_draw(club):
    evening = await started(club, club.people[:6])
    done, broken = await evening.tables()
    club.bot.services.writer.pause(broken.id, RuntimeError("planted"))
    await finish(club, done.id)
    await evening.look()
    assert await points_at(evening, broken) == {DRAW}
    assert "is over" in evening.message.text


@pytest.mark.parametrize("is_first", [True, False])
async def test_it_plays_on_while_the_channel_refuses_and_then_catches_up(club, is_first):
    """Its tables' last messages have a button with the night's id, and may be posted first."""
    public, unordered = club.bot.messages.public, club.bot.messages.public.at
    public.at = lambda home: sorted(
        unordered(home), key=lambda each: isinstance(each.owner, Runner) != is_first
    )
    evening = await started(club, club.people[:3], rounds=2)
    club.discord.deny(club.channel, "send_messages", "view_channel")
    await evening.play_round()
    await evening.rest()
    await evening.play_round()
    assert (await evening.stored()).stage == "over" and "Round 1" in evening.message.text
    club.discord.deny(club.channel)
    await club.wait(5)
    assert "podium" in evening.message.text


async def test_a_deleted_message_is_replaced_and_a_deleted_channel_ends_it(club):
    evening = await started(club, club.people[:3])
    club.discord.delete_message(evening.message)
    await club.settle()
    assert "Round 1" in evening.message.text
    club.discord.delete_channel(club.channel)
    await club.wait(120)
    assert await storage.live(club.database) == {}
    assert await club.database.fetch("SELECT status FROM tables") == [("closed",)]


async def test_a_crash_just_after_the_podium_is_sent_does_not_repeat_it(club):
    evening = await started(club, club.people[:3], rounds=1)
    keep = Runner.keep

    async def keep_only_the_intent(runner, user_id, place):
        if not place.is_sending:
            raise StorageError("lost")
        await keep(runner, user_id, place)

    with patch.object(Runner, "keep", keep_only_the_intent):
        await evening.play_round()
        await club.stop()
    club.discord.age_messages(3600)
    await club.start()
    assert "podium" in evening.message.text
    assert await storage.live(club.database) == {}


async def test_a_crash_while_dealing_deals_only_the_rest(club):
    evening, writer = await signed_up(club, club.people[:6]), club.bot.services.writer
    create = writer.create

    async def only_one(table, edit):
        if await club.database.fetch("SELECT 1 FROM tables"):
            raise StorageError("lost")
        return await create(table, edit)

    with patch.object(writer, "create", only_one):
        await evening.press(club.fox, "start")
        await club.restart()
    assert [table.status for table in await evening.tables()] == ["playing"] * 2
    assert len(await club.database.fetch("SELECT 1 FROM tables")) == 2


async def test_another_process_can_end_a_table_and_take_a_drop_out(tmp_path, postgres):
    async with Pair(tmp_path, postgres.new_database()) as pair:
        evening = await started(pair, pair.people[:3], rounds=2)
        (table,) = await evening.tables()
        with patch.object(pair, "bot", pair.shards[0].bot):
            await finish(pair, table.id)
        await evening.look()
        assert "is over" in evening.message.text
        standings = await (await pair.press(pair.owl, pair.panel(pair.owl), "Standings")).reply()
        await evening.press(pair.owl, "leave", standings)
        await evening.rest()
        assert [len(table.people) for table in await evening.tables()] == [2]
        await evening.play_round()
        assert "podium" in evening.message.text


async def test_a_night_waits_while_the_bot_is_out_of_its_server(club):
    evening = await started(club, club.people[:3], rounds=1)
    await club.bot.wait_until_ready()
    club.discord.remove_bot(club.guild)
    await club.wait(2 * 86_400)
    club.discord.invite_bot(club.guild)
    await club.wait(150)
    assert not (await evening.stored()).is_last_call
    assert [match.table.status for match in await evening.play_round()] == ["finished"]
    assert (await evening.stored()).stage == "over"
