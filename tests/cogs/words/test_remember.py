from types import SimpleNamespace

import pytest

from bot.store import words
from engine.kana import sound_key
from engine.words.wordlist import ListedWord
from tests.cogs.records.support import answer, clicked, elsewhere
from tests.cogs.tanen.support import say, until_a_person_speaks


@pytest.fixture
async def voted(club):
    """A word has just passed a vote, at a table where the manager is not playing."""
    people = [club.owl, club.cat, club.elk]
    table_id = await club.table("tanen", people)
    speaker = await until_a_person_speaks(club, table_id, people)
    word = (await club.match(table_id)).state.kana + "ぬぺもぎょ"
    await say(club, speaker, word)
    await club.wait(16)
    post = club.channel.messages[-1]
    button = next(b["custom_id"] for b in post.buttons if b["custom_id"].startswith("remember:"))
    return SimpleNamespace(word=word, post=post, button=button, table_id=table_id)


async def stored(club):
    return await words.rulings(club.database, club.guild.id)


async def test_a_player_has_the_word_remembered_even_from_their_dm(club, voted):
    reply = await clicked(club, club.owl, club.panel(club.owl), voted.button)
    assert "needs no vote" in reply.text
    assert "has added it" in (await answer(club, club.cat, "word", word=voted.word)).text
    club.fox.locale = "ja"
    assert "もう登録" in (await clicked(club, club.fox, voted.post, voted.button)).text


async def test_it_overrides_neither_a_ban_nor_the_limit(club, voted, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(words, "MOST_WORDS", 0)
        assert "list is full" in (await clicked(club, club.owl, voted.post, voted.button)).text
    await words.save(club.database, club.guild.id, [ListedWord(voted.word, voted.word, False)])
    assert "has banned" in (await clicked(club, club.owl, voted.post, voted.button)).text
    assert await stored(club) == {sound_key(voted.word): False}


async def test_spectators_strangers_and_altered_ids_change_nothing(club, voted):
    assert "Only this table" in (await clicked(club, club.people[4], voted.post, voted.button)).text
    guild, stranger = elsewhere(club)
    theirs = await answer(club, stranger, "word", guild.channel, word="ねこ")
    assert "not valid" in (await clicked(club, stranger, theirs, voted.button)).text
    for rest in ("", "x:1", *(f"{voted.table_id}:{seq}" for seq in (1, -1, "", "x", 10**30))):
        assert "not valid" in (await clicked(club, club.owl, voted.post, f"remember:{rest}")).text
    assert await stored(club) == {}
