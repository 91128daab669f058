"""Invitations, the call list, joining late, and stamps."""

import pytest

from bot.tables import queries
from engine.catalog import NAMES
from tests.harness.club import control, controls
from tests.harness.monkey import Monkey


def mentions(club, person):
    return [post for post in club.channel.messages if post.pings(person)]


def table_post(club):
    return next(post for post in reversed(club.channel.messages) if post.embeds and post.controls)


async def invite_page(club, person, lobby):
    return (await club.press(person, lobby, "Invite")).message


async def names_in_storage(club, person):
    rows = await club.database.fetch("SELECT snapshot FROM tables")
    return any(str(person.id) in snapshot for (snapshot,) in rows)


@pytest.mark.parametrize("game", NAMES)
async def test_an_invitee_joins_from_the_mention_and_the_host_is_told(club, game):
    lobby = (await club.slash(club.fox, game, invite=club.owl)).message
    (invitation,) = mentions(club, club.owl)
    assert invitation.pinged == {str(club.owl.id)}
    await club.press(club.owl, invitation, "Join")
    assert "owl" in lobby.text
    assert "owl has joined" in mentions(club, club.fox)[0].text
    await club.press(club.owl, lobby, "Leave")
    await club.press(club.owl, lobby, "Join")
    assert len(mentions(club, club.fox)) == 1
    await club.press(club.owl, lobby, "Start")
    assert not club.panel(club.fox).is_silent and not mentions(club, club.fox)


@pytest.mark.parametrize(("who", "why"), [("self", "yourself"), ("bot", "A bot"), ("dm", "server")])
async def test_a_bad_invitee_opens_nothing(club, who, why):
    invitee = {"self": club.fox, "bot": club.discord.bot, "dm": club.owl}[who]
    place = club.fox.dm if who == "dm" else None
    answer = (await club.slash(club.fox, "tanen", place, invite=invitee)).message
    assert answer.ephemeral and why in answer.text
    assert not await queries.live(club.database)


async def test_the_picker_invites_each_person_once_and_can_keep_others_out(club):
    lobby = await club.lobby("tanen", [club.fox])
    page = await invite_page(club, club.fox, lobby)
    refused = await club.select(club.fox, page, club.owl, club.discord.bot)
    assert "A bot" in (await refused.reply()).text and not mentions(club, club.owl)
    await club.select(club.fox, page, club.owl, club.cat)
    await club.select(club.fox, page, club.owl)
    assert len(mentions(club, club.owl)) == len(mentions(club, club.cat)) == 1
    assert not (await invite_page(club, club.elk, lobby)).selects

    await club.press(club.fox, page, "invitees only")
    assert "Invitees only" in lobby.text
    assert "invitees only" in (await club.press(club.elk, lobby, "Join")).message.text
    await club.press(club.owl, lobby, "Join")
    await club.press(club.owl, lobby, "Start")
    assert "invitees only" in (await club.press(club.elk, lobby, "Join in")).message.text
    assert "next deal" in (await club.press(club.cat, lobby, "Join in")).message.text


async def test_the_call_list_has_a_cool_down_and_a_way_out(club):
    lobby = await club.lobby("tanen", [club.fox])
    await club.press(club.owl, await invite_page(club, club.owl, lobby), "Tell me")
    assert not any(post.pinged for post in club.channel.messages)
    await club.slash(club.owl, "majoris")
    await club.slash(club.cat, "mahjong")
    await club.restart()
    await club.slash(club.elk, "mahjong")
    (call,) = mentions(club, club.owl)
    assert "cat has opened" in call.text

    await club.wait(3600)
    await club.slash(club.cat, "mahjong")
    await club.press(club.owl, mentions(club, club.owl)[-1], "Stop")
    await club.wait(3600)
    await club.slash(club.cat, "mahjong")
    assert not mentions(club, club.owl)


async def test_an_expired_lobby_leaves_nothing_behind(club):
    await club.slash(club.fox, "tanen", invite=club.owl)
    await club.restart()
    await club.wait(1801)
    assert not club.channel.messages and not club.bot.sessions.running


async def test_a_full_lobby_offers_another_table(club):
    lobby, late = await club.lobby("mahjong", club.people[:4]), club.people[4]
    offer = (await club.press(late, lobby, "Join")).message
    second = (await club.press(late, offer, "another table")).message
    assert not second.ephemeral and late.name in second.text and "Mahjong" in second.text


async def test_an_invitation_is_not_taken_for_a_page_whose_sending_failed(club):
    lobby = (await club.slash(club.fox, "tanen", invite=club.owl)).message
    (invitation,) = mentions(club, club.owl)
    words, table_id = invitation.text, control(invitation, "join").split(":")[1]
    await club.press(club.owl, invitation, "Join")
    await club.press(club.fox, lobby, "Start")
    club.discord.faults.fail_next(f"POST /channels/{club.channel.id}/messages", 503)
    await Monkey(club, table_id, [club.fox, club.owl]).play(25)
    assert club.discord.traffic.statuses[503] == 1
    assert invitation.text == words


@pytest.mark.parametrize("game", NAMES)
async def test_a_latecomer_takes_a_cpus_seat_at_the_next_deal(club, game):
    table = Monkey(club, await club.table(game, [club.fox], cpus=2), [club.fox])
    await table.play(3)
    await club.press(club.owl, table_post(club), "Join in")
    assert "next deal: owl" in table_post(club).text
    await club.restart()
    while (seat := (await table.match()).table.seat_of(club.owl.id)) is None:
        assert not club.owl.sees(club.owl.dm)
        assert (await table.play(1)).table.is_open
    match = await table.match()
    joined = match.table.players[seat].joined_at
    log = await club.log(table.table_id)
    assert any(type(fact) is match.game.deal_fact for fact in match.heard(log[joined - 1], None))
    for entry in log[: joined - 1]:
        assert list(match.heard(entry, seat)) == list(match.heard(entry, None))
    assert len(club.owl.sees(club.owl.dm)) == 1
    assert "owl takes a CPU's seat" in club.public_text()


async def test_a_late_match_is_off_the_latecomers_record_and_in_the_replay(club):
    table = Monkey(club, await club.table("tanen", [club.fox]), [club.fox, club.owl])
    await club.press(club.owl, table_post(club), "Join in")
    assert (await table.play()).table.status == "finished"
    assert "joined late, unrated" in table_post(club).text
    rows = await club.database.fetch("SELECT DISTINCT user_id FROM standings")
    assert [tuple(row) for row in rows] == [(club.fox.id,)]
    assert "owl" not in (await club.press(club.cat, table_post(club), "Replay")).message.text


async def test_a_minded_seat_is_never_given_away(club):
    table_id = await club.table("tanen", club.people[:3])
    await club.confirm(club.cat, "leave")
    assert not controls(table_post(club), "join")
    answer = await club.force(club.elk, table_post(club), f"t:{table_id}:0:join:")
    assert "full" in answer.message.text


async def test_a_latecomer_can_think_better_of_it_or_be_forgotten(club):
    await club.slash(club.fox, "tanen", invite=club.elk)
    await club.press(club.fox, club.channel.messages[0], "Start")
    waiting = (await club.press(club.owl, table_post(club), "Join in")).message
    await club.press(club.cat, table_post(club), "Join in")
    assert "full" in (await club.press(club.elk, table_post(club), "Join in")).message.text
    await club.press(club.owl, waiting, "Never mind")
    for person in (club.cat, club.elk):
        assert await names_in_storage(club, person)
        await club.confirm(person, "forget-me")
    assert not any([await names_in_storage(club, person) for person in club.people[1:4]])
    assert "next deal" not in table_post(club).text


async def test_onlookers_get_into_a_rematch_without_taking_a_players_seat(club):
    people = [club.fox, club.owl]
    table = Monkey(club, await club.table("majoris", people, cpus=1, preset="quick"), people)
    await club.press(club.cat, table_post(club), "Join in")
    await table.play()
    ending = table_post(club)
    assert "Tap Rematch" in mentions(club, club.cat)[0].text
    await club.press(club.elk, ending, "Rematch")
    assert all("elk wants a rematch" in person.dm.messages[-1].text for person in people)
    assert "full" in (await club.press(club.people[4], ending, "Rematch")).message.text
    for person in (*people, club.cat):
        await club.press(person, ending, "Rematch")
    (listing,) = await queries.tables_of(club.database, club.elk.id)
    assert len((await club.match(listing.id)).table.people) == 4
    assert (await club.match(listing.id)).table.status == "playing"


async def test_a_dm_panel_links_to_its_table(club):
    await club.table("tanen", [club.fox])
    await club.table("mahjong", [club.owl])
    await club.table("majoris", [club.cat], channel=club.cat.dm)
    for person, place in ((club.fox, club.channel), (club.owl, club.channel.threads[0])):
        assert f"discord.com/channels/{club.guild.id}/{place.id})" in club.panel(person).text
    assert "discord.com" not in club.panel(club.cat).text


async def test_stamps_reach_everyone_within_a_limit_and_fade(club):
    people = club.people[:3]
    table = Monkey(club, await club.table("tanen", people), people)
    match = await table.until_turn_of(club.fox)
    await club.press(club.owl, table.panel(club.owl), "👏")
    await club.press(club.elk, table_post(club), "What?!")
    for message in (*map(table.panel, people), table_post(club)):
        assert "owl: 👏　An onlooker: What?!" in message.text
    again = await club.press(club.owl, table.panel(club.owl), "😂")
    assert "Leave a moment" in again.message.text
    assert (await table.match()).table.timers == match.table.timers
    assert control(table.panel(club.fox), "say")
    await club.wait(9)
    await table.answer(club.fox)
    assert "👏" not in table.panel(club.cat).text
