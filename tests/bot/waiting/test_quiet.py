"""A quiet table waits, no turn lasts for ever, and a time-out plays what was plainly meant."""

import pytest

from bot.tables.absence import CALL_BACK_SECONDS
from bot.tables.match import Change
from engine.catalog import NAMES
from engine.game import Step
from tests.bot.waiting.support import sit
from tests.cogs.mahjong.support import THEMED, Seated
from tests.cogs.majoris.support import Seat
from tests.cogs.records.support import dump
from tests.cogs.tanen.support import say
from tests.cogs.tanen.test_votes import from_mi
from tests.engine.majoris.support import position
from tests.harness.club import control

HOUR = 3600


async def missed_turns(club, table_id):
    return [n.seat for e in await club.log(table_id) for n in e.notes if n.kind == "timeout"]


async def tap(club, person, table_id, verb):
    return await club.force(person, club.panel(person), f"t:{table_id}:0:{verb}:")


@pytest.mark.parametrize("game", NAMES)
async def test_friends_who_put_their_phones_down_lose_one_turn_and_no_more(club, game):
    table = await sit(club, game, club.people[:3], preset="quick")
    await table.play(5)
    await club.wait(HOUR)
    assert (await table.match()).table.is_asleep
    assert len(await missed_turns(club, table.table_id)) == 1


@pytest.mark.parametrize("game", NAMES)
@pytest.mark.parametrize("turns_left", [1, 2, 3])
async def test_no_game_ends_while_everyone_is_away(club, game, turns_left):
    table = await sit(club, game, club.people[:4], preset="quick")
    match = await table.match()
    rules, state, turns = match.game, match.state, []
    while prompts := rules.prompts(state):
        turns += [state] * prompts[0].required
        state = rules.apply(state, prompts[0].seat, prompts[0].default).state
    near = Step(turns[-turns_left])
    await club.bot.services.writer.change(table.table_id, lambda old: Change(old.table, near))
    await club.wait(HOUR)
    assert (await table.match()).table.is_asleep
    assert await dump(club.database, "results") == {"results": []}
    assert (await table.play()).table.status == "finished"


async def test_one_who_is_there_is_not_held_up_by_two_who_miss_the_same_clock(club):
    table = await sit(club, "tanen", club.people[:3])
    await table.answer(club.fox)
    await club.wait(32)
    assert (await table.match()).state.phase == "speak"


async def test_words_that_nobody_votes_on_cannot_hold_a_turn(club):
    table_id, speaker, _ = await from_mi(club, 3)
    turn = (await club.match(table_id)).state.turn
    for word in ("みーぜを", "みぬぺぽ"):
        await say(club, speaker, word)
        await club.wait(17)
    assert (await club.match(table_id)).state.turn != turn
    assert f"ends the turn for {speaker.name}" in club.public_text()


@pytest.mark.parametrize("trick", [("pause", "back"), ("leaving", "leave", "back")])
async def test_stepping_away_and_back_cannot_hold_a_turn(club, trick):
    table_id, speaker, _ = await from_mi(club, 3)
    turn, start = (await club.match(table_id)).state.turn, club.clock.now()
    while (await club.match(table_id)).state.turn == turn:
        assert club.clock.now() - start < 30 + CALL_BACK_SECONDS + 15
        for verb in trick:
            await tap(club, speaker, table_id, verb)
        await club.wait(10)


async def test_a_restart_while_someone_is_called_back_does_not_call_them_twice(club):
    table_id, speaker, others = await from_mi(club, 3)
    for verb in ("pause", "back"):
        await tap(club, others[0], table_id, verb)

    async def time_left():
        table = (await club.match(table_id)).table
        return table.timer_of(table.seat_of(speaker.id)).deadline - club.clock.now()

    await club.wait(10)
    before = await time_left()
    await club.restart(60)
    assert before > CALL_BACK_SECONDS and await time_left() == pytest.approx(before, abs=1)


async def test_a_second_break_in_a_turn_is_refused_but_not_to_another_or_alone(club):
    table_id, speaker, others = await from_mi(club, 3)
    for verb in ("pause", "back", "pause"):
        await tap(club, speaker, table_id, verb)
    assert "had a break in this turn" in club.panel(speaker).text
    await tap(club, others[0], table_id, "pause")
    assert (await club.match(table_id)).table.is_asleep
    alone = await club.table("majoris", [club.elk], cpus=1)
    for verb in ("pause", "back", "pause"):
        await tap(club, club.elk, alone, verb)
    assert (await club.match(alone)).table.is_asleep


async def test_a_mahjong_time_out_keeps_a_drawn_tile_that_is_in_a_word(club):
    table = await Seated.at(club, {0: THEMED})
    drawn = (await table.state()).hands[0].drawn
    word = next(word for word in THEMED.split() if drawn in word)
    await table.type(0, word)
    going = (await table.match()).view(0).default_discard
    assert going not in word and f"→ {going} goes" in table.panel(0).text
    await club.wait((await table.match()).prompts[0].seconds + 2)
    assert (await table.state()).seats[0].discards == going


async def test_a_majoris_time_out_at_the_payment_plays_the_ore_where_it_was_put(club):
    table_id = await club.table("majoris", [club.fox, club.owl])
    fox = Seat(club, club.fox, table_id)
    await fox.face(position("SM", "OMF", "MFC", deck="MMFF"))
    await fox.tap("ore")
    draft, choose = max(pair for pair in fox.offers().items() if pair[0].startswith("O@"))
    await choose()
    await club.wait(50)
    placed = (await fox.match()).state.table.recent[-1]
    assert placed.tile == "O" and "{},{}".format(*placed.cell) in draft


async def test_a_player_is_told_by_a_new_dm_that_a_cpu_has_their_seat(club):
    table = await sit(club, "majoris", [club.fox, club.owl])
    table.people = [club.fox]
    await table.play(until=lambda match: match.table.players[1].absence)
    news = club.owl.dm.messages[-1]
    assert "a CPU is playing for you" in news.text and not news.is_silent and not news.edited
    await club.restart()
    assert sum("CPU is playing for you" in m.text for m in club.owl.dm.messages if m.content) == 1
    await club.press(club.owl, news, control(news, "back"))
    assert (await table.match()).table.players[1].is_present


async def test_a_lone_player_is_told_before_a_latecomer_starts_their_clock(club):
    table = await sit(club, "tanen", [club.fox], cpus=2)
    await club.press(club.owl, club.channel.messages[-1], "Join in")
    await table.play(until=lambda match: match.table.seat_of(club.owl.id) is not None)
    assert any("You have company" in m.content and not m.is_silent for m in club.fox.dm.messages)
    await club.wait(CALL_BACK_SECONDS)
    assert 0 not in await missed_turns(club, table.table_id)
