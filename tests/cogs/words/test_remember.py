from types import SimpleNamespace

import pytest

from bot.screens.remembering import unlisted_words
from bot.store import words
from engine.kana import sound_key
from engine.mahjong.cards import is_listed, with_words
from engine.words.wordlist import ListedWord
from tests.cogs.mahjong.support import THEMED, Seated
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
    voter = next(person for person in people if person is not speaker)
    await club.press(voter, club.panel(voter), "Allow")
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
    for rest in (
        "",
        "x:1",
        *(f"{voted.table_id}:{seq}" for seq in (1, -1, "", "x", 10**30, "w1", "w-1")),
    ):
        assert "not valid" in (await clicked(club, club.owl, voted.post, f"remember:{rest}")).text
    assert await stored(club) == {}


async def test_a_button_of_an_earlier_release_gets_the_list_of_words(club, voted):
    seq = (await club.match(voted.table_id)).table.seq
    menu = await clicked(club, club.owl, voted.post, f"remember:{voted.table_id}:{seq}")
    await club.select(club.owl, menu, "0")
    assert await stored(club) == {sound_key(voted.word): True}


async def test_every_word_voted_in_is_offered_in_the_dm_during_play(club, voted):
    people = [club.owl, club.cat, club.elk]
    state = (await club.match(voted.table_id)).state
    second, voter = state.kana + "ぺぬもぎょ", people[state.turn - 1]
    await say(club, people[state.turn], second)
    await club.press(voter, club.panel(voter), "Allow")
    waiting = people[state.turn]
    menu = (await club.press(waiting, club.panel(waiting), "Remember words (2)")).message
    assert [option["label"] for option in menu.controls[0]["options"]] == [second, voted.word]
    await club.select(waiting, menu, "0", "1")
    assert await stored(club) == {sound_key(voted.word): True, sound_key(second): True}


async def test_the_button_goes_from_every_screen_once_its_word_is_remembered(club, voted):
    await club.press(club.owl, voted.post, voted.button)
    screens = [*club.channel.messages, *(club.panel(p) for p in (club.owl, club.cat, club.elk))]
    assert "remember:" not in str([screen.components for screen in screens])


async def test_a_word_is_remembered_for_the_theme_that_it_was_voted_into(club):
    async def shijimi_is_listed():
        table_id = await club.table("mahjong", [club.elk])
        remembered = (await club.match(table_id)).state.theme_words
        await club.confirm(club.elk, "leave")
        return [is_listed("しじみ", [card]) for card in with_words(cards, remembered)]

    table = await Seated.at(club, {0: THEMED}, humans=2)
    cards = (await table.state()).deal.themes
    await table.type(0, f"ツモ {THEMED}")
    await table.pick(0, "themed", 1)
    await table.tap(0, "declare")
    await table.tap(1, "accept")
    menu = (await club.press(club.owl, table.panel(1), "Remember しじみ")).message
    await club.select(club.owl, menu, "しじみ, for the theme 賢い")
    assert not unlisted_words(await table.match())
    assert await shijimi_is_listed() == [False, True]

    page = (await club.slash(club.fox, "settings")).message
    for label in ("Mahjong themes", "Theme words"):
        await club.press(club.fox, page, label)
    await club.select(club.fox, page, "しじみ")
    assert await shijimi_is_listed() == [False, False]
