"""The listener, its settings, and the doctor's and the setup's part in it."""

import asyncio
import re
import socket
from contextlib import suppress

import aiohttp
import pytest
from aiohttp import web

from bot.config.file import load_config
from bot.playground import StandIn
from bot.terminal.errors import BadInputError, ExplainedError
from bot.ui.text import LANGUAGES
from bot.web.frames import welcome
from bot.web.site import FOLDER
from cogs.mahjong.touch import TOUCH
from engine.mahjong.tiles import KINDS
from tests.harness.tabs import TouchClub, free_port, web_settings


def loaded(tmp_path, **settings):
    lines = "".join(f'{key} = "{value}"\n' for key, value in settings.items())
    (file := tmp_path / "config.toml").write_text(f"[web]\n{lines}", encoding="utf-8")
    return load_config(file).web


@pytest.mark.parametrize(
    ("written", "settled"),
    [
        (" HTTPS://Games.Example:443/ ", "https://games.example"),
        ("ｈｔｔｐｓ：／／games.example/卓/", "https://games.example/%E5%8D%93"),
        ("http://localhost:8643", "http://localhost:8643"),
        ("http://[::1]:8643/", "http://[::1]:8643"),
    ],
)
def test_an_address_is_read_as_a_browser_would_write_it(tmp_path, written, settled):
    web = loaded(tmp_path, public_url=written)
    assert (web.public_url, web.listen) == (settled, "127.0.0.1:8643")


@pytest.mark.parametrize(
    ("key", "written", "cause"),
    [
        ("public_url", "http://games.example", "must start with https"),
        ("public_url", "http://192.168.1.5:8643", "must start with https"),
        ("public_url", "games.example", "such as https"),
        ("public_url", "https://me:secret@games.example", "such as https"),
        ("public_url", "https://games.example/#top", "such as https"),
        ("public_url", "https://games.example:port", "such as https"),
        ("listen", "8643", "a host and a port"),
        ("listen", "127.0.0.1:99999", "a host and a port"),
        ("listen", "http://127.0.0.1:8643", "a host and a port"),
    ],
)
def test_a_bad_address_is_refused_with_its_cause(tmp_path, key, written, cause):
    with pytest.raises(BadInputError, match=cause) as refused:
        loaded(tmp_path, **{key: written})
    assert "secret" not in str(refused.value)


async def test_a_port_that_is_taken_stops_the_start_and_says_so(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        listen = f"127.0.0.1:{taken.getsockname()[1]}"
        with pytest.raises(ExplainedError, match=f"cannot listen on {listen}"):
            await TouchClub(tmp_path, web={"listen": listen}).__aenter__()


async def test_only_the_page_is_served_and_under_a_strict_policy(club):
    async with aiohttp.ClientSession(club.config.web.public_url) as browser:
        for path, status in {
            "/": 200,
            "/cogs/tanen/page/table.js": 200,
            "/bot/web/page/": 403,
            "/cogs/tanen/touch.py": 404,
            "/bot/web/page/..%2Fpasses.py": 404,
        }.items():
            async with browser.get(path) as reply:
                policy = reply.headers["Content-Security-Policy"]
                assert reply.status == status
                assert policy.startswith("default-src 'none'; script-src 'self';")
                assert "unsafe" not in policy and "frame-ancestors 'none'" in policy


async def test_a_first_visit_is_small_and_has_every_text_that_it_asks_for(club):
    for presenter in club.bot.services.presenters.values():
        files = [*FOLDER.iterdir(), *presenter.touch.folder.iterdir()]
        scripts = "".join(
            file.read_text(encoding="utf-8") for file in files if file.suffix == ".js"
        )
        keys = set(
            re.findall(r'"((?:touch|button|vote|game)\.\w+)"', re.sub(r'\bh\(\s*"', "", scripts))
        )
        for language in LANGUAGES:
            texts = welcome(presenter, presenter.touch, language).texts
            assert len(keys) > 30 and not keys - texts.keys()
            assert sum(file.stat().st_size for file in files) + len(str(texts).encode()) < 300_000


def test_every_kind_of_tile_can_be_wanted():
    assert sorted("".join(TOUCH.constants["chart"]).replace(" ", "")) == sorted(KINDS)


async def is_closed(reader):
    with suppress(ConnectionResetError):
        return await reader.read() == b""
    return True


async def test_connections_are_bounded_and_a_stranger_is_dropped(tmp_path, monkeypatch):
    async with TouchClub(tmp_path, web={"max_connections": 3}) as club:
        monkeypatch.setattr("bot.web.listener.STRANGER_SECONDS", 2)
        tab = await club.open(club.fox, await club.table("majoris", [club.fox]))
        host, port = club.config.web.listen.split(":")
        connections = [await asyncio.open_connection(host, port) for _ in range(3)]
        assert await is_closed(connections[2][0]) and not connections[0][0].at_eof()
        assert all([await is_closed(reader) for reader, _ in connections[:2]])
        assert "code" not in await tab.ask(None)
        for _, writer in connections:
            writer.close()


async def web_check(command, configure, discord, settings):
    configure(
        discord, "[web]\n" + "".join(f'{key} = "{value}"\n' for key, value in settings.items())
    )
    check = (await command("doctor", "--json")).check("web")
    return check["ok"], check["detail"]


async def test_the_doctor_reaches_the_running_bot_and_tells_it_from_another(
    tmp_path, command, configure
):
    (folder := tmp_path / "bot").mkdir()
    async with TouchClub(folder, discord={"token": "ours"}) as club:
        settings = {"public_url": club.config.web.public_url, "listen": club.config.web.listen}
        for token, detail in (("ours", "so does its socket"), ("theirs", "is not this bot")):
            ok, said = await web_check(
                command, lambda d, more, t=token: configure(d, more, t), club.discord, settings
            )
            assert ok == (token == "ours") and detail in said


async def test_the_doctor_checks_the_way_in_while_the_bot_is_stopped(command, configure):
    elsewhere = web.AppRunner(web.Application())
    await elsewhere.setup()
    await web.TCPSite(elsewhere, "127.0.0.1", port := free_port()).start()
    async with StandIn() as discord:
        for settings, ok, detail in (
            ({}, True, "off."),
            (web_settings(), True, "reaches this bot"),
            (web_settings(public_url=f"http://127.0.0.1:{free_port()}"), False, "cannot reach"),
            (web_settings(public_url=f"http://127.0.0.1:{port}"), False, "HTTP 404 instead"),
        ):
            passed, said = await web_check(command, configure, discord, settings)
            assert passed == ok and detail in said
    await elsewhere.cleanup()
