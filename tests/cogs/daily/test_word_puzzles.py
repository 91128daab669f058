import asyncio
from datetime import date, timedelta

import msgspec
import pytest

from bot.store import words
from bot.workers.cpus import CpuError
from cogs.daily import tries
from cogs.daily.kinds import Puzzles
from engine.mahjong import puzzle as mahjong
from engine.words.wordlist import ListedWord
from tests.cogs.daily.support import (
    DAY,
    TODAY,
    UNTIL_MIDNIGHT,
    button,
    give,
    opened,
    scored,
    scores,
    seed,
    solved,
    tanen_answers,
)
from tests.cogs.records.support import answer, clicked, elsewhere, holders_of


async def test_a_refused_answer_is_free_and_the_first_accepted_one_is_final(club):
    worst, *_, best = tanen_answers(club)
    invented = best.reading[0] + "ぬぺもぎょ"
    await words.save(club.database, club.guild.id, [ListedWord(invented, invented)])
    page = await opened(club, club.owl, "tanen")
    assert page.ephemeral
    for line, why in (("🍎" * 50, "can't read"), (invented, "can't vouch")):
        await give(club, club.owl, page, "tanen", line)
        assert why in page.text
        assert "odel answer" not in page.text

    ask = button(page, "ask", "tanen")
    first, second = [await club.press(club.owl, page, ask) for _ in range(2)]
    assert first.modal["components"][0]["component"]["value"] == invented
    await club.submit(club.owl, first, worst.reading)
    await club.submit(club.owl, second, best.reading)
    assert await scores(club) == [worst.points]
    assert f"Model answer: {best.points}" in page.text


async def test_mahjong_in_japanese_with_and_without_pictures(club):
    club.owl.locale = "ja"
    puzzle = mahjong.make_puzzle(seed("mahjong"))
    best = mahjong.best_answer(puzzle)
    readings = [word.reading for word in best.words]
    page = await opened(club, club.owl, "mahjong")
    assert page.attachments[0].description == " ".join(puzzle.tiles)
    await give(club, club.owl, page, "mahjong", readings[0])
    assert "ちょうど14枚を使ってください" in page.text
    assert page.attachments[0].description.startswith(" ".join(best.words[0].tiles) + " / ")
    await give(club, club.owl, page, "mahjong", "　".join(readings))
    assert f"## {best.score.points}点" in page.text
    assert "🟩" * 5 in page.text

    club.discord.deny(club.channel, "attach_files")
    page = await opened(club, club.cat, "mahjong")
    assert " ".join(puzzle.tiles) in page.text
    for line in ("、", "@everyone **", "あ " * 50, "ー ん"):
        await give(club, club.cat, page, "mahjong", line)
        assert "did not use your try" in page.text


async def test_the_board_and_the_posted_result_give_nothing_away(club):
    *_, good, best = tanen_answers(club)
    club.owl.name = "**owl** @everyone"
    await solved(club, club.cat, good.reading)
    page = await solved(club, club.owl, best.reading)
    assert good.reading in page.text
    await club.press(club.owl, page, "Post my result")
    (post,) = club.channel.messages
    assert "\\*\\*owl\\*\\* @\u200beveryone" in post.text
    assert "Day 1 in a row" in post.text
    assert not post.pinged

    home = await (await club.press(club.elk, post, "Try today")).reply()
    assert home.ephemeral
    await club.press(club.elk, home, "Board")
    for text in (post.text, home.text):
        assert str(best.points) in text
        assert best.reading not in text
    assert "no result" in (await clicked(club, club.elk, home, f"daily:share:{TODAY}")).text


async def test_a_long_board_still_shows_the_caller(club):
    for user_id in range(1, 30):
        await scored(club.database, user_id, date.fromisoformat(TODAY), 90, club.guild.id)
    worst = tanen_answers(club)[0]
    page = await solved(club, club.owl, worst.reading)
    assert page.text.count("🥇") == 10
    assert f"#30 **owl · {worst.points}**" in page.text


async def test_a_look_in_another_server_is_the_try_and_counts_only_there(club):
    guild, stranger = elsewhere(club)
    club.owl.join(guild)
    there = await opened(club, club.owl, "tanen", guild.channel)
    assert there.text == (await opened(club, club.cat, "tanen")).text
    here = await solved(club, club.owl, tanen_answers(club)[-1].reading)
    assert "somewhere else" in here.text
    board = f"daily:board:{TODAY}"
    assert "owl" not in (await clicked(club, club.owl, here, board)).text
    theirs = await answer(club, stranger, "daily", guild.channel)
    assert "owl" in (await clicked(club, stranger, theirs, board)).text
    assert "Model answer" in (await opened(club, club.owl, "tanen", club.owl.dm)).text


async def test_midnight_brings_new_puzzles_and_a_begun_try_has_an_hour_more(club):
    word = tanen_answers(club)[-1]
    quick, slow = [await opened(club, person, "tanen") for person in (club.owl, club.cat)]
    old_home, old_puzzle = await answer(club, club.elk, "daily"), quick.embeds[0]["description"]
    await club.restart(UNTIL_MIDNIGHT)
    await club.press(club.elk, old_home, "Mad Tanen")
    assert "That day is over" in old_home.text
    await give(club, club.owl, quick, "tanen", word.reading)
    modal = await club.press(club.cat, slow, "Answer")
    await club.wait(3600)
    await club.submit(club.cat, modal, word.reading)
    assert "no score" in slow.text
    assert await scores(club) == [word.points, None]

    page = await solved(club, club.owl, tanen_answers(club, "2027-01-16")[0].reading)
    assert "Day 2 in a row" in page.text
    assert (await opened(club, club.cat, "tanen")).embeds[0]["description"] != old_puzzle
    await club.wait(3 * DAY)
    home = await answer(club, club.owl, "daily")
    assert "in a row" not in home.text
    assert "longest streak: 2" in home.text


async def test_neither_a_time_zone_nor_an_altered_id_opens_another_day(club):
    await club.wait(UNTIL_MIDNIGHT - 3600)
    settings = await answer(club, club.fox, "settings")
    await club.force(club.fox, settings, "settings:set_zone:", ["Pacific/Kiritimati"])
    assert "Kiritimati" in settings.text
    page = await answer(club, club.fox, "daily")
    for verb in ("open", "deal", "ask", "answer", "board", "share", "x"):
        for day in ("2027-01-16", "2027-01-14", "9999-12-31", "0001-01-01", ""):
            await club.force(club.fox, page, f"daily:{verb}:{day}:tanen")
            assert "Jan 16" not in page.text
    assert "not valid" in (await clicked(club, club.fox, page, f"daily:open:{TODAY}:chess")).text
    assert await scores(club) == []


@pytest.mark.parametrize(
    ("days", "streak"),
    [
        ("", (0, 0)),
        ("xxx.", (3, 3)),
        ("xxx.xx.", (5, 5)),
        ("xx..", (2, 2)),
        ("xx...", (0, 2)),
        ("xxx..xx", (2, 3)),
        ("xxx.xx.x", (3, 5)),
        ("x.xxxxx.x", (6, 6)),
        ("x.xxxxxx.x", (8, 8)),
    ],
)
async def test_a_streak_forgives_one_day_in_seven(club, days, streak):
    """The last mark is today's."""
    today = date.fromisoformat(TODAY)
    for ago in (ago for ago, mark in enumerate(reversed(days)) if mark == "x"):
        await scored(club.database, 7, today - timedelta(ago), 0)
    assert await tries.streak(club.database, 7, today) == streak


async def test_the_secret_is_made_once_and_the_solver_runs_once(club):
    await club.database.execute("DELETE FROM daily_secret")
    day, runs = date.fromisoformat(TODAY), []
    one, other = (Puzzles(club.database, club.bot.services.cpus) for _ in range(2))
    seeds = await asyncio.gather(one.seed(day, "tanen"), other.seed(day, "tanen"))
    assert seeds[0] == seeds[1] != seed("tanen")

    def solve(given):
        runs.append(given)
        return given

    asked = (one.once(day, "tanen", "best", int, solve, n) for n in (1, 2))
    assert await asyncio.gather(*asked) == [1, 1]
    assert await other.once(day, "tanen", "best", int, solve, 3) == 1
    assert runs == [1]


async def test_a_failed_solver_loses_no_result(club):
    async def fail(work, given):
        if work.__name__ == "best_answer":
            raise CpuError
        return work(given)

    word = tanen_answers(club)[-1]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(club.bot.services.cpus, "run", fail)
        assert "not ready" in (await solved(club, club.owl, word.reading)).text
    assert await scores(club) == [word.points]
    assert "Model answer:" in (await opened(club, club.owl, "tanen")).text


async def test_forgetting_and_purging_reach_the_tries(club):
    for person in (club.owl, club.cat):
        await solved(club, person, tanen_answers(club)[0].reading)
    await club.press(club.owl, await answer(club, club.owl, "forget-me"), "Delete everything")
    assert not await holders_of(club.database, club.owl.id, "'owl'")
    assert "daily_tries" in await holders_of(club.database, club.cat.id)
    club.discord.remove_bot(club.guild)
    await club.wait(31 * DAY)
    assert not await holders_of(club.database, club.guild.id, club.cat.id)


async def test_a_word_that_the_solver_lacks_can_beat_it(club):
    *_, best = answers = tanen_answers(club)
    stored = (TODAY, "tanen", "best", msgspec.json.encode(answers[0]).decode())
    await club.database.execute("INSERT INTO daily_puzzles VALUES ($1, $2, $3, $4)", *stored)
    assert "🌟\nYou beat the model answer" in (await solved(club, club.owl, best.reading)).text


async def test_a_try_begun_before_midnight_is_reached_from_the_next_days_list(club):
    await club.wait(UNTIL_MIDNIGHT - 60)
    puzzle = (await opened(club, club.owl, "tanen")).embeds[0]
    await club.wait(120)
    home = await answer(club, club.owl, "daily")
    await club.press(club.owl, home, "yesterday")
    assert home.embeds[0] == puzzle
    await club.wait(3600)
    assert "yesterday" not in str((await answer(club, club.owl, "daily")).components)
