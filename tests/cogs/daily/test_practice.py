import pytest

from tests.cogs.daily.support import TODAY, scores, tanen_answers
from tests.cogs.records.support import answer, dump, finish


async def practising(club):
    page = await answer(club, club.fox, "daily")
    await club.press(club.fox, page, "Practise")
    return page


async def test_a_past_puzzle_can_be_answered_again_and_again_for_no_record(club):
    page = await practising(club)
    # Yesterday goes on in America until this evening.
    assert "Jan 13" in page.text
    await club.press(club.fox, page, "Earlier")
    await club.press(club.fox, page, "Mad Tanen")
    worst, *_, best = tanen_answers(club, "2027-01-12")
    await club.submit(club.fox, await club.press(club.fox, page, "Answer"), "ぬぬぬ")
    assert "⚠️" in page.text
    for word in (worst, best):
        await club.submit(club.fox, await club.press(club.fox, page, "Answer"), word.reading)
        assert (
            f"## {word.points} point" in page.text and f"Model answer: {best.points}" in page.text
        )
        await club.press(club.fox, page, "Try again")
    assert await scores(club) == []


@pytest.mark.parametrize("day", [TODAY, "2027-01-14", "2027-01-16", "2020-01-01", "9999-12-31"])
async def test_practice_opens_no_day_that_is_still_played_anywhere(club, day):
    page = await practising(club)
    for verb in ("open", "ask", "answer"):
        for game in ("tanen", "majoris"):
            await club.force(club.fox, page, f"practice:{verb}:{day}:{game}:")
            assert "Practise the puzzles" in page.text
    assert await dump(club.database, "daily_puzzles", "tables") == {
        "daily_puzzles": [],
        "tables": [],
    }


async def test_majoris_is_practised_at_one_table_that_counts_for_nothing(club):
    for _ in range(2):
        await club.press(club.fox, page := await practising(club), "Majoris")
    ((table_id,),) = await club.database.fetch("SELECT id FROM tables")
    match = await finish(club, table_id)
    result = await (await club.force(club.fox, page, f"tagged:{table_id}")).reply()
    assert f"## {match.outcome.scores[0]} point" in result.text and "not recorded" in result.text
    assert await scores(club) == [] == await club.database.fetch("SELECT * FROM matches")
