"""An installed copy, far from the checkout. CHABUDAI_INSTALLED names its `chabudai` program."""

import asyncio
import os
import random
import re

import pytest
from playwright.async_api import expect

from bot.playground import StandIn
from bot.wire.stillness import SEEING_SECONDS
from engine.catalog import NAMES
from tests.bot.playground.browser import open_page
from tests.bot.playground.processes import PATIENCE_SECONDS, chabudai, demo_url
from tests.harness.club import control
from tests.harness.monkey import game_controls, random_press

WAIT = 120
LOOK = SEEING_SECONDS + 0.2
"""The bot ignores a tap on a button that has only just appeared."""
CPU_MOVE = {
    "tanen": re.compile(r"[💬💥] \w+🤖"),
    "mahjong": re.compile("🤖 ▸"),
    "majoris": re.compile("Kyusu🤖: "),
}


@pytest.fixture
def installed(tmp_path):
    program = os.environ.get("CHABUDAI_INSTALLED")
    if not program:
        stop = pytest.fail if os.environ.get("CHABUDAI_REQUIRE_ALL") == "1" else pytest.skip
        stop("no installed wheel to try (.ci/run builds one)")
    return {"program": (program,), "cwd": tmp_path}


async def test_the_demo_opens_a_table(installed):
    async with demo_url(**installed) as url, open_page(url) as demo:
        await demo.type(demo.channel, "/majoris")
        await expect(demo.channel.get_by_role("button", name="Start")).to_be_visible()
        await asyncio.sleep(LOOK)
        await demo.press(demo.channel, "Start")
        await expect(demo.dm.get_by_alt_text("Majoris board")).to_be_visible()


@pytest.mark.parametrize("game", NAMES)
async def test_a_person_and_cpus_take_turns(installed, tmp_path, game):
    rng = random.Random(0)
    async with StandIn(answer_seconds=WAIT) as discord:
        (tmp_path / "config.toml").write_text(
            f'[discord]\napi_url = "{discord.api_url}"\ngateway_url = "{discord.gateway_url}"\n'
            "[play]\ncpu_pace = 0\n[limits]\nclicks_per_second = 1000\n"
        )
        guild = discord.add_guild()
        fox = discord.add_person("fox", guild)

        def panel():
            return next((m for m in reversed(fox.sees(fox.dm)) if game_controls(m)), None)

        async with chabudai("run", DISCORD_TOKEN=discord.token, **installed) as bot:
            await discord.wait_for_bot(PATIENCE_SECONDS)
            await fox.slash(guild.channel, game)
            lobby = await discord.until(lambda: fox.find(guild.channel, "Start"), WAIT)
            await asyncio.sleep(LOOK)
            await (await fox.press(lobby, control(lobby, "add_cpu"))).reply(WAIT)
            await asyncio.sleep(LOOK)
            await fox.press(lobby, control(lobby, "start"))
            shown = await discord.until(panel, WAIT)
            assert game == "tanen" or shown.attachments
            async with asyncio.timeout(WAIT):
                while not any(CPU_MOVE[game].search(m.text) for m in fox.sees(fox.dm)):
                    if game_controls(shown):
                        await fox.click(shown, *random_press(shown, rng))
                    await asyncio.sleep(LOOK)
                    # After a result, the panel is a new message.
                    shown = panel() or shown
            status, log = await bot.stop()
    assert (status, "Traceback" in log) == (0, False)
