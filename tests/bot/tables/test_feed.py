from tests.harness.club import Club
from tests.harness.monkey import Monkey


async def test_changes_that_ask_nothing_share_an_edit_and_a_move_does_not_wait(tmp_path):
    async with Club(tmp_path, paced=True) as club:
        people = club.people[:4]
        table = Monkey(club, await club.table("tanen", people), people)
        club.discord.age_tokens(only_in=club.channel)
        await table.answer(people[0])
        await club.wait(5)
        club.discord.reset_traffic()
        for person in people[1:3]:
            await table.answer(person)
            await club.wait(1.2)
        assert club.discord.traffic.counted_in[club.channel.id] <= 1
        await table.answer(people[3])
        await club.wait(1.2)
        await table.assert_told_once_and_in_order()
