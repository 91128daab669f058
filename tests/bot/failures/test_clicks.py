"""Clicks that come together, twice, late, from the wrong person or altered."""

import asyncio
from functools import partial

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.tables import absence, play
from bot.tables.match import Change
from engine.game import Step
from tests.cogs.tanen.support import a_word, until_a_person_speaks
from tests.harness.club import Club, control
from tests.harness.monkey import Monkey, game_controls


@pytest.mark.every_game
async def test_no_answer_waits_behind_anothers_network_call(club, seat, monkeypatch):
    table = await seat()
    await table.until_turn_of(club.fox)
    api, all_ten = club.bot.services.api, asyncio.Barrier(10)
    answer = api.answer

    async def answer_only_together(*args):
        await all_ten.wait()
        return await answer(*args)

    monkeypatch.setattr(api, "answer", answer_only_together)
    club.discord.faults.latency = (0.4, 0.4)
    ids = [found["custom_id"] for found in game_controls(table.panel(club.fox))]
    people = (table.people * 3)[:10]
    clicks = [p.click(table.panel(p), ids[n % len(ids)]) for n, p in enumerate(people)]
    answers = await asyncio.gather(*clicks)
    club.discord.faults.latency = (0, 0)
    await club.settle()
    assert all(answer.response in (7, 9) for answer in answers)


@pytest.mark.every_game
async def test_a_move_that_arrives_again_is_played_once_and_gets_the_fresh_view(club, seat):
    table = await seat()
    await table.until_turn_of(club.fox)
    await table.answer(club.fox)
    after, fresh = await table.match(), table.panel(club.fox).controls
    again = await club.force(*table.last_press)
    assert (await table.match()).table == after.table
    assert again.message.controls == fresh
    assert "⚠️" not in again.message.text


@pytest.mark.every_game
async def test_a_double_tap_is_played_once(club, seat, monkeypatch):
    table = await seat()
    before = await table.until_turn_of(club.fox)

    async def twice(person, message, custom_id, values):
        await asyncio.gather(*(person.click(message, custom_id, values) for _ in range(2)))
        await club.settle()

    monkeypatch.setattr(club, "click", twice)
    await table.answer(club.fox)
    moves = [e for e in await club.log(table.table_id) if e.seq > before.table.seq and e.events]
    assert [(entry.cause, entry.seat) for entry in moves] == [("player", 0)]


@pytest.mark.every_game
async def test_endings_that_land_together_give_one_result(club, seat):
    table, writer, results = await seat(preset="quick"), club.bot.services.writer, []

    async def count(transaction, finished, outcome):
        results.append(outcome)

    writer.on_finish.append(count)
    rules, state = (await table.match()).game, (await table.match()).state
    while prompts := rules.prompts(state):
        last, prompt = state, prompts[0]
        state = rules.apply(state, prompt.seat, prompt.default).state
    match = await writer.change(table.table_id, lambda old: Change(old.table, Step(last)))

    user_id, timer = match.table.players[prompt.seat].user_id, match.table.timer_of(prompt.seat)
    move = partial(play.move, user_id=user_id, prompt_id=prompt.id, action=prompt.default)
    late = partial(absence.time_out, timer=timer, now=0, active={user_id}, pending=None)
    edits = (move, late, move)
    await asyncio.gather(*(writer.change(table.table_id, e) for e in edits), return_exceptions=True)
    assert (await table.match()).table.seq == match.table.seq + 1
    await club.settle()
    assert results == [rules.outcome(state)]
    assert club.public_text().count("final standings") == 1


@pytest.mark.every_game
async def test_a_move_just_before_the_deadline_counts_and_no_time_out_follows(club, seat):
    table = await seat()
    match = await table.until_turn_of(club.fox)
    await club.wait(match.table.timer_of(0).deadline - club.clock.now() - 0.01)
    await table.answer(club.fox)
    await club.wait(1)
    assert "timeout" not in {entry.cause for entry in await club.log(table.table_id)}


@pytest.mark.every_game
async def test_a_move_just_after_the_deadline_is_refused_and_the_turn_moves_once(club, seat):
    table = await seat()
    match = await table.until_turn_of(club.fox)
    panel = table.panel(club.fox)
    late = next(c["custom_id"] for c in game_controls(panel) if c["custom_id"].split(":")[2] != "0")
    await club.wait(match.table.timer_of(0).deadline - club.clock.now() + 0.1)
    await club.force(club.fox, panel, late)
    assert "That moment has passed" in panel.text
    assert "fox ran out of time" in panel.text
    later = [entry for entry in await club.log(table.table_id) if entry.seq > match.table.seq]
    assert [entry.cause for entry in later if entry.cause != "table"] == ["timeout"]


async def test_a_form_from_an_earlier_turn_is_refused_even_on_a_later_turn(club):
    people = club.people[:3]
    table = Monkey(club, await club.table("tanen", people), people)
    speaker = await until_a_person_speaks(club, table.table_id, people)
    form = await club.press(speaker, table.panel(speaker), control(table.panel(speaker), "say"))
    await table.answer(speaker)
    match = await table.until_turn_of(speaker)
    await club.submit(speaker, form, a_word(match, match.state.turn))
    assert "That moment has passed" in table.panel(speaker).text
    assert (await table.match()).table == match.table


@pytest.mark.every_game
async def test_a_spectator_is_refused_privately_and_shown_no_hand(club, seat):
    table, spectator = await seat(), club.people[5]
    match = await table.until_turn_of(club.fox)
    post = club.panel(spectator, club.channel)
    for found in (*table.panel(club.fox).controls, {"custom_id": control(post, "hand")}):
        if found["custom_id"].startswith(("g:", "t:")):
            reply = (await club.force(spectator, post, found["custom_id"])).message
            assert reply.ephemeral
            assert (
                reply.text == "⚠️ Only this table's players can do that. You are welcome to watch."
            )
    assert (await table.match()).table == match.table


async def test_one_server_cannot_reach_anothers_table(club, seat):
    table = await seat()
    elsewhere = club.discord.add_guild("elsewhere", locale="en-US")
    club.fox.join(elsewhere, manager=True)
    lobby = await club.lobby("tanen", [club.fox], channel=elsewhere.channel)
    for custom_id in (
        f"t:{table.table_id}:0:hand:",
        f"t:{table.table_id}:0:leave:",
        f"end:{table.table_id}",
    ):
        assert (await club.force(club.fox, lobby, custom_id)).message.text.startswith("⚠️")
    assert (await table.match()).table.players[0].is_present
    assert (await table.match()).table.is_open


_JUNK = st.one_of(
    st.text(max_size=12),
    st.sampled_from(
        ["", "0", "-1", "1,1", "9" * 30, "１２", "²", "1_0", "a:b", "\x00", "1e9", ","]
    ),
    st.integers(-3, 200).map(str),
)


def _examples(strategy, count):
    """Seeded examples as a list, since one table serves them all."""
    found = []

    @settings(
        derandomize=True,
        database=None,
        max_examples=count,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def collect(example):
        found.append(example)

    collect()
    return found


@pytest.mark.every_game
async def test_altered_controls_and_junk_text_get_only_clean_refusals(club, seat):
    table, seen = await seat(), set()
    for _ in range(8):
        await table.play(2)
        for message in (*map(table.panel, table.people), club.channel.messages[-1]):
            seen |= {found["custom_id"].split(":")[3] for found in game_controls(message)}
    verbs = st.sampled_from([*sorted(seen), "word", "typed", "hint", "x"])
    routes = st.sampled_from([*"gggggt", *sorted(club.bot.routes), ""])
    for route, verb, argument, values in _examples(
        st.tuples(routes, verbs, _JUNK, st.lists(_JUNK, max_size=2)), 80
    ):
        match = await table.match()
        asked = next(iter(match.prompts), 0)
        person = table.people[asked]
        rest = f"{table.table_id}:{match.prompt_id(asked)}:{verb}" if route in "gt" else verb
        await club.force(
            person, table.panel(person), f"{route}:{rest}:{argument}"[:100], values or None
        )
        if values:
            await club.type(person, values[0] or "?")
    assert not club.bot.services.writer.paused
    assert not any("went wrong" in m.text for p in table.people for m in p.sees(p.dm))


async def test_a_flood_of_clicks_is_refused_politely(tmp_path):
    async with Club(tmp_path, limits={"clicks_per_second": 3}) as club:
        replies = [(await club.slash(club.fox, "rules")).message.text for _ in range(5)]
        assert ["too fast" in reply for reply in replies] == [False] * 3 + [True] * 2
        assert "too fast" not in (await club.slash(club.owl, "rules")).message.text
        await club.wait(1)
        assert "too fast" not in (await club.slash(club.fox, "rules")).message.text


async def test_a_huge_paste_is_refused(club, seat):
    table = await seat()
    match = await table.until_turn_of(club.fox)
    await club.type(club.fox, "あ" * 2000)
    assert "too long" in table.panel(club.fox).text
    assert (await table.match()).table == match.table
