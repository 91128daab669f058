import aiohttp
import pytest

from tests.bot.playground.support import refused


@pytest.fixture
async def post(standin):
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {standin.token}"}) as session:

        async def request(method, path):
            body = {"content": "hello"}
            async with session.request(method, standin.api_url + path, json=body) as response:
                await response.read()
                return response

        yield request


async def token_of(bot, fox, guild):
    interaction, task = await bot.receive(fox.slash(guild.channel, "go"))
    await interaction.response.send_message("first")
    return f"/webhooks/1/{(await task).token}"


async def test_a_token_and_all_the_tokens_of_a_channel_have_limits(standin, bot, fox, guild, post):
    paths = [await token_of(bot, fox, guild) for _ in range(31)]
    standin.faults.enforce_limits = True
    edits = [await post("PATCH", f"{paths[-1]}/messages/@original") for _ in range(12)]
    assert edits[0].ok and 429 in {edit.status for edit in edits}
    assert [(await post("POST", path)).status for path in paths[:-1]] == [200] * 30
    assert (await post("POST", paths[1])).status == 429


async def test_edits_of_an_old_message_meet_30046_as_a_429(standin, channel, post):
    message = await channel.send("old")
    standin.age_messages(3601)
    edits = [await post("PATCH", f"/channels/{channel.id}/messages/{message.id}") for _ in range(4)]
    assert [edit.status for edit in edits] == [200, 200, 200, 429]
    assert (await edits[-1].json())["code"] == 30046


async def test_a_ban_has_no_retry_time(standin, channel):
    standin.faults.is_banned = True
    with refused(0):
        await channel.send("hello")
    assert standin.traffic.statuses[429] == 1
