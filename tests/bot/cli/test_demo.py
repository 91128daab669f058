"""`chabudai demo` as its own process, played in a real browser."""

import asyncio
import socket

import pytest
from playwright.async_api import expect

from bot.cli import main
from bot.wire.stillness import SEEING_SECONDS
from tests.bot.playground.browser import find_chromium, open_page
from tests.bot.playground.processes import demo_url
from tests.bot.playground.tanen import THE_END, next_word, turn_in
from tests.harness.phone import club_on_a_phone

NAMES = ("Fox", "Rabbit", "Bear")


async def next_turn(demo, last_turn):
    posts = demo.channel.locator(".message:not(.ephemeral)")
    async with asyncio.timeout(60):
        while THE_END not in (text := "\n".join(await posts.all_inner_texts())):
            if (turn := turn_in(text)) not in (None, last_turn):
                return turn
            await asyncio.sleep(0.1)
    return None


async def look_and_press(demo, pane, label):
    """The bot ignores a tap on a button that has only just appeared."""
    await demo.show(pane)
    await expect(pane.locator(".row button:enabled", has_text=label).last).to_be_visible()
    await asyncio.sleep(SEEING_SECONDS + 0.1)
    await demo.press(pane, label)


async def speak(demo, word, way):
    """Each of the four ways to give a word, in turn."""
    if way == 0:
        await look_and_press(demo, demo.dm, "Say a word")
        await demo.submit(word)
    else:
        pane, prefix = ((demo.dm, ""), (demo.channel, "/say "), (demo.channel, ""))[way - 1]
        await demo.type(pane, prefix + word)


async def test_a_game_of_mad_tanen_is_played_on_the_page(tmp_path):
    find_chromium()
    # The demo must leave a real bot's settings and data alone.
    (tmp_path / "config.toml").write_text("not even TOML")
    async with demo_url(cwd=tmp_path, TMPDIR=str(tmp_path)) as url, open_page(url) as demo:
        await demo.channel.locator(".games [data-command=tanen]").click()
        for number in (1, 2):
            await demo.play_as(number)
            await look_and_press(demo, demo.channel, "Join")
            await expect(demo.channel.locator(".embed").first).to_contain_text(NAMES[number])
        await demo.play_as(0)
        await look_and_press(demo, demo.channel, "One game")
        await expect(demo.channel.locator(".embed").first).to_contain_text("One game")
        pace = demo.channel.locator('.select[data-id*=":pace:"]')
        await pace.click()
        await demo.pick("relaxed")
        await expect(pace).to_contain_text("relaxed")
        await look_and_press(demo, demo.channel, "Start")
        for number in range(3):
            await demo.play_as(number)
            await expect(demo.dm).to_contain_text("Your hand (")
            await look_and_press(demo, demo.dm, "High:")
        await expect(demo.channel).not_to_contain_text("Your hand (")

        said, turn = [], None
        while turn := await next_turn(demo, turn):
            await demo.play_as(NAMES.index(turn[0]))
            if word := next_word(turn[1], said):
                await speak(demo, word, len(said) % 4)
                said.append(word)
                await expect(demo.channel).to_contain_text(f"{turn[0]}: {word}")
            else:
                await look_and_press(demo, demo.dm, "Pass")

        assert said
        await expect(demo.dm).to_contain_text(THE_END)
        await expect(demo.channel.get_by_role("button", name="Rematch").first).to_be_visible()
    assert [path.name for path in tmp_path.iterdir()] == ["config.toml"]


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["demo", "--port", str(port), "--no-browser"]) == 1
    assert f"port {port} is already in use" in capsys.readouterr().err


@pytest.mark.parametrize("port", ["65536", "-1", "http"])
def test_an_impossible_port_is_bad_input(capsys, port):
    with pytest.raises(SystemExit, match="2"):
        main(["demo", f"--port={port}"])
    assert "not a port number" in capsys.readouterr().err


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_the_first_page_fits_a_phone_and_points_to_the_lessons(tmp_path, language):
    async with club_on_a_phone(tmp_path, language) as (_, phone):
        await phone.page.set_viewport_size({"width": 390, "height": 760})
        for part in ("h2", "[data-command=rules]", "[data-command=help]"):
            await expect(phone.page.locator(f"#channel .intro {part}")).to_be_in_viewport(ratio=1)
