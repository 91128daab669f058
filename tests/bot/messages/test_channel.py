from tests.cogs.tanen.support import say, until_a_person_speaks
from tests.harness.club import Club, control
from tests.harness.monkey import Monkey


async def test_changes_that_ask_nothing_share_an_edit_and_a_move_does_not_wait(tmp_path):
    async with Club(tmp_path, paced=True) as club:
        people = club.people[:6]
        table = Monkey(club, await club.table("tanen", people), people)
        club.discord.age_tokens(only_in=club.channel)
        speaker = await until_a_person_speaks(club, table.table_id, people)
        await club.let_screens_catch_up()
        await say(club, speaker, (await table.match()).state.kana + "ぬへもら")
        await club.wait(5)

        async def vote_no(person):
            await club.press(person, table.panel(person), control(table.panel(person), "no"))
            await club.wait(1.2)

        club.discord.reset_traffic()
        first, second, third, *_ = (person for person in people if person is not speaker)
        await vote_no(first)
        await vote_no(second)
        assert club.discord.traffic.counted_in[club.channel.id] <= 1
        await vote_no(third)
        assert "voted down" in club.public_text()
        await table.assert_told_once_and_in_order()
