"""The races between two processes, staged one at a time. Every table here is on shard 1."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial
from unittest.mock import patch

import pytest

from bot.screens.presenter import Show
from bot.screens.scene import PanelStep
from bot.store import postgres_link
from bot.store.database import StorageError
from bot.tables import play, queries
from engine.catalog import NAMES
from tests.bot.playground.tanen import next_word
from tests.cogs.records.support import answer, finish, holders_of
from tests.harness.club import control
from tests.harness.monkey import Monkey
from tests.harness.pair import Pair
from tests.harness.postgres import eventually


@pytest.fixture
async def pair(tmp_path, postgres):
    async with Pair(tmp_path, postgres.new_database()) as running:
        yield running


@pytest.fixture
async def table(pair):
    """Mad Tanen, at fox's turn to say a word."""
    people = pair.people[:3]
    table_id = await pair.table("tanen", people, preset="quick", rules=["turn_seconds=10"])
    monkey = Monkey(pair, table_id, people)
    for person in people:
        await monkey.answer(person)
    await monkey.until_turn_of(pair.fox)
    await pair.wait(1)
    return monkey


def cards(person):
    return [message for message in person.sees(person.dm) if message.embeds]


async def causes(pair, table):
    return [entry.cause for entry in await pair.log(table.table_id)]


@asynccontextmanager
async def slow_answer(pair, person, message, custom_id):
    """Shard 0's answer to a press lands only after the block."""
    api, asked, free = pair.shards[0].bot.services.api, asyncio.Event(), asyncio.Event()
    send = api.answer

    async def late(*arguments):
        asked.set()
        await free.wait()
        return await send(*arguments)

    with patch.object(api, "answer", late):
        press = asyncio.create_task(person.click(message, custom_id))
        await asked.wait()
    try:
        yield
    finally:
        free.set()
        await pair.do(press)


@pytest.mark.parametrize("game", NAMES)
async def test_a_press_in_a_dm_costs_no_more_than_its_answer(pair, game):
    people = pair.people[:4]
    table = Monkey(pair, await pair.table(game, people), people)
    await table.until_turn_of(pair.fox)
    await pair.wait(1)
    changes = []
    panel = table.panel(pair.fox)
    pair.discord.subscribe(lambda change: change.message is panel and changes.append(panel.text))
    with patch.object(table, "press", wraps=table.press) as press:
        await table.answer(pair.fox)
    await pair.wait(3.5)
    assert 0 < len(changes) <= press.call_count
    await table.assert_told_once_and_in_order()


async def test_a_typed_word_gets_one_fresh_panel_and_a_refusal_reaches_it(pair, table):
    await pair.type(pair.fox, "xyz")
    assert "⚠️" in pair.fox.sees(pair.fox.dm)[-1].text
    word = next_word((await table.match()).view(0).kana, [])
    await pair.type(pair.fox, word)
    (panel,) = cards(pair.fox)
    assert panel is pair.fox.sees(pair.fox.dm)[-1]
    assert "⚠️" not in panel.text
    assert word in panel.text and word in pair.public_text() and word in pair.panel(pair.owl).text


async def test_a_typed_word_that_cannot_be_stored_is_refused_aloud(pair, table):
    word = next_word((await table.match()).view(0).kana, [])
    database = pair.shards[0].bot.services.database
    with patch.object(database, "transaction", side_effect=StorageError("gone")):
        await pair.type(pair.fox, word)
    assert "can't save" in pair.fox.sees(pair.fox.dm)[-1].text


async def end_table(pair):
    """Without waiting for the bot to come to rest."""
    question = await (await pair.fox.slash(pair.channel, "end-table")).reply()
    await pair.fox.press(question, "End it")


async def test_an_answer_that_lands_after_a_newer_screen_is_drawn_over(pair, table):
    panel, before = pair.panel(pair.owl), pair.panel(pair.owl).text
    async with slow_answer(pair, pair.owl, panel, f"t:{table.table_id}:0:hand:"):
        await pair.fox.press(pair.panel(pair.fox), "Pass")
        await eventually(lambda: panel.text != before)
        newer = panel.text
    assert panel.text == newer


async def test_an_answer_that_lands_after_the_last_screen_is_drawn_over(pair, table):
    panel = pair.panel(pair.owl)
    async with slow_answer(pair, pair.owl, panel, f"t:{table.table_id}:0:hand:"):
        await end_table(pair)
        await eventually(lambda: not pair.bot.sessions.running)
        last = panel.text
    assert (panel.text, [b["label"] for b in panel.buttons]) == (last, ["Replay"])


async def test_news_that_arrives_in_a_heap_brings_back_no_older_screen(pair, table):
    panel, seen = pair.panel(pair.fox), []
    pair.shards[1].backlog = []
    await pair.press(pair.fox, panel, "Pass")
    answered = panel.text
    pair.discord.subscribe(lambda change: seen.append(panel.text))
    pair.shards[1].release()
    await pair.settle()
    assert set(seen) == {answered}
    await table.assert_told_once_and_in_order()


async def test_a_panel_is_drawn_though_shard_0_dies_before_it_answers(pair, table):
    panel, actions = pair.panel(pair.fox), pair.shards[0].bot.actions
    with patch.object(actions, "answer_with_panel"):
        await pair.press(pair.fox, panel, "Pass")
    await pair.wait(3.1)
    assert not pair.fox.find(pair.fox.dm, "Say a word")


async def test_a_notice_longer_than_one_notification_survives_a_redraw(pair, table):
    bot, notice = pair.shards[0].bot, "ね" * 3500
    match = await table.match()
    bot.actions.show(match, pair.fox.id, Show(notice=notice))
    await pair.do(bot.messages.update_panels(match, pair.fox.id))
    assert notice in pair.panel(pair.fox).text


async def test_a_rematch_from_dms_takes_over_the_panel_that_was_pressed(pair, table):
    await finish(pair, table.table_id)
    for person in table.people:
        panel = pair.panel(person)
        await pair.press(person, panel, control(panel, "rematch"))
    await pair.wait(4)
    (listing,) = await queries.live(pair.database)
    assert [m for m in cards(pair.cat) if listing.id in str(m.components)] == [panel]
    assert (await Monkey(pair, listing.id, table.people).play(5)).table.seq > 5


async def test_late_news_of_a_finished_table_draws_nothing(pair, table):
    live, retire, gate = pair.bot.sessions, pair.bot.sessions._retire, asyncio.Event()

    async def slow_retire(table_id):
        await gate.wait()
        await retire(table_id)

    with patch.object(live, "_retire", slow_retire):
        await end_table(pair)
        await eventually(lambda: not live.running)
        pair.discord.reset_traffic()
        await live.refresh(table.table_id)
        gate.set()
        await pair.settle()
    await pair.do(live.refresh(table.table_id))
    assert (pair.discord.traffic.counted, await queries.live(pair.database)) == (0, [])


async def test_a_match_played_while_its_owner_was_down_still_reaches_the_channel(pair):
    first = await finish(pair, await pair.table("majoris", [pair.fox], preset="quick"))
    await pair.stop_shard(1)
    panel = pair.panel(pair.fox)
    await pair.press(pair.fox, panel, control(panel, "rematch"))
    (listing,) = await queries.live(pair.database)
    pair.bot = pair.shards[0].bot
    await finish(pair, listing.id)
    await pair.start_shard(1)
    assert listing.id != first.table.id
    assert pair.public_text().count("final standings") == 2
    assert await queries.live(pair.database) == []


@pytest.mark.parametrize(("shard_id", "seconds"), [(0, 8), (0, 30), (1, 30)])
async def test_downtime_costs_no_turn_and_the_clock_then_runs_whole(pair, table, shard_id, seconds):
    before = await causes(pair, table)
    await pair.stop_shard(shard_id)
    await pair.wait(seconds)
    await pair.start_shard(shard_id)
    await pair.wait(8.5)
    assert (await causes(pair, table)).count("timeout") == before.count("timeout")
    await pair.wait(3)
    assert (await causes(pair, table)).count("timeout") == before.count("timeout") + 1


async def test_a_move_whose_news_was_missed_is_shown_after_reconnecting(pair, table):
    pair.shards[1].backlog = []
    await pair.press(pair.fox, pair.panel(pair.fox), "Pass")
    assert not pair.owl.find(pair.owl.dm, "Say a word")
    pair.shards[1].backlog = None
    pair.bot.services.database._claim._link.cut()
    await eventually(lambda: pair.owl.find(pair.owl.dm, "Say a word"))
    await pair.settle()
    await table.assert_told_once_and_in_order()


async def test_a_hung_server_refuses_a_move_and_then_takes_it(pair, table, postgres):
    claims = [process.bot.services.database._claim for process in pair.shards.values()]
    with postgres.frozen(), patch.object(postgres_link, "PATIENCE_SECONDS", 0.2):
        refused = await pair.fox.press(pair.panel(pair.fox), "Pass")
        assert "can't save" in refused.message.text
        await eventually(lambda: all(claim._trouble for claim in claims))
    pair.clock.time += 60
    await eventually(lambda: not any(claim._trouble for claim in claims))
    await pair.wait(5)
    await pair.press(pair.fox, pair.panel(pair.fox), "Pass")
    assert pair.owl.find(pair.owl.dm, "Say a word")
    assert "timeout" not in await causes(pair, table)


async def test_a_commit_whose_reply_was_lost_is_shown(pair, table):
    database = pair.bot.services.database
    transaction = database.transaction

    @asynccontextmanager
    async def unconfirmed():
        async with transaction() as begun:
            yield begun
        raise StorageError("the connection was lost")

    hand = await answer(pair, pair.fox, "hand")
    with patch.object(database, "transaction", unconfirmed):
        await pair.press(pair.fox, hand, "Pass")
    await pair.wait(2.1)
    assert pair.owl.find(pair.owl.dm, "Say a word")


@pytest.mark.logs_errors
async def test_a_table_that_raises_on_shard_0_is_paused_by_its_owner(pair, table):
    before = await causes(pair, table)
    with patch.object(type((await table.match()).game), "apply", side_effect=ZeroDivisionError):
        await pair.press(pair.fox, pair.panel(pair.fox), "Pass")
    await pair.wait(60)
    assert pair.public_text().count("is paused") == 1
    assert await causes(pair, table) == before
    await pair.stop_shard(1)
    await pair.start_shard(1)
    await table.answer(pair.fox)


async def test_forgetting_from_a_dm_reaches_the_other_process(pair, table):
    question = await answer(pair, pair.owl, "forget-me", pair.owl.dm)
    pair.shards[1].backlog = []
    await pair.press(pair.owl, question, f"forget:{pair.owl.id}")
    # As the owner may, before it has heard.
    await queries.save_place(pair.database, table.table_id, pair.owl.id, pair.owl.dm.id)
    pair.shards[1].release()
    await pair.settle()
    assert "Anonymous" in pair.panel(pair.fox).text
    await table.play(4)
    assert await holders_of(pair.database, pair.owl.id, pair.owl.dm.id) == set()


async def test_a_cpus_word_survives_a_write_conflict(pair):
    table = Monkey(pair, await pair.table("tanen", [pair.fox]), [pair.fox])
    await table.until_turn_of(pair.fox)
    await table.answer(pair.fox)
    before, writer = await table.match(), pair.bot.services.writer
    write, conflicts = writer._write, []

    async def lose_the_first_race(match, old):
        if not conflicts:
            conflicts.append(match.recent[-1].action)
            prefer = partial(play.prefer, user_id=pair.fox.id, flag="x", on=True)
            await pair.shards[0].bot.services.writer.change(table.table_id, prefer)
        return await write(match, old)

    with patch.object(writer, "_write", lose_the_first_race):
        await pair.wait(2.5)
    other, cpu = (await pair.log(table.table_id))[before.table.seq :][:2]
    assert (other.cause, cpu.cause) == ("table", "cpu")
    assert cpu.action == conflicts[0] and b"Say" in bytes(cpu.action)


async def test_a_step_reaches_the_other_process_with_its_type(pair):
    people = pair.people[:2]
    table = Monkey(pair, await pair.table("majoris", people), people)
    await table.until_turn_of(pair.fox)
    await pair.press(pair.fox, table.panel(pair.fox), control(table.panel(pair.fox), "pick"))
    states = [shard.bot.services.panel_states for shard in pair.shards.values()]
    one, other = (each.of(table.table_id, pair.fox.id).shown.step for each in states)
    assert isinstance(one, PanelStep) and one == other
