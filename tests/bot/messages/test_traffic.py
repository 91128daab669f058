"""What is not sent, not stored and not kept."""

import asyncio
import time
from unittest.mock import patch

import pytest

from bot.store import words
from bot.tables import queries
from bot.timing.clock import Clock
from engine.catalog import NAMES
from engine.words.wordlist import ListedWord
from tests.cogs.tanen.support import a_word
from tests.harness.club import Club, control
from tests.harness.monkey import Monkey


async def sit(club, game, count=3, **options):
    people = club.people[:count]
    return Monkey(club, await club.table(game, people, **options), people)


@pytest.mark.parametrize("reuse", [True, False])
async def test_an_unchanged_picture_is_not_uploaded_again(tmp_path, reuse):
    async with Club(tmp_path, discord={"reuse_pictures": reuse}) as club:
        table = await sit(club, "mahjong", 4)
        await table.play(12)
        assert bool(club.discord.traffic.repeated_uploads) != reuse
        for panel in map(table.panel, table.people):
            shown = {embed["image"]["url"] for embed in panel.embeds if "image" in embed}
            assert shown == {f"attachment://{file.filename}" for file in panel.attachments} != set()


async def test_a_picture_that_could_not_be_kept_is_uploaded(club):
    table = await sit(club, "mahjong", 4)
    table.panel(club.fox).attachments.clear()
    await club.force(club.fox, table.panel(club.fox), f"t:{table.table_id}:0:hand:")
    assert table.panel(club.fox).attachments


async def test_a_typed_word_costs_no_counted_request_in_any_dm(club):
    table = await sit(club, "tanen")
    await table.until_turn_of(club.fox)
    club.discord.reset_traffic()
    for _ in range(4):
        match = await table.play(until=lambda match: match.state.phase == "speak")
        person = table.people[match.state.turn]
        line = await club.type(person, a_word(match, match.state.turn))
        (panel,) = (message for message in person.dm.messages if message.controls)
        assert panel.id > line.id
    assert set(club.discord.traffic.counted_in) <= {club.channel.id}


@pytest.mark.parametrize("game", NAMES)
@pytest.mark.parametrize("is_killed", [False, True])
async def test_a_restart_redraws_only_the_panel_whose_deadline_moved(club, game, is_killed):
    table = await sit(club, game, 4)
    await table.play(6)
    await table.until_turn_of(club.fox)
    for person in table.people:
        # A half-finished flow of taps is not stored, so its panel would change.
        await club.force(person, table.panel(person), f"t:{table.table_id}:0:hand:")
    if is_killed:
        await club.wait(21)
        club.bot.messages.keep_digests = lambda: None
    await club.stop()
    club.discord.reset_traffic()
    club.clock.time += 60
    await club.start()
    assert set(club.discord.traffic.counted_in) == {club.fox.dm.id}


async def test_a_restart_redraws_a_screen_that_missed_a_move(club):
    table = await sit(club, "tanen")
    await table.until_turn_of(club.fox)
    await club.wait(21)
    club.discord.age_tokens()
    club.discord.faults.fail_next("PATCH /channels/", 400, times=3)
    await club.press(club.fox, table.panel(club.fox), "Pass")
    await club.restart()
    assert control(table.panel(club.owl), "say")
    await table.assert_told_once_and_in_order()


async def test_a_start_with_the_clock_set_back_makes_no_table_spin_or_stall(club):
    table = await sit(club, "tanen", 2)
    await club.lobby("majoris", [club.cat])
    await club.restart()
    await club.restart(downtime=-86400)
    await table.until_turn_of(club.fox)
    before = len(await club.log(table.table_id))
    await club.wait(12)
    assert len(await club.log(table.table_id)) == before
    await club.wait(20)
    assert "fox ran out of time" in str(await table.told())


@pytest.mark.parametrize("jump", [3600, -3600])
async def test_the_bots_time_never_goes_back_and_a_leap_is_downtime(jump):
    clock, skips, system_time = Clock(), [], time.time
    before = clock.now()
    with patch("time.time", lambda: system_time() + jump):
        assert 0 <= clock.now() - before < 600
        clock.follow_system(lambda *skip: skips.append(skip), lambda: None)
        assert clock.calendar_now() - before == pytest.approx(jump, abs=600)
        assert clock.now() - before == pytest.approx(max(jump, 0), abs=600)
    assert [round((to - since) / 3600) for since, to in skips] == [1] * (jump > 0)


async def test_chat_moves_no_lobby_and_no_match_that_only_waits(club):
    lobby = await club.lobby("mahjong", [club.owl])
    table = await sit(club, "tanen", 1)
    await club.wait(600)
    club.discord.reset_traffic()
    for _ in range(20):
        await club.type(club.elk, "chat", club.channel)
    assert not club.discord.traffic.counted
    await table.answer(club.fox)
    assert table.table_id in str(club.channel.messages[-1].components) and lobby.controls


@pytest.mark.parametrize("game", ["tanen", "mahjong"])
async def test_a_snapshot_does_not_grow_with_the_servers_bans(club, game):
    kana = "かきくけこさしすせそたちつてとなにぬねの"
    banned = [ListedWord(a + b + c, a + b + c, False) for a in kana for b in kana for c in kana[:9]]
    await words.save(club.database, club.guild.id, banned)
    table = await sit(club, game, 1)
    for _ in range(2):
        match = await table.play(2)
        assert len(match.view(1).rules.banned) == len(banned)
        ((size,),) = await club.database.fetch("SELECT LENGTH(snapshot) FROM tables")
        assert size < len(banned) * 2
        await club.restart()


async def test_one_hint_is_worked_out_at_a_time_and_kept_for_its_prompt(club):
    table = await sit(club, "tanen", 1)
    panel, cpus, go, asked = table.panel(club.fox), club.bot.services.cpus, asyncio.Event(), []

    async def slowly(work, *args):
        asked.append(work)
        await go.wait()
        return work(*args)

    with patch.object(cpus, "run_when_free", slowly):
        await club.press(club.fox, panel, "💡")
        first = asyncio.create_task(club.fox.press(panel, "💡"))
        await club.discord.until(lambda: asked)
        await club.fox.click(panel, f"t:{table.table_id}:0:take_hint:")
        assert "still working" in panel.text
        go.set()
        await club.do(first)
        advice = panel.text
        await club.press(club.fox, panel, "💡")
    assert len(asked) == 1 and panel.text == advice and "still working" not in advice


async def test_closed_lobbies_and_abandoned_guided_games_are_pruned(club):
    await club.lobby("tanen", [club.fox])
    page = await (await club.slash(club.owl, "rules", game="tanen")).reply()
    await club.press(club.owl, page, "🔰")
    await club.confirm(club.owl, "leave")
    abandoned = await club.table("tanen", [club.cat])
    await club.confirm(club.cat, "leave")
    await club.wait(2 * 86400)
    for name, column in (("tables", "id"), ("log", "table_id"), ("seats", "table_id")):
        rows = await club.database.fetch(f"SELECT DISTINCT {column} FROM {name}")
        assert [row[0] for row in rows] == [abandoned]
    assert not await queries.live(club.database)


async def test_replies_to_typed_lines_are_throttled_when_two_tables_listen(club):
    for _ in range(2):
        await club.table("mahjong", [club.fox])
    for _ in range(10):
        await club.type(club.fox, "ねこ")
    assert sum("Which table" in message.text for message in club.fox.dm.messages) == 2
