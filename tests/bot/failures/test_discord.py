"""Discord loses messages and channels, refuses requests, and drops the connection."""

import asyncio

import pytest

from bot.playground import Faults
from bot.tables import queries
from tests.harness.club import Club
from tests.harness.monkey import Monkey

DAY = 86_400


async def assert_closed_and_freed(club, table):
    await club.settle()
    match = await table.match()
    assert match.table.close_reason == "lost"
    assert "no longer post" in table.panel(club.owl).text
    assert table.table_id not in [t.id for t in await queries.tables_of(club.database, club.owl.id)]
    assert table.table_id not in club.bot.sessions.running
    await club.wait(100)
    assert (await table.match()).table == match.table


async def test_a_deleted_table_is_posted_again_and_a_deleted_channel_closes_it(club, seat):
    table = await seat()
    await table.play(6)
    club.discord.delete_message(club.channel.messages[-1])
    await club.settle()
    assert club.channel.messages[-1].controls
    await table.assert_told_once_and_in_order()
    club.discord.delete_channel(club.channel)
    await assert_closed_and_freed(club, table)


async def test_an_archived_thread_is_posted_in_again_and_a_deleted_one_closes(club, seat):
    await club.table("tanen", [club.people[6]])
    table = await seat()
    (thread,) = club.channel.threads
    await table.play(5)
    club.discord.set_thread(thread, archived=True)
    await table.play(5)
    assert not thread.archived
    await table.assert_told_once_and_in_order(thread)
    club.discord.delete_channel(thread)
    await assert_closed_and_freed(club, table)


async def test_a_channel_deleted_while_the_bot_was_down_closes_its_table(club, seat):
    table = await seat()
    await club.stop()
    club.discord.delete_channel(club.channel)
    await club.start()
    await assert_closed_and_freed(club, table)


async def invite_back(club):
    # Until then, discord.py holds back news of servers.
    await club.bot.wait_until_ready()
    club.discord.invite_bot(club.guild)


@pytest.mark.parametrize(("game", "offline"), [("tanen", True), ("majoris", False)])
async def test_a_match_waits_while_the_bot_is_out_of_its_server(club, seat, offline):
    table = await seat(preset="quick")
    before = await table.play(3)
    if offline:
        await club.stop()
    club.discord.remove_bot(club.guild)
    await (club.start() if offline else club.settle())
    await club.wait(60)
    panel = table.panel(club.owl)
    assert "invited back" in panel.text
    await club.force(club.owl, panel, f"t:{table.table_id}:0:back:")
    assert "no longer in this table's server" in table.panel(club.owl).text
    club.discord.reset_traffic()
    await club.wait(10 * DAY)
    assert not club.discord.traffic.counted
    await club.restart()
    await club.wait(10 * DAY)

    await invite_back(club)
    await club.wait(170)
    assert (await table.match()).state == before.state
    assert "has resumed" in str(club.owl.dm.messages)
    assert (await table.play()).table.status == "finished"
    await table.assert_told_once_and_in_order()


async def test_a_table_on_a_break_outlasts_its_week_while_the_bot_is_out(club, seat):
    table = await seat(preset="quick")
    await club.force(club.fox, table.panel(club.fox), f"t:{table.table_id}:0:pause:")
    await club.wait(DAY)
    club.discord.remove_bot(club.guild)
    await club.wait(20 * DAY)
    await invite_back(club)
    await club.wait(6 * DAY)
    assert "called a break" in table.panel(club.owl).text
    await club.press(club.owl, table.panel(club.owl), "Resume")
    assert (await table.play()).table.status == "finished"


@pytest.mark.every_game
async def test_a_restart_at_any_prompt_costs_no_time_and_keeps_the_buttons(club, seat):
    table = await seat()
    for _ in range(2):
        await table.play(3)
        await club.wait(2)
        for person in table.people:
            # A half-finished flow of taps is not stored, so each panel goes back to its start.
            await club.force(person, table.panel(person), f"t:{table.table_id}:0:hand:")
        before, buttons = await table.match(), [table.panel(p).controls for p in table.people]
        left = {t.seat: t.deadline - club.clock.now() for t in before.table.timers if not t.left}
        await club.restart(downtime=7200)
        after = await table.match()
        assert after.state == before.state
        assert [table.panel(person).controls for person in table.people] == buttons
        for timer in after.table.timers:
            assert timer.left or timer.deadline - club.clock.now() == pytest.approx(
                max(left[timer.seat], 3), abs=0.1
            )
    await table.assert_told_once_and_in_order()


@pytest.mark.parametrize("known", [True, False], ids=["by our clock", "only by Discord's"])
@pytest.mark.every_game
async def test_every_screen_updates_after_the_tokens_expire(club, seat, known):
    table = await seat()
    await table.play(8)
    await table.until_turn_of(club.fox)
    if known:
        club.clock.time += 16 * 60
        club.bot.services.downtime.add(0.0, club.clock.now())
    club.discord.age_tokens()
    await club.settle()
    await table.answer(club.fox)
    for seat, person in enumerate(table.people):
        last_line = (await table.told(seat))[-1].splitlines()[-1]
        assert last_line in table.panel(person).text
    await table.assert_told_once_and_in_order()


@pytest.mark.parametrize("from_the_start", [True, False])
@pytest.mark.every_game
async def test_without_files_or_threads_a_table_is_text_in_the_channel(club, seat, from_the_start):
    plain = club.discord.add_channel(club.guild, "plain")
    await club.table("tanen", [club.people[6]], channel=plain)
    denied = ("create_public_threads", *["attach_files"] * from_the_start)
    club.discord.deny(plain, *denied)
    table = await seat(channel=plain)
    club.discord.deny(plain, "create_public_threads", "attach_files")
    club.discord.age_tokens()
    await table.play(8)
    post = plain.messages[-1]
    assert (await table.match()).table.is_open
    assert not plain.threads
    assert table.table_id in str(post.components)
    assert not post.attachments
    assert not any("image" in embed for embed in post.embeds)
    assert (await (await seat()).match()).table.can_attach


async def test_each_move_is_posted_once_and_in_order_through_errors(club, seat):
    table, faults = await seat(), club.discord.faults
    messages = f"/channels/{club.channel.id}/messages"
    club.discord.age_tokens()
    for step in range(24):
        for method in ("POST", "PATCH"):
            if step % 3 == 0:
                faults.fail_next(f"{method} {messages}", 503, after=step % 2 == 0)
        await table.play(1)
        await club.wait(1)
    club.discord.faults = Faults()
    await club.restart()
    assert club.discord.traffic.statuses[503] > 5
    await table.assert_told_once_and_in_order()


async def test_a_429_a_500_and_a_dropped_gateway_lose_nothing(club, seat):
    table = await seat()
    await table.play(4)
    club.discord.age_tokens()
    club.discord.faults.fail_next(f"PATCH /channels/{club.channel.id}/", 429)
    club.discord.faults.fail_next(f"PATCH /channels/{club.channel.id}/", 500, after=True)
    club.discord.gateway.drop()
    await table.play(8)
    traffic = club.discord.traffic
    assert traffic.statuses[429] == traffic.statuses[500] == traffic.resumes == 1
    await table.assert_told_once_and_in_order()


async def test_no_clock_runs_out_while_the_gateway_is_down(club, seat):
    table = await seat()
    match = await table.until_turn_of(club.fox)
    club.bot.dispatch("shard_disconnect", 0)
    await club.wait(300)
    club.bot.dispatch("shard_resumed", 0)
    await club.wait(match.prompts[0].seconds - 1)
    assert (await table.match()).state == match.state
    await club.wait(2)
    assert "fox ran out of time" in club.public_text()


async def test_a_post_made_just_before_a_crash_is_found_again(club, seat):
    table = await seat()
    await table.play(6)
    club.discord.faults.fail_next(f"POST /channels/{club.channel.id}/messages", 503, after=True)
    for _ in range(8):
        await club.type(club.people[6], "chat", club.channel)
    sent = club.channel.messages[-1]
    assert sent.controls
    await club.stop()
    club.discord.faults.fail_next(f"POST /channels/{club.channel.id}/messages", 503, times=9)
    await club.start()
    await table.play(2)
    assert [message for message in club.channel.messages if message.controls] == [sent]
    assert club.discord.traffic.statuses[503] == 1


@pytest.mark.every_game
async def test_fast_moves_collapse_into_few_requests(tmp_path, game):
    async with Club(tmp_path, paced=True) as club:
        table = Monkey(club, await club.table(game, club.people[:4]), club.people[:4])
        await club.wait(2)
        for person in table.people:
            await club.slash(person, "hand", person.dm)
        club.discord.reset_traffic()
        await table.play(10)
        assert club.discord.traffic.counted <= 2
        await club.wait(4)
        await table.assert_told_once_and_in_order()


async def test_a_slow_answer_is_deferred_and_then_given(club):
    done = asyncio.Event()

    async def slow(call, rest):
        await done.wait()
        await call.tell("at last")

    club.bot.routes["slow"] = slow
    click = asyncio.create_task(club.fox.click(await club.lobby("tanen", [club.fox]), "slow:"))
    while not click.done():
        await asyncio.sleep(0.01)
        club.clock.ring_next(club.clock.time + 2)
    done.set()
    await club.settle()
    assert click.result().response == 6
    assert [message.text for message in click.result().followups] == ["at last"]
