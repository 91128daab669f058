"""A result stays in the DM as a message of its own, above the panel that takes over."""

import asyncio

import pytest

from engine.catalog import NAMES
from tests.bot.playground.tanen import next_word
from tests.harness.club import control
from tests.harness.monkey import Monkey


def results_in_channel(club):
    kept = (m for m in club.channel.messages if m.embeds and not m.controls)
    return [message.embeds[0]["title"] for message in kept]


def assert_kept_once(club, person):
    *results, panel = (message for message in person.dm.messages if message.embeds)
    assert [m.embeds[0]["title"] for m in results] == results_in_channel(club) != []
    assert panel.controls and not any(message.controls for message in results)
    assert results[-1].embeds[0] not in panel.embeds


async def play_to_a_result(club, game, people):
    table = Monkey(club, await club.table(game, people), people)
    await table.play(until=lambda match: results_in_channel(club))
    return table


@pytest.mark.parametrize("game", NAMES)
async def test_a_result_outlasts_the_next_deal_and_a_restart(club, game):
    table = await play_to_a_result(club, game, [club.fox, club.owl])
    assert_kept_once(club, club.fox)
    await club.wait(50)
    await club.restart()
    await table.play(2)
    for person in table.people:
        assert_kept_once(club, person)


@pytest.mark.parametrize("has_token", [True, False])
async def test_a_result_costs_no_counted_request_while_a_token_lives(club, has_token):
    people = club.people[:3]
    table = Monkey(club, await club.table("tanen", people), people)
    await table.until_turn_of(club.fox)
    if not has_token:
        club.discord.subscribe(lambda change: club.discord.age_tokens(only_in=club.fox.dm))
    club.discord.reset_traffic()
    await table.play(until=lambda match: results_in_channel(club))
    assert_kept_once(club, club.fox)
    assert bool(club.discord.traffic.counted_in[club.fox.dm.id]) != has_token


async def test_a_result_stands_below_the_typed_word_that_brought_it(club):
    people, said = club.people[:3], []
    table = Monkey(club, await club.table("tanen", people), people)
    match = await table.until_turn_of(club.fox)
    while not results_in_channel(club):
        speaker = people[match.state.turn]
        said.append(next_word(match.state.kana, said))
        typed = await club.type(speaker, said[-1])
        match = await table.match()
    assert_kept_once(club, speaker)
    assert speaker.dm.messages[-3] is typed


async def test_a_double_tap_does_not_draw_over_a_result(club):
    people = club.people[:3]
    table = Monkey(club, await club.table("tanen", people), people)
    match = await table.until_turn_of(club.fox)
    while not results_in_channel(club):
        person = people[match.state.turn]
        panel = table.panel(person)
        passing = control(panel, "pass")
        await asyncio.gather(*(person.click(panel, passing) for _ in range(2)))
        await club.settle()
        match = await table.match()
    await club.force(person, panel, passing)
    assert_kept_once(club, person)
