"""Telling tables apart, ending them only when asked, and playing again."""

import asyncio

import pytest
from msgspec.structs import replace

from bot.store import servers, words
from bot.tables import queries
from bot.tables.names import table_name
from bot.ui.text import SHARED
from tests.bot.playground.tanen import next_word
from tests.bot.waiting.support import sit
from tests.cogs.majoris.support import Seat
from tests.cogs.records.support import answer
from tests.engine.majoris.support import position
from tests.harness.club import control
from tests.harness.monkey import Monkey


def name_of(table):
    return table_name(table.table_id, SHARED["en"])


def labels(message):
    return [button["label"] for button in message.buttons]


async def pick(club, choice, table):
    button = next(b for b in choice.buttons if name_of(table) in b["label"])
    await club.press(club.fox, choice, button)


async def change_settings(club, **changes):
    await servers.change_settings(club.database, club.guild.id, lambda old: replace(old, **changes))


async def finished(club, people):
    table = await sit(club, "tanen", people, preset="quick")
    await table.play()
    return table


async def newest(club):
    listing, *_ = await queries.open_in_server(club.database, club.guild.id)
    return (await club.match(listing.id)).table


@pytest.fixture
async def two(club):
    """Two tables of the same friends, each waiting for fox's word."""
    slow = {"rules": ["turn_seconds=86400"]}
    tables = [await sit(club, "tanen", [club.fox, club.owl], **slow) for _ in range(2)]
    for table in tables:
        await table.play(until=lambda m: m.state.phase == "speak" and m.state.turn == 0)
    kanas = [(await table.match()).state.kana for table in tables]
    assert kanas[0] != kanas[1]
    await club.restart()
    return tables, kanas


async def test_each_panel_and_choice_names_its_table(club, two):
    tables, kanas = two
    assert all(name_of(table) in table.panel(club.fox).text for table in tables)
    expected = [f"{name_of(t)}: your turn, from {k}" for t, k in zip(tables, kanas, strict=True)]
    assert sorted(labels(await answer(club, club.fox, "hand"))) == sorted(expected)
    assert f"{name_of(tables[0])}: fox to play" in labels(await answer(club, club.owl, "hand"))


async def test_a_typed_word_finds_the_table_that_its_first_kana_fits(club, two):
    tables, kanas = two
    await club.type(club.fox, "んがんが")
    assert sorted(label[-1] for label in labels(club.fox.dm.messages[-1])) == sorted(kanas)
    await club.type(club.fox, word := next_word(kanas[0], []))
    assert (await tables[0].match()).state.history[-1].reading == word
    assert (await tables[1].match()).state.kana == kanas[1]


async def test_leaving_names_the_table_asks_first_and_can_be_undone(club, two):
    (first, _), _ = two
    choice = await answer(club, club.fox, "leave")
    await pick(club, choice, first)
    assert name_of(first) in choice.text and "Leave?" in choice.text
    assert (await first.match()).table.players[0].is_present
    await club.press(club.fox, choice, "Leave")
    await club.restart()
    choice = await answer(club, club.fox, "hand")
    await club.press(club.fox, choice, f"{name_of(first)}: a CPU has your seat")
    await club.press(club.fox, choice, "Take my seat back")
    assert (await first.match()).table.players[0].is_present


async def test_end_table_offers_threads_but_no_private_try_and_tells_the_players(club, two):
    (_, in_thread), _ = two
    rules = await answer(club, club.cat, "rules", game="majoris")
    await club.press(club.cat, rules, "guided:majoris")
    choice = await answer(club, club.fox, "end-table")
    assert len(choice.buttons) == 3 and "cat" not in str(labels(choice))
    await pick(club, choice, in_thread)
    assert name_of(in_thread) in choice.text and (await in_thread.match()).table.is_open
    await club.press(club.fox, choice, "End it")
    assert f"manager ended Mad Tanen · {name_of(in_thread)}" in club.owl.dm.messages[-1].content
    choice = await answer(club, club.fox, "end-table")
    await club.press(club.fox, choice, "Show all the server's tables")
    assert any("🔒" in label and "cat" in label for label in labels(choice))


async def test_ending_a_table_that_an_error_stopped_tells_its_players(club):
    table = await sit(club, "tanen", [club.fox, club.owl])
    club.bot.services.writer.paused.add(table.table_id)
    await club.confirm(club.fox, "end-table")
    for place in (club.owl.dm, club.channel):
        assert f"manager ended {name_of(table)}" in place.messages[-1].content


async def test_a_rematch_follows_todays_settings_and_is_offered_by_dm(club):
    table = await finished(club, [club.fox, club.owl])
    await change_settings(club, language="ja")
    await words.save(club.database, club.guild.id, [words.ListedWord("ねこ", "ねこ", False)])
    await club.restart()
    await club.press(club.fox, table.panel(club.fox), "Rematch")
    offer = club.owl.dm.messages[-1]
    assert "fox wants a rematch" in offer.content
    await club.press(club.owl, offer, "Rematch")
    again = await newest(club)
    assert (again.status, again.language) == ("playing", "ja")
    assert (await club.match(again.id)).state.rules.banned == ("ねこ",)


async def test_a_rematch_is_refused_where_tables_are_no_longer_allowed(club):
    table = await finished(club, [club.fox])
    other = club.discord.add_channel(club.guild, "games")
    await change_settings(club, channels=(other.id,))
    refused = await club.press(club.fox, table.panel(club.fox), "Rematch")
    assert f"<#{other.id}>" in (await refused.reply()).text


async def test_a_rematch_beside_another_game_gets_a_thread(club):
    table = await finished(club, [club.fox])
    panel = table.panel(club.fox)
    await club.table("majoris", [club.cat])
    await club.press(club.fox, panel, "Rematch")
    (thread,) = club.channel.threads
    assert "Mad Tanen** begins" in club.public_text(thread)
    assert club.public_text().count("Mad Tanen** begins") == 1


async def test_a_rematch_works_where_the_first_thread_was_never_made(club):
    await club.table("majoris", [club.cat])
    lobby = await club.lobby("tanen", [club.fox], preset="quick")
    table = Monkey(club, control(lobby, "start").split(":")[1], [club.fox])
    club.discord.deny(club.channel, "create_public_threads")
    await club.press(club.fox, lobby, "Start")
    await table.play()
    await club.press(club.fox, table.panel(club.fox), "Rematch")
    await club.wait(10)
    again = await newest(club)
    assert (again.game, again.status, again.thread_id) == ("tanen", "playing", 0)


async def test_a_rematch_can_be_asked_for_again_after_its_lobby_expired(club):
    table = await finished(club, [club.fox, club.owl])
    panels = [table.panel(person) for person in table.people]
    await club.press(club.fox, panels[0], "Rematch")
    await club.wait(3600)
    assert not await queries.open_in_server(club.database, club.guild.id)
    for person, panel in zip(table.people, panels, strict=True):
        await club.press(person, panel, "Rematch")
    assert (await newest(club)).status == "playing"


async def test_chat_in_the_channel_costs_nothing_and_a_refusal_appears_there(club):
    table = await sit(club, "tanen", [club.fox, club.owl])
    match = await table.play(until=lambda m: m.state.phase == "speak" and m.state.turn == 0)
    kana = match.state.kana

    async def reply_to(line):
        await club.wait(3)
        typed = await club.type(club.fox, line, club.channel)
        assert (await table.match()).state == match.state
        return None if club.channel.messages[-1] is typed else club.channel.messages[-1]

    assert await reply_to("んー、ちょっと待って") is None
    assert await reply_to(kana + "れはさすがに無理だと思うよ") is None
    assert kana in (await reply_to("りんご" if kana != "り" else "ごりら")).content
    question = await reply_to(kana + "れは無理")
    await club.press(club.fox, question, "Play it")
    assert (await table.match()).state.phase == "vote"


async def test_walking_out_wins_nothing(club):
    fox = Seat(club, club.fox, await club.table("majoris", club.people[:4], preset="quick"))
    await fox.face(position("SOOO", "M", "", "", "", markers=[(1, (1, 0))], preset="quick"))
    for person in (club.owl, club.cat):
        await club.confirm(person, "leave")
    await fox.pick("M", "M@-1,0")
    await fox.tap("Confirm")
    _, verdict, *lines = fox.panel.embeds[0]["description"].splitlines()
    assert "owl" not in verdict and "fox" in verdict
    assert [line[0] for line in lines if "walked out" in line] == ["▫", "▫"]


async def test_a_replay_shows_where_a_cpu_took_over(club):
    table = await sit(club, "tanen", [club.fox, club.owl], preset="quick")
    await table.until_turn_of(club.owl)
    await club.confirm(club.owl, "leave")
    await table.play()
    replay, steps = await answer(club, club.fox, "replay", match=table.table_id), []
    while "final standings" not in replay.text:
        steps.append(replay.text)
        onward = next(b for b in replay.buttons if b["custom_id"].endswith(":next"))
        await club.press(club.fox, replay, onward)
    before, _, after = "\n".join(steps).partition("owl left, and a CPU takes the seat")
    assert "CPU for owl" in after and "CPU for owl" not in before


async def test_forget_me_leaves_no_name_on_a_thread_and_no_live_panel(club):
    await club.table("majoris", [club.cat])
    table = await sit(club, "tanen", [club.fox, club.owl])
    (thread,) = club.channel.threads
    assert "owl" not in thread.name
    await club.confirm(club.owl, "forget-me")
    assert thread.name == f"Mad Tanen · {name_of(table)}"
    assert not any(message.controls for message in club.owl.dm.messages)


async def test_presses_at_once_open_no_more_tables_than_one_by_one(club):
    rules = await answer(club, club.owl, "rules", game="tanen")
    await asyncio.gather(*(club.owl.click(rules, "guided:tanen") for _ in range(2)))
    await asyncio.gather(*(club.fox.slash(club.channel, "tanen") for _ in range(20)))
    await club.settle()
    assert len(await queries.tables_of(club.database, club.owl.id)) == 1
    ids = [listing.id for listing in await queries.tables_of(club.database, club.fox.id)]
    most = club.config.limits.tables_per_user
    assert len(ids) == len({table_name(each, SHARED["en"]) for each in ids}) == most < 20


async def test_only_channels_that_still_exist_are_suggested(club):
    gone, kept = (club.discord.add_channel(club.guild, name) for name in ("gone", "kept"))
    await change_settings(club, channels=(gone.id, kept.id))
    club.discord.delete_channel(gone)
    await club.settle()
    assert (await answer(club, club.fox, "tanen")).text.endswith(f"Try <#{kept.id}>.")


async def test_a_quick_match_with_a_target_is_not_called_one_game(club):
    lobby = await club.lobby("tanen", [club.fox], preset="quick", rules=["target=100"])
    assert "one game" not in lobby.text.lower() and "100" in lobby.text
