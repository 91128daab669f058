from datetime import date
from unittest.mock import patch

import pytest

from bot.playground.model import ChannelKind
from bot.store.database import StorageError
from cogs.announcements import schedule
from engine.kana import sound_key
from tests.cogs.daily.support import DAY, TODAY, scored, solved, tanen_answers
from tests.cogs.records.support import answer, clicked, dump, given, holders_of, pick, result
from tests.harness.clock import START
from tests.harness.pair import Pair

UNTIL_MORNING = 15 * 3600
UNTIL_FEBRUARY = 16 * DAY + 7 * 3600


async def choose(club, channel):
    page = await answer(club, club.fox, "settings")
    await club.press(club.fox, page, "Morning post")
    await club.select(club.fox, page, channel)
    return page


def titles(channel):
    return [message.embeds[0]["title"].split(" of ")[1] for message in channel.messages]


@pytest.fixture
async def news(club):
    channel = club.discord.add_channel(club.guild, "news")
    await club.settle()
    await choose(club, channel)
    return channel


async def test_each_morning_has_one_silent_post_with_yesterdays_winners(club, news):
    worst, *_, best = tanen_answers(club)
    await solved(club, club.owl, best.reading)
    await solved(club, club.cat, worst.reading)
    await club.wait(UNTIL_MORNING - 1)
    assert titles(news) == ["Jan 15"]
    await club.wait(2)
    post = news.messages[-1]
    assert f"Yesterday: owl ({best.points})" in post.text and "cat" not in post.text
    assert best.reading in post.text and "Take the most" not in post.text
    assert post.is_silent and not post.pinged
    assert "Jan 16" in (await (await club.press(club.elk, post, "Try today")).reply()).text
    await club.restart()
    await club.restart(downtime=3 * DAY)
    assert titles(news) == ["Jan 15", "Jan 16", "Jan 19"]
    assert not club.channel.messages


async def test_a_month_ends_with_one_podium_unless_nobody_played(club):
    fox, owl, cat = (person.id for person in club.people[:3])
    await given(club, result(cat, fox, at=START - 31 * DAY), result(owl, fox), result(owl, fox))
    await choose(club, club.channel)
    await club.wait(UNTIL_FEBRUARY - 1)
    assert "podium" not in club.public_text()
    await club.wait(2)
    podium = club.channel.messages[-1]
    assert "podium of January 2027" in podium.text and "🥇 owl · **2 wins**" in podium.text
    assert "cat" not in podium.text
    board = await (await club.press(club.cat, podium, "See the boards")).reply()
    assert "Wins · January 2027" in board.text and "Rating" not in podium.text
    await club.restart()
    await club.wait(30 * DAY)
    assert club.public_text().count("podium") == 1


async def test_the_podium_has_settled_ratings_and_the_puzzle_champion(club, news):
    fox, owl, cat = (person.id for person in club.people[:3])
    await given(club, *(result(owl, fox) for _ in range(10)), result(cat, fox))
    for user_id, day, points in ((1, 2, 9), (2, 2, 9), (2, 3, 5), (1, 3, 4), (1, 4, 0)):
        await scored(club.database, user_id, date(2027, 1, day), points, club.guild.id)
    await club.restart(UNTIL_FEBRUARY + 1)
    rating, wins, champion = (field["value"] for field in news.messages[-1].embeds[0]["fields"])
    assert "owl" in rating and "cat" not in rating and "cat" in wins
    assert champion == "🧩 p2, first at 2 puzzles"


async def test_the_morning_post_keeps_back_an_answer_that_has_been_banned(club, news):
    best = tanen_answers(club)[-1]
    await solved(club, club.owl, best.reading)
    with patch("bot.store.words.banned", return_value={sound_key(best.reading)}):
        await club.wait(UNTIL_MORNING + 1)
    assert "owl" in news.messages[-1].text and best.reading not in news.messages[-1].text


async def test_a_manager_turns_the_morning_post_on_from_the_welcome(club):
    others = await answer(club, club.owl, "help")
    assert "morning:" not in str(others.components)
    welcome = await answer(club, club.fox, "help")
    assert "Manage Server" in (await clicked(club, club.owl, others, "morning:")).text
    assert await schedule.load(club.database, club.guild.id) is None
    await club.press(club.fox, welcome, "Post the puzzles")
    assert "Puzzles of Jan 15" in club.public_text()
    assert "morning:" not in str((await answer(club, club.fox, "help")).components)


async def test_a_crash_just_after_a_post_does_not_repeat_it(club, news):
    with patch.object(schedule, "note_made", side_effect=StorageError("lost")):
        await club.wait(UNTIL_MORNING + 1)
        await club.stop()
    club.discord.age_messages(3600)
    await club.start()
    await club.bot.wait_until_ready()
    await club.wait(60)
    assert titles(news) == ["Jan 15", "Jan 16"]
    assert (await schedule.load(club.database, club.guild.id)).morning == "2027-01-16"


async def test_a_refused_post_is_made_later(club, news):
    club.discord.faults.fail_next(f"POST /channels/{news.id}/messages", 403, 50013)
    await club.wait(UNTIL_MORNING + 1)
    assert titles(news) == ["Jan 15"]
    await club.wait(3600)
    assert titles(news) == ["Jan 15", "Jan 16"]


async def test_a_new_zone_or_channel_repeats_nothing_and_it_can_be_turned_off(club, news):
    page = await answer(club, club.fox, "settings")
    await club.press(club.fox, page, "Time zone")
    await pick(club, club.fox, page, "set_zone", "UTC")
    page = await choose(club, club.channel)
    await club.wait(DAY - 60)
    assert (titles(news), titles(club.channel)) == (["Jan 15"], [])
    await club.wait(61)
    await club.press(club.fox, page, "Turn off")
    await club.wait(3 * DAY)
    assert titles(club.channel) == ["Jan 16"]


async def test_a_channel_that_cannot_take_the_posts_is_refused(club, news):
    gone, shut = (club.discord.add_channel(club.guild, name) for name in ("gone", "shut"))
    forum = club.discord.add_channel(club.guild, "forum", ChannelKind.FORUM)
    club.discord.delete_channel(gone)
    club.discord.deny(shut, "embed_links")
    before = await dump(club.database)
    for channel, why in ((gone, "has been deleted"), (shut, "Embed Links"), (forum, "a forum")):
        page = await choose(club, channel)
        assert page.ephemeral and why in page.text and f"<#{news.id}>" in page.text
    assert await dump(club.database) == before


async def test_a_deleted_channel_stops_the_posts_and_the_settings_say_so(club, news):
    club.discord.delete_channel(news)
    club.discord.reset_traffic()
    await club.wait(2 * DAY)
    assert club.discord.traffic.counted == 0
    assert "its channel was deleted" in (await answer(club, club.fox, "settings")).text
    club.discord.remove_bot(club.guild)
    await club.wait(31 * DAY)
    assert await holders_of(club.database, club.guild.id) == set()


async def test_two_processes_post_once(tmp_path, postgres):
    async with Pair(tmp_path, postgres.new_database()) as pair:
        await given(pair, result(pair.fox.id, pair.owl.id))
        await choose(pair, pair.channel)
        await pair.stop()
        pair.clock.clear()
        pair.clock.time += UNTIL_FEBRUARY + 9 * 3600
        for _ in range(2):
            await pair.start()
            await pair.bot.wait_until_ready()
            await pair.wait(2)
            assert titles(pair.channel) == ["Jan 15", "January 2027", "Feb 1"]
            await pair.stop()
        await pair.start()


async def test_a_result_is_posted_once_and_a_later_score_joins_it(club):
    page = await solved(club, club.owl, tanen_answers(club)[-1].reading)
    await club.press(club.owl, page, "Post my result")
    await club.restart()
    again = await (await club.press(club.owl, page, "Post my result")).reply()
    assert again.ephemeral and "already posted" in again.text
    await club.database.execute(
        """INSERT INTO daily_tries (user_id, day, game, guild_id, name, due, points)
        VALUES ($1, $2, 'mahjong', 0, 'owl', 0, 4)""",
        *(club.owl.id, TODAY),
    )
    await club.press(club.owl, page, "Post my result")
    (post,) = club.channel.messages
    assert "Hiragana Mahjong · **4**" in post.text
    await club.confirm(club.owl, "forget-me")
    assert await holders_of(club.database, club.owl.id) == set()


async def test_a_result_that_could_not_be_posted_can_be_again(club):
    page = await solved(club, club.owl, tanen_answers(club)[-1].reading)
    await club.press(club.owl, page, "All puzzles")
    with patch("bot.wire.call.Call.public", return_value=None):
        await club.press(club.owl, page, "Post my result")
    await club.press(club.owl, page, "Post my result")
    assert len(club.channel.messages) == 1


async def test_no_points_win_no_medal(club, news):
    await solved(club, club.owl, tanen_answers(club)[0].reading)
    async with club.database.transaction() as transaction:
        await transaction.execute("UPDATE daily_tries SET points = 0")
    await club.wait(UNTIL_MORNING + 1)
    assert titles(news) == ["Jan 15", "Jan 16"] and "owl" not in news.messages[-1].text
