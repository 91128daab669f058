import random

import pytest

from bot.records.keeping import rebuild
from tests.cogs.privacy.support import NAME, forget
from tests.cogs.records.support import (
    answer,
    clicked,
    dump,
    elsewhere,
    finish,
    given,
    holders_of,
    played,
    random_results,
)
from tests.harness.club import control


async def traces(club, person):
    return await holders_of(club.database, person.id, person.name, person.dm.id)


async def test_nothing_of_a_forgotten_person_is_left_in_any_column(club, leaver):
    guild, _ = elsewhere(club)
    leaver.join(guild)
    await club.database.execute("CREATE TABLE added_later (user_id BIGINT, name TEXT)")
    await club.database.execute("INSERT INTO added_later VALUES ($1, $2)", leaver.id, NAME)
    shared = await played(club, [club.fox, leaver])
    assert NAME in (await answer(club, club.fox, "replay", match=shared.table.id)).text
    final = club.channel.messages[-1]
    await club.press(club.fox, final, control(final, "rematch"))
    await played(club, [leaver], channel=guild.channel)
    await played(club, [leaver], channel=leaver.dm)
    await club.lobby("tanen", [leaver], channel=leaver.dm)
    await club.slash(leaver, "leave", leaver.dm)
    await club.table("tanen", [leaver])
    await club.lobby("tanen", [leaver, club.cat])
    in_play = await club.table("tanen", [club.owl, leaver], preset="quick")
    assert await traces(club, leaver) >= {"tables", "seats", "surfaces", "people", "rivals"}

    assert "is deleted" in (await forget(club, leaver, leaver.dm)).text
    assert await traces(club, leaver) == set()
    assert "Anonymous" in club.panel(club.owl).text
    replay = await answer(club, club.fox, "replay", match=shared.table.id)
    assert "Anonymous" in replay.text
    await club.restart()
    await finish(club, in_play)
    assert await traces(club, leaver) == set()


async def test_others_ratings_stay_and_still_equal_a_rebuild(club, leaver):
    rng, people = random.Random(3), [leaver, *club.people[:4]]
    await given(club, *random_results(rng, 60, [person.id for person in people]))
    for person in people[:2]:
        before = (await dump(club.database, "standings"))["standings"]
        await forget(club, person)
        after = (await dump(club.database, "standings"))["standings"]
        assert after == [row for row in before if row[0] != person.id] != before
        await given(club, *random_results(rng, 20, [person.id for person in people]))
        stored = await dump(club.database)
        await rebuild(club.database, club.guild.id)
        assert await dump(club.database) == stored


@pytest.mark.logs_errors
async def test_paused_and_damaged_tables_do_not_keep_a_name(club, leaver):
    paused = await club.table("tanen", [club.fox, leaver], preset="quick")
    damaged = await club.table("tanen", [club.owl, leaver])
    await club.database.execute(
        "UPDATE tables SET snapshot = snapshot || '}' WHERE id = $1", damaged
    )
    await club.restart()
    club.bot.services.writer.pause(paused, RuntimeError("planted"))
    await forget(club, leaver)
    assert await traces(club, leaver) == set()
    await club.restart()
    assert (await finish(club, paused)).table.status == "finished"


@pytest.mark.parametrize(
    ("locale", "cancel", "kept"),
    [("en-US", "Cancel", "Nothing was deleted"), ("ja", "やめる", "何も削除していません")],
)
async def test_nothing_goes_without_the_persons_own_confirmation(club, locale, cancel, kept):
    club.fox.locale = locale
    await played(club, [club.fox, club.owl])
    before = await dump(club.database)
    question = await answer(club, club.fox, "forget-me")
    assert question.ephemeral
    assert "⚠️" in (await clicked(club, club.fox, question, f"forget:{club.owl.id}")).text
    await club.press(club.fox, question, cancel)
    assert kept in question.text
    assert await dump(club.database) == before


@pytest.mark.parametrize(("locale", "days"), [("en-US", "30 days after"), ("ja", "30日後")])
async def test_the_privacy_page_opens_privately_from_the_rules(club, locale, days):
    club.fox.locale = locale
    rules = await answer(club, club.fox, "rules")
    page = await (await club.press(club.fox, rules, "privacy:")).reply()
    assert page.ephemeral
    assert days in page.text
