"""`chabudai run` as its own process, against the stand-in over loopback."""

import asyncio
import json

import pytest

from bot.playground import StandIn
from bot.wire.stillness import SEEING_SECONDS
from tests.bot.playground.processes import PATIENCE_SECONDS, chabudai
from tests.bot.playground.tanen import THE_END, next_word, turn_in

WAIT = 60


@pytest.fixture
async def discord(tmp_path):
    async with StandIn(answer_seconds=WAIT) as standin:
        (tmp_path / "config.toml").write_text(
            f'[discord]\napi_url = "{standin.api_url}"\ngateway_url = "{standin.gateway_url}"\n'
        )
        yield standin


async def test_three_people_play_a_match_and_sigterm_stops_the_bot(discord, tmp_path):
    guild = discord.add_guild()
    people = {name: discord.add_person(name, guild) for name in ("fox", "owl", "cat")}
    host, *guests = people.values()

    async def shown(person, channel, text):
        message = await discord.until(lambda: person.find(channel, text), WAIT)
        await asyncio.sleep(SEEING_SECONDS + 0.1)
        return message

    async with chabudai("run", cwd=tmp_path, DISCORD_TOKEN=discord.token) as bot:
        await discord.wait_for_bot(PATIENCE_SECONDS)
        lobby = await (await host.slash(guild.channel, "tanen")).reply(WAIT)
        await shown(host, guild.channel, "Start")
        for guest in guests:
            await guest.press(lobby, "Join")
        await host.press(lobby, "One game")
        await host.press(lobby, "Start")
        for person in people.values():
            await person.press(await shown(person, person.dm, "High:"), "High:")

        said, last_turn = [], None

        def next_turn():
            text = "\n".join(message.text for message in guild.channel.messages)
            return THE_END if THE_END in text else turn_in(text) != last_turn and turn_in(text)

        while (last_turn := await discord.until(next_turn, WAIT)) != THE_END:
            name, kana = last_turn
            person = people[name]
            if word := next_word(kana, said):
                said.append(word)
                person.type(person.dm, word)
            else:
                await person.press(await shown(person, person.dm, "Pass"), "Pass")

        assert said
        assert [word for word in said if not host.find(guild.channel, word)] == []
        async with chabudai("status", "--json", cwd=tmp_path) as status:
            assert json.loads(await status.first_line())["matches"] == 1
        status, log = await bot.stop()
        output = (await bot.process.stdout.read()).decode()

    assert status == 0
    assert f"client_id={discord.bot.id}" in output
    assert "Traceback" not in log
    assert discord.token not in output + log
    assert (list(discord.traffic.refusals), discord.traffic.unanswered) == ([], 0)


@pytest.mark.parametrize(
    ("token", "cause"), [("", "no token is configured"), ("sesame", "refused the token")]
)
async def test_a_missing_or_wrong_token_gets_a_plain_message(discord, tmp_path, token, cause):
    async with chabudai("run", cwd=tmp_path, DISCORD_TOKEN=token) as bot:
        status, log = await bot.finish()
    assert status == 2
    assert cause in log and "developer portal" in log
    assert "Traceback" not in log and "sesame" not in log
