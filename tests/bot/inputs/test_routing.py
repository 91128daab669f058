"""A typed word reaches the table that it is meant for, wherever it is typed."""

import pytest
from msgspec.structs import replace

from bot.tables.match import Change
from bot.tables.names import table_name
from bot.ui.text import SHARED
from engine.game import Step
from tests.cogs.records.support import answer
from tests.cogs.tanen.support import Learner, until_a_person_speaks
from tests.harness.monkey import Monkey

STORED_AWAY = 17 * 60


async def awaiting(club, kana):
    """A table at which the fox, alone with CPUs, owes a word."""
    table_id = await club.table("tanen", [club.fox], cpus=2)
    await until_a_person_speaks(club, table_id, [club.fox])
    await club.bot.services.writer.change(
        table_id, lambda match: Change(match.table, Step(replace(match.state, kana=kana)))
    )
    await club.settle()
    return table_id


async def has_heard(club, table_id, word):
    return any(word in bytes(entry.action).decode() for entry in await club.log(table_id))


async def say_from(club, where, word):
    if where == "command":
        return await club.slash(club.fox, "say", word=word)
    places = {"dm": club.fox.dm, "channel": club.channel, "thread": [*club.channel.threads, 0][0]}
    return await club.type(club.fox, word, places[where])


async def test_a_word_typed_under_a_table_that_has_left_memory_is_played(club):
    table_id = await awaiting(club, "う")
    await club.wait(STORED_AWAY)
    assert table_id not in club.bot.sessions.running
    await club.type(club.fox, "うさぎ", club.channel)
    assert await has_heard(club, table_id, "うさぎ")


@pytest.mark.parametrize("where", ["dm", "channel", "thread", "command"])
@pytest.mark.parametrize("word", ["うさぎ", "きつね"])
async def test_a_second_table_gets_a_thread_and_words_go_by_their_first_kana(club, where, word):
    tables = {"うさぎ": await awaiting(club, "う")}
    await club.wait(STORED_AWAY)
    tables["きつね"] = await awaiting(club, "き")
    assert (await club.match(tables["きつね"])).table.thread_id == club.channel.threads[0].id
    await say_from(club, where, word)
    assert [key for key in tables if await has_heard(club, tables[key], word)] == [word]


@pytest.mark.parametrize("where", ["dm", "channel", "command"])
async def test_a_word_that_fits_two_tables_is_played_at_neither_unasked(club, where):
    tables = [await awaiting(club, "う"), await awaiting(club, "う")]
    await say_from(club, where, "うさぎ")
    question = club.fox.sees(club.fox.dm if where == "dm" else club.channel)[-1]
    assert "Which table" in question.text
    assert not any([await has_heard(club, table_id, "うさぎ") for table_id in tables])
    await club.press(club.fox, question, table_name(tables[1], SHARED["en"]))
    assert [await has_heard(club, table_id, "うさぎ") for table_id in tables] == [False, True]


async def test_a_commands_refusal_names_its_table(club):
    table_id = await awaiting(club, "う")
    refusal = await answer(club, club.fox, "say", word="きつね")
    assert table_name(table_id, SHARED["en"]) in refusal.text


async def test_the_lessons_word_can_be_typed_in_the_channel(club):
    learner = await Learner.begin(club)
    await learner.follow()
    await learner.wait_for_turn()
    word = learner.guide.partition("👉")[2].split("**")[1]
    await club.type(club.fox, word, club.channel)
    assert await has_heard(club, learner.table_id, word)


async def test_a_word_during_a_break_is_answered_with_the_way_back_and_chat_is_not(club):
    table_id = await awaiting(club, "う")
    await club.force(club.fox, club.panel(club.fox), f"t:{table_id}:0:pause:")
    chat = await club.type(club.fox, "うーんちょっと待ってね", club.channel)
    assert club.channel.messages[-1] is chat
    await club.type(club.fox, "うさぎ", club.channel)
    reply = club.channel.messages[-1]
    assert "break" in reply.content
    await club.press(club.fox, reply, "Resume")
    assert not (await club.match(table_id)).table.is_asleep


async def test_a_table_on_a_break_answers_the_word_that_it_waits_for(club):
    table_id = await awaiting(club, "う")
    await club.force(club.fox, club.panel(club.fox), f"t:{table_id}:0:pause:")
    await awaiting(club, "き")
    await club.type(club.fox, "うさぎ")
    panel = club.panel(club.fox)
    assert table_id in str(panel.components) and "⚠️" in panel.text


async def test_a_table_between_games_is_not_passed_over_for_another(club):
    other = await awaiting(club, "き")
    table = Monkey(club, await club.table("tanen", [club.fox], cpus=2), [club.fox])
    await table.play(until=lambda match: match.state.phase == "next")
    before = (await club.match(other)).table.seq
    await club.type(club.fox, "うさぎ")
    assert "Which table" in club.fox.dm.messages[-1].text
    assert (await club.match(other)).table.seq == before
