"""The queries of the puzzles and of a server's words, in the other dialect."""

from tests.cogs.daily.support import dealt, solved, tanen_answers
from tests.cogs.records.support import answer, finish
from tests.harness.club import Club


async def test_a_day_of_puzzles_and_settings(tmp_path, postgres):
    async with Club(tmp_path, storage={"url": postgres.new_database()}) as club:
        page = await answer(club, club.fox, "settings")
        await club.force(club.fox, page, "settings:set_zone:", ["Asia/Seoul"])
        await club.force(club.fox, page, "settings:words:")
        for button, typed in (("Add", "ねこ\nいぬ"), ("Ban", "猫"), ("Remove", "犬")):
            await club.submit(club.fox, await club.press(club.fox, page, button), typed)
        assert "0 added, 1 banned" in page.text

        await club.database.execute("INSERT INTO daily_secret VALUES (1, 'known')")
        best = tanen_answers(club)[-1]
        page = await solved(club, club.owl, best.reading)
        assert f"🥇 **owl · {best.points}**" in page.text
        assert "Day 1 in a row" in page.text
        _, table_id = await dealt(club, club.owl)
        await finish(club, table_id)
        assert (await answer(club, club.owl, "daily")).text.count("✅") == 2
