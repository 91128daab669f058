"""Objections, onlookers and a lone player's way on, through the real controls."""

from msgspec.structs import replace

from bot.tables.match import Change
from engine.game import Step
from engine.tanen.actions import Say
from engine.words.verdict import Verdict
from tests.cogs.tanen.support import say, until_a_person_speaks
from tests.harness.club import control, controls
from tests.harness.monkey import Monkey

JUNK = "みーぜを"
RARE = Verdict("accept", None, "みすい", "みすい", "noun", written="未遂")


async def from_mi(club, humans):
    """A quick game in which the speaker must start with み. Returns it, them and the others."""
    people = club.people[:humans]
    table_id = await club.table("tanen", people, preset="quick")
    speaker = await until_a_person_speaks(club, table_id, people)
    await club.bot.services.writer.change(
        table_id, lambda match: Change(match.table, Step(replace(match.state, kana="み")))
    )
    await club.settle()
    return table_id, speaker, [person for person in people if person is not speaker]


async def tap(club, person, verb, channel=None):
    message = club.channel.messages[-1] if channel else club.panel(person)
    return await club.press(person, message, control(message, verb))


async def test_junk_does_not_pass_on_silence_and_is_not_offered_for_remembering(club):
    club.fox.locale = "ja"
    table_id, speaker, _ = await from_mi(club, 3)
    await say(club, speaker, JUNK)
    assert f"「**{JUNK}**」を言葉として認める？" in club.public_text()
    await club.wait(16)
    state = (await club.match(table_id)).state
    assert (state.history, state.lost_votes, state.voted_down) == ((), 1, ())
    assert "remember:" not in str(club.channel.messages[-1].components)


async def test_an_objection_in_the_channel_is_a_no_and_shows_what_was_matched(club):
    club.fox.locale = "ja"
    table_id, _, (other,) = await from_mi(club, 2)

    def say_it(match):
        return Change(match.table, match.game.apply(match.state, match.state.turn, Say(RARE)))

    await club.bot.services.writer.change(table_id, say_it)
    await club.settle()
    assert "[未遂](<https://" in club.public_text()
    await tap(club, other, "object", club.channel)
    assert "賛成0・反対1" in club.public_text() and "[未遂]" in club.panel(other).text
    await tap(club, other, "yes")
    assert "「みすい」は認められました（賛成1・反対0）" in club.public_text()
    assert "[未遂]" in club.channel.messages[-1].content and "[未遂]" in club.panel(other).text


async def test_an_argument_stays_text_and_gives_the_voters_their_time_again(club):
    _, speaker, (other, _) = await from_mi(club, 3)
    await say(club, speaker, JUNK)
    await club.wait(10)
    await club.submit(speaker, await tap(club, speaker, "argue"), "@everyone **knows** it")
    assert not controls(club.panel(speaker), "argue")
    for text in (club.public_text(), club.panel(other).text):
        assert "@\u200beveryone \\*\\*knows\\*\\* it" in text
    await club.wait(12)
    await tap(club, other, "yes")
    assert f"{JUNK} passes (1 for, 0 against)" in club.public_text()


async def test_an_onlooker_has_one_vote_and_leaves_no_trace(club):
    table_id, speaker, (other,) = await from_mi(club, 2)
    await say(club, speaker, JUNK)
    assert "Anyone watching may vote" in club.public_text()
    for _ in range(2):
        await tap(club, club.elk, "no", club.channel)
    assert "(0 for, 1 against)" in club.public_text()
    stored = "SELECT snapshot FROM tables UNION ALL SELECT entry FROM log"
    assert str(club.elk.id) not in str([tuple(row) for row in await club.database.fetch(stored)])
    await club.restart()
    await tap(club, club.elk, "yes", club.channel)
    assert f"{JUNK} passes (1 for, 0 against)" in club.public_text()
    assert (await club.match(table_id)).table.onlookers is None
    assert not controls(club.panel(other), "yes")


async def test_onlookers_do_not_vote_beside_two_other_players(club):
    table_id, speaker, _ = await from_mi(club, 3)
    await say(club, speaker, JUNK)
    before = await club.match(table_id)
    assert "Only this table" in (await tap(club, club.elk, "yes", club.channel)).message.text
    assert (await club.match(table_id)).table == before.table


async def test_alone_a_refused_word_can_be_counted_and_the_match_is_unrated(club):
    table_id, speaker, _ = await from_mi(club, 1)
    await club.type(speaker, JUNK)
    assert f"The dictionary does not have {JUNK}" in club.panel(speaker).text
    assert JUNK not in club.public_text()
    await tap(club, speaker, "count")
    assert f"fox counts {JUNK}, so this match is unrated" in club.public_text()
    await Monkey(club, table_id, [speaker]).play()
    assert "This match is unrated" in club.channel.messages[-1].text
    assert await club.database.fetch("SELECT helped FROM results WHERE user_id > 0") == [(1,)]


async def test_alone_the_onlookers_can_be_asked_and_the_match_stays_rated(club):
    table_id, speaker, _ = await from_mi(club, 1)
    for _ in range(2):
        await say(club, speaker, JUNK)
        await tap(club, speaker, "ask")
        await club.wait(60)
        assert "your own word" in (await tap(club, speaker, "yes", club.channel)).message.text
        await tap(club, speaker, "withdraw")
    await say(club, speaker, JUNK)
    await tap(club, speaker, "ask")
    await tap(club, club.owl, "yes", club.channel)
    assert f"{JUNK} passes (1 for, 0 against)" in club.public_text()
    assert not (await Monkey(club, table_id, [speaker]).play()).outcome.helped


async def test_a_table_that_no_channel_shows_has_no_onlookers_to_ask(club):
    rules = (await club.slash(club.fox, "rules", game="tanen")).message
    await club.press(club.fox, rules, "guided:tanen")
    table_id = control(club.panel(club.fox), "keep").split(":")[1]
    await until_a_person_speaks(club, table_id, [club.fox])
    await say(club, club.fox, (await club.match(table_id)).state.kana + "ぬへもら")
    assert controls(club.panel(club.fox), "count") and not controls(club.panel(club.fox), "ask")
