"""Claim windows: calls, rons and passes."""

import asyncio

from bot.tables import queries
from engine.mahjong.facts import HandEnded
from tests.cogs.mahjong.support import LACKING_E, THEMED, Seated, prefilled, snapshot

FIRST_RON = {0: "え", 1: LACKING_E, 3: "とまと さくら めがね つくし こ"}
SECOND_WORDS = "とまと さくら めがね つくし こえ"


async def test_a_call_lays_a_word_open_and_the_caller_discards(club):
    table = await Seated.at(club, {0: "ららご", 2: "りん"})
    await table.tap(0, "discard", "ご")
    await table.tap(2, "call")
    await club.wait(30)
    await table.fill(2, "type_call", "ごりら")
    assert "Missing tiles: ［ら］" in table.panel(2).text
    assert prefilled(await table.tap(2, "type_call")) == "ごりら"

    await table.type(2, "林檎")
    assert "cat **calls**［ご］from fox for **林檎 (りんご)**" in club.public_text()
    assert "〈りんご〉" in club.channel.messages[-1].text
    assert not table.offers(2, "tsumo") + table.offers(2, "riichi")
    last = (await table.match()).view(2).default_discard
    await club.wait(46)
    assert (await table.state()).seats[2].discards == last


async def test_a_wanted_tile_holds_the_window_and_its_word_needs_no_typing(club):
    table = await Seated.at(club, {0: "ご", 2: "りん"})
    await table.type(2, "りんご")
    await table.tap(2, "wanted_only")
    await table.tap(0, "discard", "ご")
    await club.wait(15)
    assert "One of your wanted tiles" in table.panel(2).text
    await table.tap(2, "call")
    await table.tap(2, "call", "りんご")
    assert (await table.state()).seats[2].open_words[0].tiles == "りんご"


async def test_an_unknown_word_is_called_by_vote_and_can_be_remembered(club):
    table = await Seated.at(club, {0: "ぬ", 1: "へもら"})
    await table.tap(0, "discard", "ぬ")
    await table.tap(1, "call")
    await table.type(1, "ぬへもら")
    await table.all_tap("pass")
    for voter in (club.fox, club.cat):
        await club.press(voter, club.channel.messages[-1], "Accept")
    assert (await table.state()).seats[1].open_words
    assert club.fox.find(club.channel, "Remember ぬへもら")


async def test_the_channel_changes_once_for_a_discard_whatever_the_answers(club):
    table = await Seated.at(club, {})
    await table.tap(3, "wanted_only")
    edits = []
    club.discord.subscribe(lambda change: edits.append(change.message))
    await table.discard_drawn(0)
    bystanders = [snapshot(table.panel(seat)) for seat in (0, 3)]
    await table.tap(2, "call")
    await table.tap(1, "pass")
    assert "You are next" in table.panel(1).text
    await table.tap(2, "pass")
    assert table.offers(1, "discard")
    assert len([message for message in edits if message.channel is club.channel]) == 1
    assert [snapshot(table.panel(seat)) for seat in (0, 3)] == bystanders


async def test_two_back_outs_bar_calls_but_not_ron(club):
    table = await Seated.at(club, {})
    for seat in (0, 1):
        await table.discard_drawn(seat)
        await table.tap(3, "call")
        await table.all_tap("pass")
    assert "can't call this hand" in table.panel(3).text
    assert "backed out" not in club.public_text() + table.panel(2).text
    await table.discard_drawn(2)
    assert table.offers(3, "ron")
    assert not table.offers(3, "call")


async def two_rons_ready(club):
    table = await Seated.at(club, FIRST_RON)
    await table.type(1, THEMED)
    await table.type(3, SECOND_WORDS)
    await table.tap(0, "discard", "え")
    for seat in (3, 1):
        await table.tap(seat, "ron")
    return table


async def test_of_two_rons_the_nearer_seat_wins_and_not_the_faster_tap(club):
    table = await two_rons_ready(club)
    await table.tap(3, "declare")
    assert "Your claim is in" in table.panel(3).text
    await table.tap(1, "declare")
    await table.tap(2, "pass")
    await table.all_tap("accept")
    assert (await table.state()).result.payments == (-2, 2, 0, 0)
    assert "owl wins by ron on［え］from fox" in club.public_text()
    assert table.people[3].find(table.people[3].dm, "That tile went to owl")
    assert "とまと · さくら" in club.public_text()


async def test_two_rons_and_the_end_of_the_window_together_give_one_result(club):
    table = await two_rons_ready(club)
    recorded = []

    async def record(transaction, finished, outcome):
        recorded.append(outcome)

    club.bot.services.writer.on_finish.append(record)
    taps = [table.people[s].click(table.panel(s), table.control(s, "declare")) for s in (3, 1)]
    await asyncio.gather(*taps, club.wait(6))
    await club.wait(31)
    assert [ended.result.winner for ended in await table.facts(HandEnded)] == [1]
    assert len(recorded) == club.public_text().count("wins by ron") == 1
    assert not await queries.tables_of(club.database, club.owl.id)


async def test_a_restart_inside_a_window_leaves_the_old_buttons_working(club):
    table = await Seated.at(club, FIRST_RON, humans=2)
    await table.type(1, THEMED)
    await table.tap(0, "discard", "え")
    panel, ron = table.panel(1), table.control(1, "ron")
    await club.restart(downtime=3600)
    await club.force(club.owl, panel, ron)

    declare = table.control(1, "declare")
    await club.restart(downtime=3600)
    await club.click(club.owl, panel, declare)
    await club.wait(1)
    await table.tap(0, "accept")
    assert (await table.state()).result.winner == 1


async def test_wanted_tiles_only_is_remembered_at_the_next_table(club):
    table = await Seated.at(club, {0: "ぽ"}, humans=2)
    await table.tap(1, "wanted_only", "1")
    later = Seated(club, await club.table("mahjong", [club.owl, club.cat]), [club.owl, club.cat])
    assert [hand.wanted_only for hand in (await later.state()).hands[:2]] == [True, False]


async def test_against_cpus_a_turn_comes_round_within_eight_seconds(club):
    table = Seated(club, await club.table("mahjong", [club.fox], preset=None), [club.fox])
    waits = []
    while len(waits) < 6:
        since = club.clock.now()
        while not table.offers(0, "discard"):
            await club.wait(0.25)
        waits.append(club.clock.now() - since)
        await table.discard_drawn(0)
    assert max(waits) <= 8
