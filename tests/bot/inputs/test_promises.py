"""What rematches, invitations and waiting for a seat say will happen, happens."""

import pytest

from bot.tables import queries
from tests.bot.inputs.test_calling import invite_page, mentions, table_post
from tests.cogs.records.support import answer, finish, played
from tests.harness.club import control
from tests.harness.monkey import Monkey


async def only_table_of(club, person):
    (listing,) = await queries.tables_of(club.database, person.id)
    return (await club.match(listing.id)).table


async def rematch_by_dm(club, person):
    offer = person.find(person.dm, "Rematch")
    return await (await club.press(person, offer, control(offer, "rematch"))).reply()


async def test_a_rematch_in_the_dm_says_who_is_awaited_and_can_start_without_them(club):
    await played(club, [club.fox, club.owl])
    waiting = await rematch_by_dm(club, club.fox)
    assert "when owl taps Rematch" in waiting.text
    await club.press(club.fox, waiting, "Start")
    assert (await only_table_of(club, club.fox)).status == "playing"


@pytest.mark.parametrize("cancels", [False, True])
async def test_a_rematch_that_has_begun_offers_the_next_free_seat(club, cancels):
    await finish(club, await club.table("tanen", [club.fox, club.owl], cpus=1))
    await club.press(club.fox, await rematch_by_dm(club, club.fox), "Start")
    told = await rematch_by_dm(club, club.owl)
    assert "take a CPU's seat at the next deal" in told.text and "⚠️" not in told.text
    if cancels:
        await club.press(club.owl, told, "Never mind")
    match = await finish(club, (await only_table_of(club, club.fox)).id)
    assert (match.table.seat_of(club.owl.id) is None) == cancels


async def test_the_players_are_asked_when_an_onlooker_taps_rematch_first(club):
    await played(club, [club.fox, club.owl], cpus=1)
    await club.press(club.cat, table_post(club), "Rematch")
    for person in (club.fox, club.owl):
        assert "cat wants a rematch" in person.dm.messages[-1].text
        await rematch_by_dm(club, person)
    table = await only_table_of(club, club.cat)
    assert table.status == "playing" and len(table.people) == 3


@pytest.mark.parametrize("game", ["tanen", "mahjong", "majoris"])
async def test_joining_a_match_of_one_deal_keeps_a_place_in_the_rematch(club, game):
    table_id = await club.table(game, [club.fox], cpus=2, preset="quick")
    told = await (await club.press(club.owl, table_post(club), "Join in")).reply()
    assert "a seat in the rematch" in told.text and "next deal" not in club.public_text()
    await finish(club, table_id)
    await rematch_by_dm(club, club.fox)
    assert (await only_table_of(club, club.fox)).status == "lobby"
    await club.press(club.owl, mentions(club, club.owl)[-1], "Rematch")
    assert (await only_table_of(club, club.owl)).status == "playing"


@pytest.fixture
async def waited_at(club):
    """The owl waits for a seat at the fox's table."""
    table = Monkey(club, await club.table("tanen", [club.fox], cpus=2), [club.fox])
    await club.press(club.owl, table_post(club), "Join in")
    return table


@pytest.mark.parametrize("how", ["leave", "end-table", "expiry"])
async def test_whoever_waits_is_told_when_the_table_closes(club, waited_at, how):
    await (club.wait(31 * 86_400) if how == "expiry" else club.confirm(club.fox, how))
    (told,) = mentions(club, club.owl)
    assert "has closed" in told.text
    await club.press(club.owl, told, "Open another table")
    assert (await only_table_of(club, club.owl)).status == "lobby"


@pytest.mark.parametrize("name", ["hand", "leave"])
async def test_a_command_knows_of_the_wait_and_can_end_it(club, waited_at, name):
    told = await answer(club, club.owl, name)
    assert "at the next deal" in told.text
    await club.press(club.owl, told, "Never mind")
    assert not (await waited_at.match()).table.latecomers


async def test_a_latecomer_who_leaves_is_not_warned_of_a_last_place(club, waited_at):
    await waited_at.play(until=lambda match: not match.table.latecomers)
    assert "nothing goes on your record" in (await answer(club, club.owl, "leave")).text
    assert "last" in (await answer(club, club.fox, "leave")).text


async def test_whoever_kept_a_table_to_invitees_can_leave_it_and_come_back(club):
    lobby = await club.lobby("tanen", [club.fox, club.owl])
    page = await invite_page(club, club.fox, lobby)
    await club.press(club.fox, page, control(page, "private"))
    for verb in ("leave", "join"):
        await club.press(club.fox, lobby, control(lobby, verb))
    assert (await only_table_of(club, club.fox)).invitees_only
    assert "⚠️" in (await (await club.press(club.cat, lobby, "Join")).reply()).text


@pytest.mark.parametrize("days", [0, 5])
async def test_an_old_invitation_offers_a_new_table(club, days):
    await club.slash(club.fox, "mahjong", invite=club.owl)
    (invitation,) = mentions(club, club.owl)
    join = control(invitation, "join")
    await club.confirm(club.fox, "leave")
    await club.wait(days * 86_400)
    page = await answer(club, club.owl, "help")
    refusal = await (await club.force(club.owl, page, join)).reply()
    await club.press(club.owl, refusal, "Open another table")
    assert (await only_table_of(club, club.owl)).game == "mahjong"


async def test_the_call_list_can_be_joined_from_help(club):
    await club.press(club.owl, await answer(club, club.owl, "help"), "calls:on")
    await club.slash(club.fox, "tanen")
    assert len(mentions(club, club.owl)) == 1
    assert "calls:" not in str((await answer(club, club.owl, "help", club.owl.dm)).components)


async def test_a_press_that_changes_nothing_in_the_channel_is_answered_with_the_panel(club):
    club.owl.dms_closed = True
    table_id = await club.table("tanen", club.people[:3])
    (mention,) = (m for m in club.channel.messages if m.pings(club.owl))
    for person, message in ((club.fox, mention), (club.owl, club.channel.messages[0])):
        pressed = await club.force(person, message, f"t:{table_id}:0:back:")
        assert "cards to keep" in (await pressed.reply()).text
