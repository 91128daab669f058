import pytest

from engine.kana import letters
from engine.tanen.hints import best_word
from tests.bot.playground.tanen import next_word
from tests.cogs.tanen.support import a_word, keep_cards, say, until_a_person_speaks
from tests.harness.club import Club, control, controls
from tests.harness.monkey import Monkey

NONSENSE = "ぬへもら"


@pytest.fixture
async def turn(club):
    """Three people at a table, with the first word to come."""
    people = club.people[:3]
    table_id = await club.table("tanen", people)
    speaker = await until_a_person_speaks(club, table_id, people)
    return table_id, speaker, [person for person in people if person is not speaker]


async def test_a_refused_word_is_explained_privately_and_changes_nothing(club, turn):
    table_id, speaker, _ = turn
    before, public = await club.match(table_id), club.public_text()
    await say(club, speaker, before.state.kana + "ーめん")
    assert "ends in ん" in club.panel(speaker).text
    assert (await club.match(table_id)).table == before.table
    assert club.public_text() == public


async def test_a_word_out_of_turn_is_refused_in_each_way_of_giving_it(club, turn):
    table_id, _, (other, _) = turn
    before = await club.match(table_id)
    word = a_word(before, before.state.turn)
    post = club.channel.messages[-1]
    for answer in (
        await club.slash(other, "say", word=word),
        await club.press(other, post, control(post, "say")),
    ):
        assert answer.message.ephemeral
        assert "not your turn" in answer.message.text
    await club.type(other, word)
    assert "not your turn" in club.panel(other).text
    await club.type(other, word, club.channel)
    assert (await club.match(table_id)).table == before.table


async def test_a_word_typed_in_the_channel_is_played(club, turn):
    table_id, speaker, _ = turn
    match = await club.match(table_id)
    word = a_word(match, match.state.turn)
    await club.type(speaker, word, club.channel)
    await club.wait(5)
    assert (await club.match(table_id)).state.history[0].reading == word


async def test_the_channel_is_only_chat_without_the_intent(tmp_path):
    async with Club(tmp_path, discord={"message_content": False}) as club:
        table_id = await club.table("tanen", club.people[:3])
        speaker = await until_a_person_speaks(club, table_id, club.people[:3])
        before = await club.match(table_id)
        await club.type(speaker, a_word(before, before.state.turn), club.channel)
        assert (await club.match(table_id)).table == before.table


async def test_a_lost_vote_gives_the_speaker_back_the_time_that_was_left(club, turn):
    table_id, speaker, voters = turn
    kana = (await club.match(table_id)).state.kana
    await club.wait(20)
    await say(club, speaker, kana + NONSENSE)
    await club.wait(12)
    for voter in voters:
        post = club.panel(voter, club.channel)
        await club.press(voter, post, control(post, "no"))
    assert "voted down (0 for, 2 against)" in club.public_text()
    await club.wait(9)
    assert controls(club.panel(speaker), "say")
    await club.wait(2)
    assert f"{speaker.name} ran out of time" in club.public_text()


async def test_silence_passes_no_unknown_word_and_is_no_missed_turn(club, turn):
    table_id, speaker, _ = turn
    word = (await club.match(table_id)).state.kana + NONSENSE
    await say(club, speaker, word)
    await club.wait(16)
    match = await club.match(table_id)
    assert not match.state.history and controls(club.panel(speaker), "say")
    assert f"Nobody voted on {word}" in club.public_text()
    assert [player.misses for player in match.table.players] == [0, 0, 0]
    assert not any(word in button["label"] for button in club.channel.messages[-1].buttons)


async def test_a_hint_is_private_and_costs_its_taker(club, turn):
    table_id, speaker, _ = turn
    panel = club.panel(speaker)
    await club.hint(speaker, panel)
    hinted = panel.embeds[-2]["description"].partition("💡 Try")[2].split("**")[1]
    assert hinted not in club.public_text()
    assert "gains no win or rating" in club.public_text()
    players = (await club.match(table_id)).table.players
    assert [player.user_id for player in players if player.hinted] == [speaker.id]


async def test_private_screens_follow_the_player_and_public_ones_the_opener(club):
    club.owl.locale = "ja"
    await club.table("tanen", [club.owl, club.fox])
    assert "あなたの手札" in club.panel(club.owl).text
    assert "Your hand" in club.panel(club.fox).text
    assert "それぞれ選んでいます" in club.public_text()


async def test_one_players_opening_choice_costs_no_edit_of_the_channel(club):
    await club.table("tanen", club.people[:3])
    before = club.public_text()
    assert "fox, owl, cat" in before
    await keep_cards(club, club.people[:2])
    assert club.public_text() == before


async def test_a_panel_keeps_every_word_of_the_game_and_the_kana_not_yet_said(club):
    people, said = club.people[:3], []
    table_id = await club.table("tanen", people)
    speaker = await until_a_person_speaks(club, table_id, people)
    for _ in range(3):
        said.append(next_word((await club.match(table_id)).state.kana, said))
        await say(club, speaker, said[-1])
        speaker = people[(await club.match(table_id)).state.turn]
    panel = club.panel(speaker)
    assert f"**Words:** {', '.join(said)}" in panel.text
    hand, unsaid = (
        line.split(": ")[1] for line in panel.attachments[0].description.splitlines()[:2]
    )
    assert unsaid and not set(unsaid) & set(letters("".join(said)) + hand)


async def test_the_best_word_is_shown_to_its_player_alone(club):
    table = Monkey(club, await club.table("tanen", [club.fox], preset="quick"), [club.fox])
    await table.play()
    best = best_word((await table.match()).view(0))
    assert any(best.spelling in message.text for message in club.fox.dm.messages)
    assert "🔍" not in club.public_text()
