"""Tables wait for people, and clocks give back just the time that was lost."""

import gzip

import pytest

from bot.tables import queries
from bot.tables.absence import CALL_BACK_SECONDS
from engine.catalog import NAMES, load_game
from tests.bot.waiting.support import sit
from tests.cogs.majoris.support import Seat
from tests.cogs.tanen.support import say, until_a_person_speaks
from tests.engine.majoris.support import position
from tests.harness.club import Club, control, controls
from tests.harness.monkey import Monkey
from tests.tools.make_database_fixture import FIXTURES, channels

HOUR, DAY = 3600, 86400


async def time_left(table, seat):
    return (await table.match()).table.timer_of(seat).deadline - table.club.clock.now()


async def tap(table, person, verb):
    await table.club.press(person, table.panel(person), control(table.panel(person), verb))


def bells(person, words):
    return [m for m in person.dm.messages if not m.embeds and words in m.content]


@pytest.mark.parametrize("game", NAMES)
async def test_one_person_is_waited_for_across_days_and_a_restart(club, game):
    table = await sit(club, game, [club.fox], preset="quick")
    await table.play(3)
    await club.wait(HOUR)
    before = await table.match()
    assert "⏳" not in table.panel(club.fox).text
    club.discord.reset_traffic()
    await club.wait(2 * DAY)
    await club.restart(downtime=HOUR)
    assert not club.bot.sessions.running and not club.bot.services.writer._open
    assert not club.discord.traffic.counted_in[club.fox.dm.id]
    assert not club.discord.traffic.counted_in[club.channel.id]
    assert (await table.match()).table == before.table
    assert (await table.play(8)).state != before.state
    await club.wait(30)
    await table.assert_told_once_and_in_order()


async def test_a_lone_table_expires_after_thirty_days_in_play_and_keeps_its_replay(club):
    table = await sit(club, "majoris", [club.fox])
    await table.play(2)
    await club.wait(10 * DAY)
    await club.restart(downtime=5 * DAY)
    await club.wait(19.9 * DAY)
    assert (await table.match()).table.is_open
    await club.wait(0.2 * DAY)
    assert (await table.match()).table.close_reason == "expired"
    replay = await club.press(club.fox, table.panel(club.fox), "Replay")
    assert "Game 1" in (await replay.reply()).text


async def test_one_person_can_choose_a_clock_and_take_it_off_again(club):
    lobby = await club.lobby("majoris", [club.fox])
    menu = control(lobby, "pace")
    for pace in ("brisk", "none", "brisk"):
        await club.select(club.fox, lobby, pace, menu=menu)
        assert (await club.match(menu.split(":")[1])).table.is_unhurried == (pace == "none")
    await club.press(club.fox, lobby, "Start")
    await club.wait(HOUR)
    match = await club.match(menu.split(":")[1])
    assert (match.state.table.moves, match.table.is_asleep) == (1, True)


@pytest.mark.parametrize("game", NAMES)
async def test_a_break_stops_everything_until_anyone_seated_resumes(club, game):
    table = await sit(club, game, [club.fox, club.owl], cpus=1)
    await table.until_turn_of(club.fox)
    await club.wait(10)
    left, old_panel = await time_left(table, 0), table.panel(club.fox).controls
    await tap(table, club.fox, "pause")
    before = await table.match()
    assert "fox called a break" in table.panel(club.owl).text
    await club.wait(3 * DAY)
    await club.restart(downtime=DAY)
    assert not club.bot.sessions.running
    refused = await club.press(club.cat, club.channel.messages[-1], "Resume")
    assert "Only this table's players" in (await refused.reply()).text

    await tap(table, club.owl, "back")
    assert (await table.match()).state == before.state
    assert table.panel(club.fox).controls == old_panel
    assert [len(bells(person, "has resumed")) for person in table.people] == [1, 0]
    assert club.fox.dm.messages[-1] is table.panel(club.fox)
    assert await time_left(table, 0) == pytest.approx(left + CALL_BACK_SECONDS, abs=0.1)
    await table.play(3)
    await table.assert_told_once_and_in_order()


async def test_a_word_typed_during_a_break_changes_nothing(club):
    table = await sit(club, "tanen", [club.fox, club.owl])
    match = await table.until_turn_of(club.fox)
    await tap(table, club.owl, "pause")
    await club.type(club.fox, match.state.kana + "ー")
    assert "Tap Resume first" in table.panel(club.fox).text
    assert (await table.match()).state == match.state


async def test_friends_who_all_go_quiet_keep_their_seats(club):
    table = await sit(club, "majoris", [club.fox, club.owl])
    await club.wait(DAY)
    match = await table.match()
    assert match.table.is_asleep and match.state.table.moves == 1
    assert [player.absence for player in match.table.players] == [None, None]
    await club.restart(downtime=8 * DAY)
    await club.wait(2 * HOUR)
    await club.press(club.fox, club.channel.messages[-1], "Resume")
    await table.play(4)
    assert (await table.match()).state.table.moves == 5


async def test_waiting_tables_fill_no_limit_that_cannot_be_cleared(tmp_path):
    async with Club(tmp_path, limits={"tables_per_user": 1, "tables_per_server": 1}) as club:
        await club.table("majoris", [club.fox])
        await club.wait(HOUR)
        assert controls(await club.lobby("majoris", [club.owl]), "start")
        refused = await (await club.slash(club.fox, "tanen", club.fox.dm)).reply()
        assert "/leave" in refused.text
        await club.confirm(club.fox, "leave", club.fox.dm)
        assert controls(await (await club.slash(club.fox, "tanen", club.fox.dm)).reply(), "start")


async def test_a_slow_mad_tanen_has_votes_to_match_and_one_warning(club):
    people = club.people[:3]
    lobby = await club.lobby("tanen", people)
    await club.select(club.fox, lobby, "slow", menu=control(lobby, "pace"))
    table = Monkey(club, control(lobby, "start").split(":")[1], people)
    await club.press(club.fox, lobby, "Start")
    speaker = await until_a_person_speaks(club, table.table_id, people)
    await club.wait(19 * HOUR)
    assert not bells(speaker, "time runs out")
    await club.wait(2 * HOUR)
    (warning,) = bells(speaker, "time runs out")
    await club.restart()
    await club.wait(HOUR)
    assert bells(speaker, "time runs out") == [warning]

    await say(club, speaker, (await table.match()).state.kana + "ぬへもら")
    voter = next(person for person in people if person is not speaker)
    assert await time_left(table, people.index(voter)) == pytest.approx(12 * HOUR)
    assert bells(voter, "waiting for your answer")


async def test_a_thread_outlasts_the_longest_turn(club):
    await club.table("tanen", [club.cat])
    await club.table("majoris", [club.fox])
    (thread,) = club.channel.threads
    rules = (rule for game in NAMES for rule in load_game(game).house_rules)
    longest = max(max(rule.choices) for rule in rules if rule.key == "turn_seconds")
    assert thread.archive_minutes * 60 > longest


@pytest.mark.parametrize("is_killed", [False, True])
async def test_restarts_give_back_only_the_time_lost(club, is_killed, monkeypatch):
    if is_killed:
        monkeypatch.setattr("bot.session.heartbeat.Heartbeat.stop", lambda self: self.job.stop())
    table = await sit(club, "majoris", [club.fox, club.owl], rules=["turn_seconds=86400"])
    await table.until_turn_of(club.fox)
    for _ in range(3):
        await club.wait(7 * HOUR + 100)
        await club.restart(downtime=2 * HOUR)
    assert 3 * HOUR - 301 < await time_left(table, 0) <= 3 * HOUR - 299 + 2700 * is_killed
    await club.wait(4 * HOUR)
    assert "fox ran out of time" in club.public_text()


async def test_a_gateway_drop_gives_back_its_own_length(club):
    table = await sit(club, "majoris", [club.fox, club.owl])
    await table.until_turn_of(club.fox)
    await club.wait(30)
    await club.bot.on_shard_disconnect(0)
    await club.wait(100)
    await club.bot.on_shard_resumed(0)
    await club.settle()
    assert await time_left(table, 0) == pytest.approx(15, abs=0.1)


async def test_a_refused_word_shows_that_a_player_is_there(club):
    table = await sit(club, "tanen", [club.fox, club.owl], rules=["target=200"])
    for _ in range(3):
        match = await table.until_turn_of(club.fox)
        await club.wait(5)
        await club.type(club.fox, "んんん")
        await club.wait(match.table.timer_of(0).allowed)
    assert club.public_text().count("fox ran out of time") == 3
    assert (await table.match()).table.players[0].is_present


async def test_a_look_out_of_turn_clears_a_missed_turn_for_good(club):
    table = await sit(club, "majoris", [club.fox, club.owl])
    await table.until_turn_of(club.fox)
    await club.wait(50)
    await club.slash(club.fox, "hand")
    await club.restart()
    await table.answer(club.owl)
    await club.wait(60)
    assert club.public_text().count("fox ran out of time") == 2
    assert (await table.match()).table.players[0].is_present


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_time_out_plays_the_move_that_was_waiting_at_confirm(club, restarts):
    fox = Seat(club, club.fox, await club.table("majoris", [club.fox, club.owl]))
    await fox.face(position("SFF", "MFC", "MMM", deck="MMMMMM"))
    await fox.pick("F", "F@3,0")
    if restarts:
        await club.restart()
        assert controls(fox.panel, "play")
    await club.wait(50)
    assert await fox.board() == "SFFF"
    assert not (await fox.match()).table.players[0].misses


async def test_the_released_tables_fall_asleep_and_play_on(tmp_path):
    fixture = FIXTURES / "schema3-tanen1-mahjong1-majoris1.db.gz"
    (tmp_path / "chabudai.db").write_bytes(gzip.decompress(fixture.read_bytes()))
    club = Club(tmp_path, seed="later")
    club.clock.time += 40 * DAY
    channels(club)
    async with club:
        ids = [listing.id for listing in await queries.live(club.database)]
        playing = [each for each in ids if (await club.match(each)).table.has_started]
        await club.wait(DAY)
        assert len(playing) == 3
        for table_id in playing:
            table = (await club.match(table_id)).table
            assert table.is_asleep
            post = club.discord.channels[table.channel_id].messages[-1]
            await club.press(club.fox, post, "Resume")
            people = [person for person in club.people if table.seat_of(person.id) is not None]
            assert (await Monkey(club, table_id, people).play(5)).table.seq > table.seq + 3
