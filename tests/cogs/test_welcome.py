from datetime import UTC, datetime
from unittest.mock import patch

import pytest

from tests.cogs.records.support import answer
from tests.harness.club import control


async def joined(club, *denied, locale="en-US"):
    """A server with a channel for each of these permissions, in which the bot lacks it."""
    await club.bot.wait_until_ready()
    with patch.object(club.discord, "invite_bot"):
        guild = club.discord.add_guild("new", locale)
    guild.channels.clear()
    for number, permission in enumerate(denied):
        channel = club.discord.add_channel(guild, f"room{number}")
        club.discord.deny(channel, *filter(None, [permission]))
    club.discord.invite_bot(guild)
    await club.settle()
    return guild


async def test_one_silent_welcome_goes_where_the_bot_may_post_and_opens_tables(club):
    guild = await joined(club, "send_messages", "embed_links", "", "", locale="ja")
    club.discord.invite_bot(guild)
    await club.restart()
    assert [len(channel.messages) for channel in guild.channels] == [0, 0, 1, 0]
    assert not club.channel.messages
    (welcome,) = guild.channels[2].messages
    assert welcome.is_silent and not welcome.pinged and "専用チャンネル" in welcome.text
    club.owl.join(guild)
    english = await (await club.press(club.owl, welcome, "English")).reply()
    assert english.ephemeral and "a channel of my own" in english.text
    lobby = await (await club.press(club.owl, welcome, "ひらがな麻雀")).reply()
    assert not lobby.ephemeral and "専用チャンネル" in welcome.text
    await club.press(club.owl, lobby, control(lobby, "start"))
    assert club.panel(club.owl)


async def test_with_nowhere_to_post_nothing_is_tried(club):
    club.discord.reset_traffic()
    await joined(club, "view_channel", "send_messages")
    assert club.discord.traffic.counted == 0


async def test_a_server_joined_while_the_bot_was_not_running_is_welcomed_once(club):
    lately = datetime.fromtimestamp(club.clock.now() - 600, UTC).isoformat()
    with patch("bot.playground.payloads._LONG_AGO", lately):
        for _ in range(2):
            await club.restart()
            await club.bot.wait_until_ready()
            await club.settle()
            club.discord.age_messages(3600)
    assert len(club.channel.messages) == 1


async def test_help_and_a_mention_show_the_same(club):
    page = await answer(club, club.fox, "help")
    assert page.ephemeral
    await club.type(club.owl, f"hello <@{club.fox.id}>", club.channel)
    for _ in range(3):
        await club.type(club.owl, f"<@{club.discord.bot.id}> hi", club.channel)
    (reply,) = (message for message in club.channel.messages if message.author.bot)
    assert (reply.text, reply.components) == (page.text, page.components)
    await club.wait(31)
    await club.type(club.owl, f"<@{club.discord.bot.id}>", club.channel)
    assert club.channel.messages[-1].text == page.text


@pytest.mark.parametrize(
    ("button", "shown"), [("Mad Tanen", "Players 1/6"), ("Rules", "/tanen"), ("Puzzles", "Jan 15")]
)
async def test_its_buttons_work_in_a_dm(club, button, shown):
    page = await answer(club, club.fox, "help", club.fox.dm)
    assert "game-night" not in page.text
    assert shown in (await (await club.press(club.fox, page, button)).reply()).text


@pytest.mark.parametrize(
    ("game", "names"),
    [
        ("tanen", "マッドタネン|マッド・タネン|まっどたねん|ﾏｯﾄﾞ･ﾀﾈﾝ|タネン|MadTanen| ＴＡＮＥＮ "),
        ("mahjong", "麻雀|ひらがな麻雀|ヒラガナ　麻雀|マージャン|まあじゃん|Mah-Jong|/mahjong"),
        ("majoris", "マジョリス|まじょりす|ﾏｼﾞｮﾘｽ|Majoris"),
    ],
)
async def test_a_game_is_known_by_its_names_however_they_are_typed(club, game, names):
    for name in names.split("|"):
        page = await answer(club, club.fox, "rules", game=name)
        assert f"guided:{game}" in str(page.components), name


async def test_word_takes_those_names_too(club):
    reply = await answer(club, club.fox, "word", word="りんご", game="麻雀")
    assert len(reply.embeds) == 1 and "Mahjong" in reply.text
    assert "no words" in (await answer(club, club.fox, "word", word="あ", game="マジョリス")).text
    assert "no game called" in (await answer(club, club.fox, "rules", game="・")).text
