"""Starting while Discord is down, and what `health` and `status` say meanwhile."""

import asyncio
import signal
import ssl
import sys
import time
from contextlib import nullcontext
from types import SimpleNamespace

import aiohttp
import pytest

import start
from bot.config.file import load_config
from bot.hosting import health, login
from bot.playground import routes
from bot.terminal.errors import ExplainedError
from tests.bot.hosting.support import HERE
from tests.bot.playground.processes import PATIENCE_SECONDS, chabudai
from tests.harness.postgres import eventually


async def prove_login():
    async with login.visiting(load_config(None).discord) as client:
        await login.spare_the_last_logins(client)


@pytest.fixture
def comes_to(command):
    async def wait(state):
        async def is_so():
            result = await command("health", "--json")
            assert result.status == (0 if result.lines[0]["bot"] == "connected" else 1)
            return result.lines[0]["bot"] == state

        await eventually(is_so)

    return wait


async def test_a_bot_waits_for_discord_and_health_follows_it(discord, command, comes_to, tmp_path):
    discord.deny(discord.add_guild("club").channel, "attach_files")
    await comes_to("stopped")
    discord.faults.is_down = True
    async with chabudai("run", cwd=tmp_path, **HERE) as bot:
        await discord.until(lambda: discord.traffic.statuses[503], PATIENCE_SECONDS)
        await comes_to("connecting")
        discord.faults.is_down = False
        await comes_to("connected")
        assert "is running, and connected" in (await command("status")).out
        assert (await command("status", "--json")).lines[0]["bot"] == "connected"
        await eventually(lambda: list(tmp_path.glob("*.backups/*.db")))

        (tmp_path / "other.toml").write_text('[storage]\nurl = "other.db"')
        assert (await command("health", "--config", "other.toml")).status == 1
        async with chabudai("run", cwd=tmp_path, **HERE) as twin:
            assert (await twin.finish())[0] == 1
        assert (await command("health")).status == 0

        await discord.__aexit__()
        await comes_to("connecting")
        bot.process.kill()
        _, log = await bot.finish()
    assert (await command("health")).status == 1
    assert "not running" in (await command("status")).out
    assert "Trying again in 2 s" in log and "Traceback" not in log
    assert "WARNING" in next(line for line in log.splitlines() if "#general: Attach Files" in line)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
async def test_a_waiting_bot_stops_when_told(discord, tmp_path, number):
    discord.faults.is_down = True
    async with chabudai("run", cwd=tmp_path, **HERE) as bot:
        await discord.until(lambda: discord.traffic.statuses[503], PATIENCE_SECONDS)
        bot.process.send_signal(number)
        status, log = await bot.finish()
    assert (status, "Traceback" in log, "Unclosed" in log) == (0, False, False)


@pytest.mark.parametrize("storage", ["games.db", "postgresql://127.0.0.1/games"])
def test_a_bot_that_hangs_is_not_healthy(tmp_path, monkeypatch, storage):
    monkeypatch.setenv("CHABUDAI_CACHE", str(tmp_path / "cache"))
    (tmp_path / "config.toml").write_text(f'[storage]\nurl = "{storage}"')
    config = load_config(tmp_path / "config.toml")
    file = health.HealthFile(config)
    file.is_connected = lambda: True
    file.update()
    assert health.state_of(config) == "connected"
    later = time.time() + health.STALE_SECONDS + 1
    monkeypatch.setattr(health, "time", SimpleNamespace(time=lambda: later))
    assert health.state_of(config) == "stuck"
    file.close()
    assert health.state_of(config) == "stopped"


async def test_the_waits_double_up_to_five_minutes(monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    async def attempt():
        if len(waits) < 10:
            raise login.OutageError("down")
        return "up"

    monkeypatch.setattr(login, "asyncio", SimpleNamespace(sleep=sleep))
    assert await login.outlasting_outages(attempt) == "up"
    assert waits == [2, 4, 8, 16, 32, 64, 128, 256, 300, 300]


async def test_the_last_logins_of_the_day_are_not_spent(discord, command):
    discord.traffic.identifies = 995
    with pytest.raises(login.OutageError, match="only 5"):
        await prove_login()


@pytest.mark.parametrize("path", ["/api/v9", "/page"])
async def test_a_wrong_api_url_is_not_waited_out(discord, command, tmp_path, monkeypatch, path):
    file = tmp_path / "config.toml"
    if path == "/page":
        monkeypatch.setattr(routes.payloads, "user", lambda who: "a web page")
    else:
        file.write_text(file.read_text().replace("/api/v10", path))
    with pytest.raises(ExplainedError, match="api_url") as caught:
        await prove_login()
    assert not isinstance(caught.value, login.OutageError)


@pytest.mark.parametrize(
    ("platform", "advice"), [("darwin", "Install Certificates.command"), ("linux", "ca-certif")]
)
def test_a_certificate_error_is_not_blamed_on_the_network(monkeypatch, platform, advice):
    cause = ssl.SSLCertVerificationError(1, "certificate verify failed")
    cause.verify_message = "unable to get local issuer certificate"
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr(
        ssl, "create_default_context", lambda: ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    )
    with pytest.raises(ExplainedError, match=f"local issuer.*{advice}") as caught:  # noqa: SIM117
        with login.explaining_failure():
            raise aiohttp.ClientConnectorCertificateError(None, cause)
    assert "network" not in str(caught.value) and not isinstance(caught.value, login.OutageError)


async def test_ctrl_c_through_start_py_on_windows_lets_the_bot_stop_itself():
    """Windows sends Ctrl-C to every process of the console, as a process group does here."""
    slow_to_stop = (
        "import os, signal, sys, time\n"
        "signal.signal(signal.SIGINT, lambda *_: (time.sleep(0.6), sys.exit(7)))\n"
        "os.killpg(0, signal.SIGINT); time.sleep(60)"
    )
    launch = "import start, sys; start.IS_WINDOWS = True; start.hand_over(sys.argv[1:])"
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", launch, sys.executable, "-c", slow_to_stop),
        cwd=HERE["PYTHONPATH"],
        stderr=asyncio.subprocess.PIPE,
        start_new_session=True,
    )
    _, errors = await process.communicate()
    assert (process.returncode, errors) == (7, b"")


async def test_an_unattended_bot_tries_a_wrong_token_once_and_takes_up_the_right_one(
    discord, configure, comes_to, tmp_path
):
    configure(discord, token="sesame")
    log = tmp_path / "bot.log"
    async with chabudai("run", "--unattended", "--log", log.name, cwd=tmp_path, **HERE) as bot:
        await eventually(lambda: log.exists() and "until config.toml changes" in log.read_text())
        await comes_to("stopped")
        configure(discord)
        await comes_to("connected")
        assert (await bot.stop())[0] == 0
    assert discord.traffic.statuses[401] == log.read_text().count("refused") == 1


async def test_why_a_bot_stopped_is_in_its_log(discord, tmp_path):
    (tmp_path / "chabudai.db").write_text("not a database" * 100)
    async with chabudai("run", "--unattended", "--log", "bot.log", cwd=tmp_path, **HERE) as bot:
        assert (await bot.finish())[0] == 1
    log = (tmp_path / "bot.log").read_text()
    assert "chabudai.db" in log and "Traceback" not in log


@pytest.mark.parametrize(
    ("system", "bits", "libc", "named"),
    [
        ("win-arm64", 64, "", "Windows on Arm"),
        ("linux-x86_64", 64, "musl", "Alpine"),
        ("linux-aarch64", 64, "", "Alpine"),
        ("linux-armv7l", 32, "glibc", "32-bit"),
        ("win32", 32, "", "32-bit"),
        ("win-amd64", 64, "", None),
        ("macosx-11.0-arm64", 64, "", None),
        ("linux-aarch64", 64, "glibc", None),
    ],
)
def test_start_py_names_a_system_with_no_wheel(tmp_path, monkeypatch, system, bits, libc, named):
    steps = []
    monkeypatch.setattr(start, "VENV", tmp_path)
    monkeypatch.setattr(start, "_step", lambda *step: steps.append(step))
    monkeypatch.setattr(start, "sysconfig", SimpleNamespace(get_platform=lambda: system))
    monkeypatch.setattr(start, "platform", SimpleNamespace(libc_ver=lambda: (libc, "")))
    monkeypatch.setattr(sys, "maxsize", 2 ** (bits - 1) - 1)
    with pytest.raises(SystemExit, match=f"SudachiPy.*{named}") if named else nullcontext():
        start.install(".")
    assert bool(steps) != bool(named)
