"""Players who cannot be reached, go quiet, leave, or sit at several tables."""

import re

import pytest

from bot.tables import queries
from tests.cogs.tanen.support import a_word, until_a_person_speaks
from tests.harness.club import control
from tests.harness.monkey import Monkey


def refused_dms(club):
    return [why for why in club.discord.traffic.refusals if why[1] in (50007, 50278)]


def notices_to(club, person):
    return [m for m in club.channel.messages if m.pings(person) and "can't send you" in m.text]


async def open_hand_in_channel(club, table, person):
    post = next(m for m in reversed(club.channel.messages) if m.controls)
    assert (await club.press(person, post, control(post, "hand"))).message.ephemeral
    table.places[person.id] = club.channel


@pytest.mark.every_game
async def test_closed_dms_are_told_once_and_play_goes_on_in_the_channel(club, seat):
    club.cat.dms_closed = True
    table = await seat()
    await open_hand_in_channel(club, table, club.cat)
    await table.play(12)
    assert any(e.seat == 2 and e.cause == "player" for e in await club.log(table.table_id))
    await club.restart()
    assert len(notices_to(club, club.cat)) == 1
    assert len(refused_dms(club)) == 1


async def test_a_player_who_blocks_the_bot_plays_on_and_can_join_again(club, seat):
    table = await seat()
    await table.play(6)
    club.cat.dms_closed = True
    await open_hand_in_channel(club, table, club.cat)
    await table.until_turn_of(club.owl)
    club.discord.age_tokens()
    await club.wait(26)
    await table.answer(club.owl)
    await club.wait(6)
    await open_hand_in_channel(club, table, club.cat)
    await table.play(6)
    assert len(notices_to(club, club.cat)) == len(refused_dms(club)) == 1

    await club.confirm(club.fox, "end-table")
    club.cat.dms_closed = False
    again = await seat()
    assert again.table_id in str(again.panel(club.cat).components)


@pytest.mark.every_game
async def test_after_two_misses_a_cpu_stands_in_until_the_player_returns(club, seat):
    table = await seat()
    club.owl.leave(club.guild)
    table.people = [person for person in table.people if person is not club.owl]
    match = await table.play(until=lambda match: match.table.players[1].absence)
    assert club.public_text().count("owl ran out of time") == 2
    assert "owl has gone quiet" in club.public_text()

    def cpu_has_moved(match):
        return any(entry.cause == "cpu" and entry.seat == 1 for entry in match.recent)

    assert cpu_has_moved(await table.play(until=cpu_has_moved))

    club.owl.join(club.guild)
    panel = (await club.slash(club.owl, "hand")).message
    await club.press(club.owl, panel, control(panel, "back"))
    match = await table.match()
    assert match.table.players[1].is_present
    assert match.table.players[1].misses == 0


@pytest.mark.every_game
async def test_the_others_play_on_when_the_host_quits(club, seat):
    table = await seat(preset="quick")
    panel = table.panel(club.fox)
    await club.click(club.fox, panel, f"t:{table.table_id}:0:leaving:")
    assert (await table.match()).table.players[0].is_present
    await club.press(club.fox, panel, control(panel, "leave"))
    assert not await queries.tables_of(club.database, club.fox.id)
    assert (await table.play()).table.status == "finished"
    assert re.search(r"\n▫️ fox .*\(walked out\)(\n🎉.*)*$", club.public_text())
    await table.assert_told_once_and_in_order()


@pytest.mark.every_game
async def test_a_silent_table_waits_then_closes_and_a_new_one_can_start(club, seat):
    table = await seat(club.people[:2])
    while not (match := await table.match()).table.is_asleep:
        await club.wait(20)
    await club.wait(6 * 86400)
    assert (await table.match()).table == match.table
    await club.wait(86400 + 3600)
    assert (await table.match()).table.close_reason == "expired"
    assert not await queries.live(club.database)
    assert (await (await seat()).match()).table.status == "playing"


@pytest.mark.every_game
async def test_coming_back_to_a_waiting_table_costs_no_turn(club, seat, game):
    shortest = club.bot.presenter_named(game).game.paces["brisk"]["turn_seconds"]
    table = await seat([club.fox], cpus=1, rules=[f"turn_seconds={shortest}"])
    await club.wait(900)
    assert (await table.match()).table.is_asleep
    await club.press(club.fox, table.panel(club.fox), "Resume")
    await club.wait(3)
    assert (await table.match()).table.players[0].misses == 0
    assert (await table.until_turn_of(club.fox)).table.players[0].is_present


async def test_only_a_manager_ends_a_table(club, seat):
    table = await seat()
    post = club.channel.messages[-1]
    assert (
        "Manage Server" in (await club.force(club.owl, post, f"end:{table.table_id}")).message.text
    )
    assert (await table.match()).table.is_open
    await club.confirm(club.fox, "end-table")
    assert "manager ended this table" in post.text
    assert "manager ended this table" in table.panel(club.owl).text
    assert not await queries.tables_of(club.database, club.owl.id)


@pytest.mark.every_game
async def test_a_turn_after_a_wait_is_announced_once(club, seat):
    table = await seat()
    await table.until_turn_of(club.fox)
    await club.wait(26)
    await table.answer(club.fox)
    await club.wait(6)

    def reminders():
        return [message for message in club.owl.sees(club.owl.dm) if "🔔" in message.content]

    assert len(reminders()) == 1
    await club.restart()
    assert len(reminders()) == 1
    await table.answer(club.owl)
    assert not reminders()


async def two_tables(club, game):
    """One person at a table of Mad Tanen, and of `game` in another server."""
    elsewhere = club.discord.add_guild("elsewhere", locale="en-US")
    club.fox.join(elsewhere)
    other = Monkey(club, await club.table(game, [club.fox], channel=elsewhere.channel), [club.fox])
    await other.until_turn_of(club.fox)
    table_id = await club.table("tanen", [club.fox])
    await until_a_person_speaks(club, table_id, [club.fox])
    return await club.match(table_id), await other.match()


@pytest.mark.every_game
async def test_a_typed_word_that_two_tables_could_take_is_asked_about(club, game):
    tanen, other = await two_tables(club, game)
    word = a_word(tanen, 0)
    await club.type(club.fox, word)
    question = club.fox.sees(club.fox.dm)[-1]
    assert len(question.buttons) == 2
    await club.press(
        club.fox, question, next(b for b in question.buttons if tanen.table.id in b["custom_id"])
    )
    assert (await club.match(tanen.table.id)).state.history[-1:] != tanen.state.history[-1:]
    assert (await club.match(other.table.id)).table == other.table


async def test_a_typed_word_goes_to_the_only_table_that_is_listening(club):
    table_id = await club.table("tanen", [club.fox])
    await until_a_person_speaks(club, table_id, [club.fox])
    await club.table("tanen", [club.fox, club.owl])
    match = await club.match(table_id)
    await club.type(club.fox, a_word(match, 0))
    assert (await club.match(table_id)).table.seq == match.table.seq + 1


async def test_a_dm_from_someone_with_no_table_says_how_to_start(club):
    await club.type(club.fox, "りんご")
    assert "/tanen" in club.fox.sees(club.fox.dm)[-1].text
