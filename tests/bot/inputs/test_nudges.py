"""What one person can make the bot send to another."""

import pytest
from msgspec.structs import replace

from bot.tables.match import Change
from tests.cogs.privacy.support import forget
from tests.cogs.records.support import answer, played
from tests.harness.club import control
from tests.harness.monkey import Monkey


async def rematching(club):
    table = (await played(club, [club.fox, club.owl])).table

    async def pester():
        await club.force(club.fox, club.panel(club.fox), f"t:{table.id}:0:rematch:")
        await club.confirm(club.fox, "leave")

    return pester


def in_the_next_turn(match):
    return Change(replace(match.table, turns=match.table.turns + 1))


async def breaking(club):
    table = Monkey(club, await club.table("tanen", club.people[:3]), club.people[:3])

    async def pester():
        await club.bot.services.writer.change(table.table_id, in_the_next_turn)
        for verb in ("pause", "back"):
            await club.force(club.fox, table.panel(club.fox), f"t:{table.table_id}:0:{verb}:")
        await club.wait(1)

    return pester


async def inviting(club):
    async def pester():
        await club.slash(club.fox, "tanen", invite=club.owl)
        await club.confirm(club.fox, "leave")

    return pester


async def joining(club):
    lobbies = [await club.lobby("tanen", [club.owl]) for _ in range(6)]

    async def pester():
        lobbies.append(lobby := lobbies.pop(0))
        for verb in ("join", "leave"):
            await club.press(club.fox, lobby, control(lobby, verb))

    return pester


WAYS = pytest.mark.parametrize("way", [rematching, breaking, inviting, joining])


def received(club, person):
    """A list that grows by each new DM to a person, and each message that pings them."""
    found = []

    def notice(change):
        message = change.message
        if change.kind == "create" and (message.channel is person.dm or message.pings(person)):
            found.append(message)

    club.discord.subscribe(notice)
    return found


@WAYS
async def test_one_person_can_notify_another_three_times_in_ten_minutes(club, way):
    pester = await way(club)
    got = received(club, club.owl)
    for _ in range(10):
        await pester()
        await club.wait(2)
    assert len(got) == 3
    await club.restart(downtime=1)
    await pester()
    assert len(got) == 3
    await club.wait(600)
    await pester()
    assert len(got) > 3


async def test_and_twenty_times_in_a_day_even_if_they_have_themselves_forgotten(club):
    pester, got = await inviting(club), received(club, club.owl)
    for _ in range(25):
        await pester()
        await forget(club, club.fox)
        await club.wait(601)
    assert len(got) == 20
    assert "could not mention" in str(club.fox.sees(club.channel))
    await club.slash(club.cat, "tanen", invite=club.owl)
    assert len(got) == 21


@WAYS
async def test_the_receiver_can_stop_it_and_undo_that(club, way):
    pester = await way(club)
    got = received(club, club.owl)
    await pester()
    button = next(b for b in got[0].buttons if "Mute" in b["label"])
    page = await answer(club, club.owl, "help", club.owl.dm)
    muted = await (await club.force(club.owl, page, button["custom_id"])).reply()
    got.clear()
    await pester()
    assert got == []
    await club.press(club.owl, muted, "Undo")
    await pester()
    assert len(got) == 1


async def test_a_mute_holds_for_one_sender_and_can_be_lifted_from_any_lobby(club):
    got = received(club, club.owl)
    await club.slash(club.fox, "tanen", invite=club.owl)
    own = await (await club.press(club.fox, got[0], "Mute")).reply()
    assert "⚠️" in own.text
    await club.press(club.owl, got[0], "Mute")
    await club.slash(club.fox, "tanen", invite=club.owl)
    lobby = await answer(club, club.cat, "tanen", invite=club.owl)
    assert ["fox" in message.text for message in got] == [True, False]
    await club.press(
        club.owl, await (await club.press(club.owl, lobby, "Invite")).reply(), "Unmute"
    )
    await club.slash(club.fox, "tanen", invite=club.owl)
    assert len(got) == 3
