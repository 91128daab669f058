"""A clock runs only while its player can see the question and answer it."""

import asyncio
import re
import time
from unittest.mock import patch

import pytest

from bot.session.scheduler import DELIVERY_GRACE_SECONDS
from bot.timing.downtime import REQUESTS
from tests.harness.club import Club, control
from tests.harness.monkey import Monkey


async def timeouts(club, table):
    return sum(entry.cause == "timeout" for entry in await club.log(table.table_id))


def warnings(person):
    return [post.text for post in person.dm.messages if "time runs out" in post.text]


async def test_the_channel_starts_no_claim_window(club):
    people = club.people[:4]
    table = Monkey(club, await club.table("mahjong", people), people)
    (dealer,) = (await table.match()).prompts
    slow = people[(dealer + 2) % 4]
    club.discord.faults.fail_next(f"PATCH /channels/{slow.dm.id}/", 400, 50068, times=3)
    panel = table.panel(people[dealer])
    await club.press(people[dealer], panel, control(panel, "discard"))
    await club.wait(7)
    assert list((await table.match()).prompts) == [people.index(slow)]
    assert "→ you pass" in table.panel(slow).text
    await club.wait(2)
    assert (await table.match()).state.phase == "turn"


async def test_a_turn_has_a_moment_of_grace_that_is_not_shown(tmp_path):
    async with Club(tmp_path, paced=True) as club:
        table = Monkey(club, await club.table("tanen", club.people[:3]), club.people[:3])
        assert "30 s" in table.panel(club.fox).text
        await club.wait(30 + DELIVERY_GRACE_SECONDS - 0.1)
        assert not await timeouts(club, table)
        await club.wait(0.2)
        assert await timeouts(club, table)


@pytest.mark.parametrize("fault", ["is_down", "is_banned"])
async def test_an_outage_holds_a_clock_that_was_running(club, seat, fault, caplog):
    table = await seat()
    await table.until_turn_of(club.fox)
    setattr(club.discord.faults, fault, True)
    await club.wait(600)
    assert not await timeouts(club, table)
    assert caplog.text.count("Clocks are on hold") == 1
    if fault == "is_banned":
        assert club.discord.traffic.statuses[429] <= 10

    setattr(club.discord.faults, fault, False)
    for _ in range(500):
        if club.bot.services.writer.downtime.has(REQUESTS):
            await club.wait(1)
    await club.wait(25)
    assert not await timeouts(club, table)
    await club.wait(10)
    assert await timeouts(club, table) == 1


async def test_a_request_that_gets_no_reply_is_given_up_and_made_again(club, seat):
    table = await seat()
    club.discord.age_tokens()
    never = club.discord.faults.stall_next(f"PATCH /channels/{club.channel.id}/")
    with patch("bot.wire.watch.REQUEST_SECONDS", 0.5):
        await table.play(6)
        await club.wait(30)
    await table.assert_told_once_and_in_order()
    never.set()


async def test_an_overdue_heartbeat_holds_the_clocks(tmp_path):
    club = Club(tmp_path)
    club.discord.gateway.heartbeat_seconds = 0.2
    with patch.multiple("bot.wire.gateway", USUAL_INTERVAL_SECONDS=0.2, OVERDUE_SECONDS=1):
        async with club:
            table = Monkey(club, await club.table("tanen", club.people[:3]), club.people[:3])
            downtime = club.bot.services.writer.downtime
            club.discord.gateway.is_flowing.clear()
            await club.discord.until(lambda: downtime.is_on)
            await club.clock.advance(300, lambda: asyncio.sleep(0.01))
            club.discord.gateway.is_flowing.set()
            await club.discord.until(lambda: not downtime.is_on)
            await club.wait(25)
            assert not await timeouts(club, table)
            await club.discord.until(lambda: not downtime.is_on)
            await club.wait(15)
            assert await timeouts(club, table)


async def test_a_gateway_that_has_just_died_costs_no_turn(club, seat):
    table = await seat()
    await table.until_turn_of(club.owl)
    await club.wait(5)
    before = await table.match()
    club.discord.gateway.is_flowing.clear()
    with patch("bot.wire.gateway.OVERDUE_SECONDS", 0.3):
        # What the gateway holds back never arrives, so the usual wait for quiet would not end.
        await club.clock.advance(40, lambda: finished(club.bot.services.tasks))
    club.discord.gateway.is_flowing.set()
    await club.discord.until(lambda: not club.bot.services.writer.downtime.is_on)
    await club.wait(15)
    assert (await table.match()).state == before.state
    await club.wait(20)
    assert await timeouts(club, table)


async def finished(tasks):
    while tasks.running:
        await asyncio.wait(tasks.running)


def shown_times(message):
    return [int(found) for found in re.findall(r"<t:(\d+):", message.text)]


async def test_shown_deadlines_follow_a_system_clock_that_is_set_back(club, seat):
    table = await seat()
    await table.until_turn_of(club.owl)
    (deadline,) = shown_times(table.panel(club.owl))
    (midnight,) = shown_times((await club.slash(club.cat, "daily")).message)
    system_time = time.time
    with patch("time.time", lambda: system_time() - 20 * 3600):
        await asyncio.sleep(1.2)
        await club.wait(1)
        assert shown_times(table.panel(club.owl)) == [pytest.approx(deadline - 20 * 3600, abs=2)]
        assert shown_times((await club.slash(club.cat, "daily")).message) == [midnight - 24 * 3600]
        await club.wait(25)
        assert not await timeouts(club, table)
        await club.wait(10)
        assert await timeouts(club, table)


@pytest.mark.every_game
async def test_time_is_stated_in_words_and_its_end_is_announced_once(club, seat):
    table = await seat()
    seconds = (await table.until_turn_of(club.fox)).prompts[0].seconds
    warning = max(10, seconds // 6)
    assert f"⏳\N{NO-BREAK SPACE}{seconds} s (ends <t:" in table.panel(club.fox).text
    await club.wait(seconds - warning - 1)
    assert not warnings(club.fox)
    await club.wait(9)
    assert len(warnings(club.fox)) == 1 and warnings(club.fox)[0].endswith(f"in {warning} s.")
    assert f"**{warning} s left**" in table.panel(club.fox).text
    assert not warnings(club.owl)
    await table.answer(club.fox)
    assert not warnings(club.fox)


async def test_a_warning_moves_no_button_under_a_tapping_finger(club):
    people = [club.fox, club.owl]
    table = Monkey(club, await club.table("majoris", people), people)
    seconds = (await table.until_turn_of(club.fox)).prompts[0].seconds
    await club.wait(seconds - max(10, seconds // 6) - 5)
    panel = table.panel(club.fox)
    await club.press(club.fox, panel, control(panel, "pick"))
    await club.wait(10)
    assert club.fox.dm.messages[-1] is panel and " s left" in panel.text
