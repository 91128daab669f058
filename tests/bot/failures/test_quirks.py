"""Ways in which Discord behaves that are easy to overlook, as it reports no error for most."""

import asyncio
import logging
from functools import partial
from unittest.mock import patch

import pytest

from bot.hosting.upkeep import Upkeep
from bot.playground.rest import Rest
from tests.cogs.tanen.support import a_word
from tests.harness.club import control

SYNC = "PUT /applications/"


def orphans(person, channel):
    """Messages under "Original message was deleted"."""
    return [post for post in person.sees(channel) if post.reply_to and post.reply_to.deleted]


def has_blank_picture(message):
    shown = {embed["image"]["url"] for embed in message.embeds if "image" in embed}
    return bool(shown - {f"attachment://{file.filename}" for file in message.attachments})


@pytest.mark.parametrize(("status", "code"), [(503, 0), (400, 30034), (403, 50001)])
async def test_a_failed_sync_of_the_commands_is_tried_again(club, status, code):
    synced = set(club.discord.commands)
    club.discord.commands = {"help": club.discord.commands["help"]}
    club.discord.faults.fail_next(SYNC, status, code, times=2)
    await club.restart()
    assert set(club.discord.commands) == {"help"}
    await club.wait(60)
    assert set(club.discord.commands) == synced
    assert "</settings:" in (await club.slash(club.fox, "help")).message.text
    club.discord.reset_traffic()
    await club.wait(86400)
    assert not club.discord.traffic.counted


async def test_a_sync_that_is_always_refused_grows_rare(club):
    club.discord.faults.fail_next(SYNC, 403, 50001, times=10_000)
    await club.restart()
    await club.wait(6 * 3600)
    assert 10 < club.discord.traffic.statuses[403] < 50


async def test_an_application_with_activities_gets_its_commands_and_keeps_its_own(club):
    synced = set(club.discord.commands)
    club.discord.commands = {"help": club.discord.commands["help"]}
    club.discord.switch_on_activities()
    before = club.discord.commands["launch"]
    await club.restart()
    assert set(club.discord.commands) == synced | {"launch"}
    assert club.discord.commands["launch"] | {"version": "1"} == before


@pytest.mark.parametrize("game", ["mahjong"])
@pytest.mark.parametrize("way", ["answer", "token", "counted", "last that fits a token's limit"])
async def test_a_picture_that_an_edit_loses_is_uploaded_again(club, seat, way, caplog, monkeypatch):
    table = await seat(rules=["turn_seconds=86400"])
    await table.play(4)
    await table.until_turn_of(club.fox)
    hand = f"t:{table.table_id}:0:hand:"
    for person in table.people:
        await club.force(person, table.panel(person), hand)
    if way == "counted":
        monkeypatch.setattr("bot.wire.tokens.TOKEN_SECONDS", 0)
    elif way.startswith("last"):
        limit = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "2"}
        monkeypatch.setattr(Rest, "_within_limits", with_headers_on_tokens(limit))
    club.discord.faults.picture_lost = 1
    if way == "answer":
        await club.force(club.fox, table.panel(club.fox), hand)
    else:
        # A turn that stands is drawn again after 10 s.
        await club.wait(11)
    await club.wait(3)
    assert not any(has_blank_picture(table.panel(person)) for person in table.people)
    assert caplog.text.count("lost a picture") == 1

    edits = []
    club.discord.subscribe(
        lambda c: c.kind == "edit" and edits.append(has_blank_picture(c.message))
    )
    await table.play(4)
    assert edits and not any(edits)


def with_headers_on_tokens(headers):
    respond = Rest._within_limits

    def within_limits(rest, route, *more):
        response = respond(rest, route, *more)
        response.headers.update(headers if route.startswith("PATCH /webhooks") else {})
        return response

    return within_limits


async def test_a_table_plays_in_the_channel_while_threads_are_limited(club, seat):
    await seat([club.fox])
    club.discord.faults.fail_next("POST .*/threads", 429, retry_after=280, times=100)
    for person in (club.owl, club.cat):
        table = await seat([person], rules=["turn_seconds=86400"])
        assert not (await table.match()).table.thread_id
        await table.answer(person)
    assert club.public_text().count("begins") == 3
    await club.wait(270)
    assert club.discord.traffic.statuses[429] == 1

    await club.wait(11)
    await seat([club.elk])
    assert club.discord.traffic.statuses[429] == 2


async def test_a_long_wait_is_obeyed_for_a_message_too(club, seat):
    table = await seat(rules=["turn_seconds=86400"])
    club.discord.age_tokens()
    club.discord.faults.fail_next(f"PATCH /channels/{club.channel.id}/", 429, retry_after=280)
    await table.play(5)
    shown = club.public_text()
    await club.wait(270)
    assert club.public_text() == shown
    await club.wait(11)
    await table.assert_told_once_and_in_order()


async def test_a_channel_that_the_bot_cannot_see_is_never_named(club, caplog):
    staff = club.discord.add_channel(club.guild, "staff")
    page = await (await club.slash(club.fox, "settings")).reply()
    await club.press(club.fox, page, "Channels")
    club.discord.deny(staff, "view_channel")
    await club.select(club.fox, page, staff)
    assert "can't see" in str(page.components) and "hidden" not in str(page.components)

    Upkeep(club.bot)
    club.discord.deny(club.channel, "view_channel")
    with caplog.at_level(logging.INFO, "bot"):
        club.discord.invite_bot(club.guild)
        await club.settle()
    assert "can see no text channel" in caplog.text and "hidden" not in caplog.text


async def deferred(club, action):
    """A command or press whose handler is held up until its answer has been deferred."""
    begun, go, handle = asyncio.Event(), asyncio.Event(), club.bot.handle

    async def held(handler, call):
        begun.set()
        await go.wait()
        await handler(call)

    with patch.object(club.bot, "handle", lambda asked, work: handle(asked, partial(held, work))):
        asking = asyncio.create_task(action)
        await begun.wait()
    club.clock.time += 2
    while club.clock.ring_next(club.clock.time):
        pass
    await asking
    go.set()
    return await club.do(asking)


async def throttle(club, seat):
    table = await seat([club.fox], rules=["turn_seconds=86400"])
    club.discord.faults.fail_next("PATCH /webhooks/", 429, retry_after=59)
    await table.answer(club.fox)
    assert club.discord.traffic.statuses[429] == 1
    return table


async def test_a_deferred_command_is_answered_when_a_tokens_wait_ends(club, seat):
    await throttle(club, seat)
    asked = await deferred(club, club.owl.slash(club.channel, "stats"))
    assert not asked.message.text
    await club.wait(60)
    assert asked.message.text and club.discord.traffic.statuses[429] == 1


async def test_a_panel_that_comes_late_is_current_and_stays_so(club, seat):
    table = await throttle(club, seat)
    asked = await deferred(club, club.fox.slash(club.channel, "hand"))
    await table.play(2)
    for _ in range(2):
        await club.wait(60)
        assert asked.message.components == table.panel(club.fox).components
        await table.play(1)


async def test_a_late_page_does_not_replace_a_newer_one(club, seat):
    page = await (await club.slash(club.fox, "settings")).reply()
    await throttle(club, seat)
    await deferred(club, club.fox.press(page, "Channels"))
    await club.press(club.fox, page, "Time zone")
    newer = page.text
    await club.wait(60)
    assert page.text == newer


async def test_a_panel_below_a_typed_word_replies_to_nothing_that_is_deleted(club, seat):
    table = await seat(club.people[:3])
    for _ in range(2):
        await table.until_turn_of(club.fox)
        for _ in range(6):
            match = await table.play(until=lambda match: match.state.phase == "speak")
            person = table.people[match.state.turn]
            await club.type(person, a_word(match, match.state.turn))
            assert not orphans(person, person.dm)
            assert sum(bool(post.embeds and post.controls) for post in person.dm.messages) == 1
        await club.wait(26)
    stubs = {post for post in club.fox.dm.messages if post.text.startswith("-# ↓ Mad Tanen")}
    assert stubs and stubs <= {post.reply_to for post in club.fox.dm.messages}


async def test_nor_does_a_panel_that_comes_down_in_the_channel(club, seat):
    table = await seat([club.fox])
    first = (await club.slash(club.fox, "hand")).message
    table.places[club.fox.id] = club.channel
    await table.play(25)
    assert club.panel(club.fox, club.channel) is not first
    assert not orphans(club.fox, club.channel) and not first.controls


async def test_a_token_names_the_pressed_message_as_its_original(club, seat):
    table = await seat(rules=["turn_seconds=86400"])
    await table.play(4)
    for person in table.people:
        await club.force(person, table.panel(person), f"t:{table.table_id}:0:hand:")
    club.discord.reset_traffic()
    await club.press(club.fox, table.panel(club.fox), control(table.panel(club.fox), "pause"))
    assert "Resume" in str(table.panel(club.owl).components)
    assert not club.discord.traffic.refusals
    assert set(club.discord.traffic.counted_in) <= {club.channel.id}


async def test_a_channel_menu_offers_only_the_types_that_discord_takes(club):
    page = await (await club.slash(club.fox, "settings")).reply()
    await club.press(club.fox, page, "Channels")
    assert page.selects[0]["channel_types"] and not club.discord.traffic.refusals
