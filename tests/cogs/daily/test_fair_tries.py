"""A try is neither won back by a trick, nor lost by somebody else's doing."""

from bot.store import words
from engine.words.wordlist import ListedWord
from tests.cogs.daily.support import (
    DAY,
    UNTIL_MIDNIGHT,
    button,
    dealt,
    opened,
    scores,
    solved,
    tanen_answers,
)
from tests.cogs.privacy.support import forget
from tests.cogs.records.support import answer, dump, finish, holders_of
from tests.harness.club import controls


async def test_being_forgotten_gives_no_second_try_that_day(club):
    page = await solved(club, club.owl, tanen_answers(club)[0].reading)
    ask = button(page, "share").replace("share", "ask").replace("::", ":tanen:")
    await forget(club, club.owl)
    assert await holders_of(club.database, club.owl.id, "owl") == set()
    assert "before your data was deleted" in (await opened(club, club.owl, "tanen")).text
    assert (await club.force(club.owl, page, ask)).modal is None
    assert await scores(club) == []
    assert button(await opened(club, club.owl, "mahjong"), "ask", "mahjong")

    await club.wait(UNTIL_MIDNIGHT + 60)
    assert button(await opened(club, club.owl, "tanen"), "ask", "tanen")
    await club.wait(DAY)
    assert await dump(club.database, "erased_tries") == {"erased_tries": []}


async def test_a_time_zone_that_is_changed_back_at_once_changes_nothing(club):
    before = (await answer(club, club.owl, "daily")).text
    settings = await answer(club, club.fox, "settings")
    for zone in ("Pacific/Honolulu", "Asia/Tokyo"):
        await club.force(club.fox, settings, "settings:set_zone:", [zone])
    assert (await answer(club, club.owl, "daily")).text == before
    await club.wait(UNTIL_MIDNIGHT + 60)
    assert "Jan 16" in (await answer(club, club.owl, "daily")).text


async def test_a_deleted_post_can_be_posted_again(club):
    page = await solved(club, club.owl, tanen_answers(club)[0].reading)
    for _ in range(2):
        await club.press(club.owl, page, "Post my result")
        again = await (await club.press(club.owl, page, "Post my result")).reply()
        (post,) = club.channel.messages
        assert "owl" in post.text and "already posted" in again.text
        club.discord.delete_message(post)


async def end_the_table(club, table_id):
    await club.force(club.fox, await answer(club, club.fox, "end-table"), f"end:{table_id}")


async def test_a_try_that_a_manager_ends_is_given_back(club):
    panel, table_id = await dealt(club, club.owl)
    await end_the_table(club, table_id)
    assert "your try back" in panel.text
    assert "No score" not in (await answer(club, club.owl, "daily")).text
    panel, again = await dealt(club, club.owl)
    assert again != table_id and controls(panel, "leaving")
    assert await scores(club) == [None]
    assert [(await finish(club, again)).outcome.scores[0]] == await scores(club)


async def test_a_manager_cannot_give_their_own_try_back(club):
    _, table_id = await dealt(club, club.fox)
    await end_the_table(club, table_id)
    assert "No score" in (await answer(club, club.fox, "daily")).text


async def test_an_answer_that_the_server_has_banned_is_not_shown(club):
    worst, *_, best = answers = tanen_answers(club)
    top = [each for each in answers if each.points == best.points]
    await words.save(club.database, club.guild.id, [ListedWord("", a.reading, False) for a in top])
    await solved(club, club.cat, best.reading)
    page = await solved(club, club.owl, worst.reading)
    assert page.text.count("this server has banned") == 2
    assert not any(each.reading in page.text for each in top)
