"""Fixtures that run the hosting commands in the test's own process and folder."""

import asyncio
import json
from typing import NamedTuple

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def check(self, name):
        (found,) = (line for line in self.lines if line["check"] == name)
        return found

    @property
    def failures(self):
        return [line["check"] for line in self.lines if not line["ok"]]


@pytest.fixture
def command(tmp_path, capsys, monkeypatch):
    """Runs a command in this process, in the test's folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setattr("bot.hosting.discord_checks.REQUESTS_A_SECOND", 1000)
    for module in ("doctor", "setup"):
        monkeypatch.setattr(f"bot.cli.{module}.start_logging", lambda level: None)
    # Logging in changes these for the whole process.
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)

    async def run(*arguments):
        return Result(await asyncio.to_thread(main, list(arguments)), *capsys.readouterr())

    return run


@pytest.fixture
def configure(tmp_path):
    def write(discord, more="", token=None):
        file = tmp_path / "config.toml"
        file.write_text(
            f'[discord]\ntoken = "{discord.token if token is None else token}"\n'
            f'api_url = "{discord.api_url}"\ngateway_url = "{discord.gateway_url}"\n{more}',
            encoding="utf-8",
        )
        file.chmod(0o600)
        return file

    return write
