"""Discord refuses a request. Short of a deleted channel or a removed bot, the game goes on."""

import pytest

from bot.playground import ChannelKind
from bot.tables import queries
from tests.harness.club import control

CLOSED_DMS = "can't send you a DM"


@pytest.mark.parametrize(
    ("denied", "named"),
    [
        (["view_channel"], "View Channel"),
        (["send_messages", "embed_links"], "Send Messages, Embed Links"),
    ],
)
async def test_no_table_opens_where_a_permission_is_missing(club, denied, named):
    club.discord.deny(club.channel, *denied)
    answer = (await club.slash(club.fox, "tanen")).message
    assert answer.ephemeral and f"I lack {named}." in answer.text
    assert not await queries.live(club.database)


async def test_no_permission_at_all_is_not_taken_for_every_permission(club):
    club.discord.deny(club.channel, *(name for name, on in club.channel.bot_permissions if on))
    assert "View Channel, Send" in (await club.slash(club.fox, "mahjong")).message.text


async def test_access_is_proved_by_a_request_whatever_the_permissions_say(club):
    club.discord.faults.fail_next(f"GET /channels/{club.channel.id}", 403, 50001)
    assert "View Channel" in (await club.slash(club.fox, "tanen")).message.text
    thread = club.discord.add_thread(club.channel, "secret", private=True)
    assert "private thread" in (await club.slash(club.fox, "tanen", thread)).message.text
    assert not await queries.live(club.database)
    thread.members.add(club.discord.bot)
    await club.table("tanen", [club.fox], channel=thread)
    assert "begins" in club.public_text(thread)


async def test_a_lobby_that_has_lost_its_channel_does_not_deal(club):
    lobby = await club.lobby("tanen", [club.fox])
    club.discord.deny(club.channel, "view_channel")
    assert "View Channel" in (await club.press(club.fox, lobby, "Start")).message.text
    assert not club.fox.sees(club.fox.dm)


@pytest.mark.parametrize("denied", ["view_channel", "send_messages", "embed_links"])
async def test_play_goes_on_in_dms_and_the_channel_catches_up(club, seat, denied, caplog):
    table = await seat()
    club.discord.deny(club.channel, denied)
    club.discord.age_tokens()
    await table.play(20)
    await club.wait(5)
    assert (await table.match()).table.status == "playing"
    assert "error code: 500" in caplog.text
    club.discord.deny(club.channel)
    await club.settle()
    await table.assert_told_once_and_in_order()


async def test_a_locked_thread_is_posted_in_again_once_it_is_unlocked(club, seat):
    thread = club.discord.add_thread(club.channel, "games")
    table = await seat(channel=thread)
    club.discord.set_thread(thread, archived=True, locked=True)
    await table.play(8)
    assert (await table.match()).table.status == "playing"
    club.discord.set_thread(thread, archived=False)
    await club.settle()
    await table.assert_told_once_and_in_order(thread)


@pytest.mark.parametrize(("status", "code"), [(400, 50068), (403, 0), (403, 40004), (403, 40333)])
async def test_one_refused_request_stops_nothing(club, seat, status, code):
    table = await seat()
    club.discord.age_tokens()
    for channel in (club.channel, club.owl.dm):
        club.discord.faults.fail_next(f"PATCH /channels/{channel.id}/", status, code)
    await table.answer(club.fox)
    await club.wait(2)
    await table.play(8)
    await club.wait(2)
    assert club.discord.traffic.statuses[status] == 2
    assert (await table.told(1))[-1] in table.panel(club.owl).text
    await table.assert_told_once_and_in_order()


async def test_a_refusal_just_after_an_outage_does_not_inherit_its_long_wait(club, seat):
    table = await seat()
    await table.until_turn_of(club.fox)
    club.discord.age_tokens()
    club.discord.faults.is_down = True
    await club.type(club.fox, (await table.match()).state.kana + "ぬへもら")
    await club.wait(200)
    club.discord.faults.is_down = False
    club.discord.faults.fail_next(f"PATCH /channels/{club.channel.id}/", 403, 40004)
    await club.wait(7)
    assert club.discord.traffic.statuses[403] == 1
    await table.assert_told_once_and_in_order()


async def test_a_dm_that_is_always_refused_leaves_its_player_the_channel(club, seat):
    club.discord.faults.fail_next(f"POST /channels/{club.owl.dm.id}/", 400, 50068, times=1000)
    table = await seat()
    await club.wait(10)
    (pointer,) = (post for post in club.channel.messages if post.pings(club.owl))
    assert "My hand" in pointer.text
    await table.answer(club.fox)
    await club.wait(35)
    assert 1 not in (match := await table.match()).prompts or match.state.phase != "keep"


async def test_forbidden_requests_grow_rare_as_they_count_toward_a_ban(club, seat):
    table = await seat([club.fox])
    club.discord.deny(club.channel, "view_channel")
    club.discord.age_tokens()
    await table.answer(club.fox)
    await club.wait(86400)
    assert 5 < club.discord.traffic.statuses[403] < 50


@pytest.mark.parametrize("place", ["channel", "dm"])
async def test_refused_uploads_give_way_to_text_until_they_are_allowed_again(club, place):
    people = [club.fox, club.owl]
    channel = club.channel if place == "channel" else club.fox.dm
    channel.refuses_uploads = True
    await club.table("majoris", people, rules=["turn_seconds=86400"])
    await club.slash(club.fox, "hand", club.fox.dm)
    shown = channel.messages[-1]
    assert shown.controls and not shown.attachments and "```" in shown.text
    assert club.discord.traffic.statuses[403] == 1

    channel.refuses_uploads = False
    await club.wait(61)
    panel = club.panel(club.owl)
    await club.press(club.owl, panel, control(panel, "pause"))
    await club.press(club.owl, panel, "Resume")
    assert [post for post in channel.messages if post.embeds][-1].attachments


@pytest.mark.parametrize("code", [40003, 20026])
async def test_barred_dms_are_the_bots_trouble_and_not_the_players(club, seat, code, caplog):
    club.discord.faults.new_dms_refused = code
    table = await seat(rules=["turn_seconds=86400"])
    other = await seat(club.people[4:6], rules=["turn_seconds=86400"])
    assert club.discord.traffic.statuses[403] <= 4
    assert caplog.text.count("bars this bot from starting DMs") == 1
    assert CLOSED_DMS not in club.public_text()
    assert all(any(post.pings(p) for post in club.channel.messages) for p in table.people)
    await club.slash(club.fox, "hand")
    table.places[club.fox.id] = club.channel
    await table.answer(club.fox)

    club.discord.faults.new_dms_refused = 0
    await club.wait(31)
    assert all(club.panel(person).controls for person in (*table.people, *other.people))


@pytest.mark.logs_errors
async def test_a_notice_about_a_private_table_stays_private(club):
    page = await (await club.slash(club.fox, "rules", game="tanen")).reply()
    await club.press(club.fox, page, "🔰")
    (listing,) = await queries.live(club.database)
    await club.database.execute("UPDATE tables SET snapshot = '{'")
    await club.restart()
    assert listing.id in club.fox.dm.messages[-1].text
    await club.confirm(club.fox, "end-table")
    assert "ended" in club.fox.dm.messages[-1].text
    assert not club.channel.messages


async def test_every_command_says_where_it_works(club):
    for name, command in club.discord.commands.items():
        in_dms = name not in ("settings", "end-table") and command.get("dm_permission")
        assert command["integration_types"] == [0]
        assert command["contexts"] == ([0, 1] if in_dms else [0])


async def test_a_hand_is_never_shown_in_a_group_dm(club, seat):
    await seat()
    group = club.discord.add_group_dm(club.fox, club.owl)
    # As Discord has the command until the next sync.
    club.discord.commands["hand"] |= {"integration_types": None, "contexts": None}
    answer = (await club.slash(club.fox, "hand", group)).message
    assert answer.ephemeral and not answer.embeds


@pytest.mark.parametrize("kind", [ChannelKind.FORUM, ChannelKind.VOICE])
async def test_tables_can_be_kept_to_a_forum_or_a_voice_chat(club, kind):
    chosen = club.discord.add_channel(club.guild, "games", kind)
    page = await (await club.slash(club.fox, "settings")).reply()
    await club.press(club.fox, page, "Channels")
    await club.select(club.fox, page, chosen)
    place = club.discord.add_thread(chosen, "post") if kind is ChannelKind.FORUM else chosen
    for person in (club.fox, club.owl):
        await club.table("tanen", [person], channel=place)
    assert club.public_text(place).count("begins") == 2
    assert "can't open" in (await club.slash(club.cat, "tanen")).message.text
    assert not club.discord.traffic.refusals
