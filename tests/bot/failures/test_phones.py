"""Discord's apps remember forms and menus, revert quick edits, and buzz. Tokens have limits."""

import asyncio
import threading
from collections import defaultdict
from itertools import pairwise

import pytest

from bot.messages.showing import SPACING_SECONDS
from bot.playground.filling import NotPossibleError
from bot.ui.screen import Card, Picture, Screen
from bot.ui.tiles import tiles_picture
from bot.wire.tokens import EditToken
from tests.harness.club import Club, control
from tests.harness.monkey import Monkey


def edits_of(club):
    times = defaultdict(list)
    club.discord.subscribe(
        lambda change: change.kind == "edit" and times[change.message].append(club.clock.now())
    )
    return times


async def pass_time_until(club, task):
    while not task.done():
        await asyncio.sleep(0.01)
        club.clock.ring_next(club.clock.time + 2)
    return task.result()


async def test_a_form_shows_what_it_holds_now_and_an_old_id_still_works(club):
    await club.table("mahjong", [club.fox])
    panel = club.panel(club.fox)
    (arrange,) = (c["custom_id"] for c in panel.buttons if ":arrange:" in c["custom_id"])
    first = await club.press(club.fox, panel, arrange)
    await club.submit(club.fox, first, "ねこ")
    second = await club.force(club.fox, club.panel(club.fox), arrange)
    assert "ねこ" in str(second.modal) and "ねこ" not in str(first.modal)
    second.modal["custom_id"] = second.modal["custom_id"].rpartition("~")[0]
    await club.submit(club.fox, second, "いぬ")
    assert "いぬ" in str((await club.force(club.fox, club.panel(club.fox), arrange)).modal)


async def test_a_refused_pick_can_be_made_again(club):
    lobby = await club.lobby("tanen", [club.fox])
    refused = await club.select(club.owl, lobby, "brisk")
    assert "Join the table first" in (await refused.reply()).text
    await club.press(club.owl, lobby, "Join")
    await club.select(club.owl, lobby, "brisk")
    assert [o["value"] for o in lobby.selects[0]["options"] if o.get("default")] == ["brisk"]


async def test_a_pick_that_a_panel_refuses_can_be_made_again(club, seat):
    table = await seat()
    panel = table.panel(club.fox)
    cards = [option["value"] for option in panel.selects[0]["options"]][:1]
    for _ in range(2):
        await club.click(club.fox, panel, control(panel, "keep"), cards)
        assert "⚠️" in panel.text


async def test_the_stand_in_sends_no_press_that_discord_would_not(club):
    lobby = await club.lobby("tanen", [club.fox])
    start = control(lobby, "start")
    await club.select(club.fox, lobby, "brisk")
    with pytest.raises(NotPossibleError, match="already the choice"):
        await club.select(club.fox, lobby, "brisk")
    await club.click(club.fox, lobby, start)
    with pytest.raises(NotPossibleError, match="no longer on"):
        await club.click(club.fox, lobby, start)


async def test_edits_that_the_bot_starts_are_spaced(tmp_path):
    async with Club(tmp_path, paced=True, play={"cpu_pace": 0.05}) as club:
        people = [club.fox, club.owl]
        table = Monkey(club, await club.table("tanen", people, cpus=4), people)
        await club.slash(club.owl, "hand", club.owl.dm)
        await table.answer(club.owl)
        edits = edits_of(club)
        await table.answer(club.fox)
        await table.until_turn_of(club.owl)
        await club.wait(3)
        for message in (table.panel(club.owl), club.channel.messages[0]):
            assert len(edits[message]) > 1
            assert all(b - a > SPACING_SECONDS - 0.01 for a, b in pairwise(edits[message]))


async def test_a_turn_that_stands_is_drawn_once_more(club, seat):
    table = await seat([club.fox])
    await table.until_turn_of(club.fox)
    edits = edits_of(club)
    await club.wait(600)
    assert {message: len(times) for message, times in edits.items()} == {table.panel(club.fox): 1}


async def test_no_message_is_edited_once_it_is_an_hour_old(club, seat):
    table = await seat(rules=["turn_seconds=86400"])
    await table.play(5)
    await club.wait(3600)
    club.discord.age_messages(3600)
    club.discord.age_tokens()
    old = [table.panel(person) for person in table.people]
    await table.play(4)
    # The channel's old page loses its table, and a panel shrinks while a reminder replies to it.
    assert club.discord.traffic.edits_of_old_messages == 2
    replied_to = {post.reply_to for person in table.people for post in person.dm.messages}
    assert all(panel.deleted or (panel in replied_to and not panel.embeds) for panel in old)
    assert all(table.panel(person).is_silent for person in table.people)
    await table.assert_told_once_and_in_order()


async def test_too_many_edits_of_an_old_message_are_not_slept_through(club, seat):
    table = await seat()
    old = table.panel(club.owl)
    club.discord.age_tokens()
    for channel in (club.channel, club.owl.dm):
        club.discord.faults.fail_next(f"PATCH /channels/{channel.id}/", 429, 30046, retry_after=29)
    await table.answer(club.fox)
    await table.play(5)
    assert old.deleted
    await table.assert_told_once_and_in_order()


async def test_a_throttled_token_holds_up_no_prompt(club, seat):
    table = await seat([club.fox])
    await table.until_turn_of(club.fox)
    club.discord.age_tokens(only_in=club.channel)
    await table.play(1)
    club.discord.faults.fail_next("PATCH /webhooks/", 429, retry_after=59, times=100)
    await table.until_turn_of(club.fox)
    assert control(table.panel(club.fox), "say")
    assert club.discord.traffic.statuses[429] <= 2


async def test_the_last_request_that_fits_a_tokens_limit_is_not_slept_on(club):
    lobby = await club.lobby("tanen", [club.fox])
    pressed = await club.press(club.fox, lobby, "日本語")
    token = EditToken(club.channel.id, lobby.id, pressed.token, club.clock.now(), lobby.id)
    club.discord.faults.enforce_limits = club.discord.faults.token_edits_count = True
    api, screen = club.bot.services.api, Screen(content="hello")
    with pytest.raises(OSError) as throttled:
        for _ in range(6):
            assert (await api.follow_up(token, screen, 0)).message_id
    assert throttled.value.until > club.clock.now()
    assert not club.discord.traffic.over_limit


async def test_only_what_needs_attention_buzzes(club, seat):
    table = await seat()
    assert not table.panel(club.owl).is_silent
    match = await table.until_turn_of(club.fox)
    await club.type(club.fox, match.state.kana + "ん")
    assert table.panel(club.fox).is_silent
    await table.play(30)
    assert len(club.channel.messages) > 2
    assert all(post.is_silent for post in club.channel.messages[1:])


@pytest.mark.parametrize("slow", ["drawing", "upload"])
@pytest.mark.parametrize("way", ["update", "private"])
async def test_a_slow_picture_is_deferred_and_then_shown(club, slow, way):
    real, drawn = tiles_picture((), "tiles"), threading.Event()

    def draw():
        drawn.wait(10)
        return real.draw(*real.args)

    screen = Screen(cards=(Card(text="here", picture=Picture("alt", draw, ())),))
    club.bot.routes["slow"] = lambda call, rest: getattr(call, way)(screen)
    page = await (await club.slash(club.fox, "rules")).reply()
    if slow == "upload":
        drawn.set()
        release = club.discord.faults.stall_next("/callback")
    click = asyncio.create_task(club.fox.click(page, "slow:"))
    await asyncio.sleep(0.3)
    pressed = await pass_time_until(club, click)
    drawn.set()
    await club.settle()
    assert pressed.response in (5, 6)
    assert pressed.message.ephemeral and pressed.message.attachments
    if slow == "upload":
        release.set()


async def test_a_slow_answer_to_a_stale_press_does_not_stay_on_a_newer_screen(club, seat):
    table = await seat(club.people[:3])
    match = await table.until_turn_of(club.fox)
    after, panel = club.people[1], table.panel(club.people[1])
    release = club.discord.faults.stall_next("/callback")
    stale = asyncio.create_task(after.click(panel, f"g:{table.table_id}:999:pass:"))
    await club.discord.until(lambda: not club.discord.faults._stalls)
    await club.fox.press(table.panel(club.fox), "Pass")
    await club.discord.until(lambda: "passes" in table.panel(club.cat).text)
    release.set()
    await stale
    await club.settle()
    assert (await table.match()).table.seq > match.table.seq
    assert control(table.panel(after), "say")


async def test_a_page_that_can_no_longer_be_edited_repeats_no_unconfirmed_move(club, seat):
    table = await seat()
    await table.play(5)
    await table.until_turn_of(club.fox)
    club.discord.age_tokens()
    edit = f"PATCH /channels/{club.channel.id}/"
    club.discord.faults.fail_next(edit, 503, after=True)
    club.discord.faults.fail_next(edit, 429, 30046, retry_after=29)
    await table.play(1)
    await club.wait(5)
    await table.assert_told_once_and_in_order()
