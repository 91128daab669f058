import asyncio

import pytest

from tests.bot.playground.support import running


async def next_heard(bot):
    return (await asyncio.wait_for(bot.heard.get(), 10)).content


@pytest.mark.parametrize(("intent", "heard"), [(False, ""), (True, "ねこ")])
async def test_channel_text_needs_the_intent_and_dm_text_does_not(
    standin, guild, fox, intent, heard
):
    async with running(standin, message_content=intent) as bot:
        fox.type(guild.channel, "ねこ")
        fox.type(fox.dm, "いぬ")
        assert [await next_heard(bot), await next_heard(bot)] == [heard, "いぬ"]


async def test_servers_go_by_shard_and_dms_to_shard_zero(standin, guild, fox):
    second = standin.add_guild()
    fox.join(second)
    async with (
        running(standin, shard_count=2, shard_ids=[0], message_content=True) as zero,
        running(standin, shard_count=2, shard_ids=[1], message_content=True) as one,
    ):
        assert [[g.id for g in bot.guilds] for bot in (zero, one)] == [[guild.id], [second.id]]
        fox.type(fox.dm, "dm")
        fox.type(second.channel, "second")
        fox.type(guild.channel, "first")
        assert [await next_heard(bot) for bot in (zero, zero, one)] == ["dm", "first", "second"]


async def test_events_survive_dropped_connections_once_and_in_order(standin, bot, fox):
    standin.faults.gateway_drop = 0.3
    for start in range(0, 20, 4):
        words = [str(number) for number in range(start, start + 4)]
        for word in words:
            fox.type(fox.dm, word)
        assert [await next_heard(bot) for _ in words] == words
    assert standin.traffic.resumes >= 2
    assert standin.traffic.identifies == 1


async def test_a_lost_session_is_identified_again(standin, bot, fox):
    standin.gateway.drop(resumable=False)
    fox.type(fox.dm, "lost")
    await standin.wait_for_bot()
    fox.type(fox.dm, "heard")
    assert await next_heard(bot) == "heard"
    assert standin.traffic.identifies == 2
