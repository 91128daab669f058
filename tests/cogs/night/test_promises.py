"""Whoever is out of a night is told so, and stays out."""

from cogs.night import storage
from tests.cogs.night.support import crowd, signed_up, started
from tests.cogs.records.support import answer
from tests.harness.monkey import Monkey


async def seated(evening):
    return {player.user_id for table in await evening.tables() for player in table.people}


async def test_tapping_join_before_leaving_the_table_does_not_keep_one_in(club):
    evening = await started(club, club.people[:4])
    await evening.press(club.owl, "join")
    await club.confirm(club.owl, "leave")
    await evening.play_round()
    before = club.channel.messages[-1].id
    await evening.rest()
    assert await seated(evening) == {club.fox.id, club.cat.id, club.elk.id}
    assert not any(post.pings(club.owl) for post in club.channel.messages if post.id > before)


async def test_whoever_is_dropped_is_told_and_can_come_back_from_there(club):
    evening = await started(club, club.people[:3], game="majoris")
    (table,) = await evening.tables()
    others, seat = Monkey(club, table.id, [club.fox, club.cat]), table.seat_of(club.owl.id)
    await others.play(until=lambda match: match.table.players[seat].absence)
    await evening.play_round()
    news = club.owl.dm.messages[-1]
    assert "you are out of the Majoris night" in news.text
    await evening.press(club.owl, "join", news)
    await evening.rest()
    assert club.owl.id in await seated(evening)


async def test_whoever_joins_just_before_the_end_is_told_that_no_round_comes(club):
    evening = await started(club, club.people[:3])
    await evening.press(club.elk, "join")
    await evening.press(
        club.fox, "end", (await club.press(club.fox, evening.message, "End")).message
    )
    await evening.play_round()
    await club.restart()
    told = [post for post in club.channel.messages if "no round is coming" in post.text]
    assert [post.pinged for post in told] == [{str(club.elk.id)}]


async def test_one_members_nights_leave_room_for_others_and_a_manager_always_has_some(club):
    for _ in range(storage.MOST_HOSTED):
        await signed_up(club, [club.owl], start="in 500 hours")
    assert "You can host 5" in (await answer(club, club.owl, "game-night")).text
    for host in crowd(club, 6)[2:] * storage.MOST_HOSTED:
        await signed_up(club, [host], start="in 500 hours")
    assert "ask a manager" in (await answer(club, club.people[6], "game-night")).text
    await signed_up(club, [club.fox])
