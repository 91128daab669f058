import io
import os
import stat
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from msgspec.structs import replace

from bot.config.file import load_config
from bot.config.text import save_setting
from tests.harness.postgres import eventually

ROOT = Path(__file__).parents[3]
# As a login shell does, so that the terminal is the one that getpass opens.
# Tests that were started in the background inherit an ignored Ctrl-C.
LOG_IN = """
import os, signal, sys
os.login_tty(0)
signal.signal(signal.SIGINT, signal.default_int_handler)
from bot.cli import main
sys.exit(main(["setup"]))
"""


class Terminal:
    def __init__(self, master, process):
        self.master, self.process, self._shown, self._answers = master, process, b"", Counter()

    @property
    def shown(self):
        with suppress(OSError):
            while more := os.read(self.master, 4096):
                self._shown += more
        return self._shown.decode(errors="replace")

    async def answer(self, prompt, keys):
        self._answers[prompt] += 1
        await eventually(lambda: self.shown.count(prompt) == self._answers[prompt])
        os.write(self.master, keys.encode())

    async def status(self):
        await eventually(lambda: self.shown and self.process.poll() is not None)
        return self.process.returncode


@contextmanager
def setup_at_a_terminal(folder, **environment):
    master, slave = pytest.importorskip("pty").openpty()
    os.set_blocking(master, False)
    inherited = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    process = subprocess.Popen(
        [sys.executable, "-c", LOG_IN],
        cwd=folder,
        env=inherited | {"PYTHONPATH": str(ROOT)} | environment,
        stdin=slave,
        stdout=slave,
        stderr=slave,
    )
    try:
        yield Terminal(master, process)
    finally:
        process.kill()
        process.wait()
        os.close(master)
        os.close(slave)


async def test_a_wrong_token_is_asked_for_again_and_none_is_shown(discord, configure, tmp_path):
    file = configure(discord, "# mine\n[limits]\nlobby_minutes = 5  # short\n", token="")
    file.chmod(0o644)
    before = file.read_text()
    with setup_at_a_terminal(tmp_path) as terminal:
        await terminal.answer("Paste the token", "sesame\n")
        await terminal.answer("Paste the token", f"\x1b[D Bot {discord.token} \n")
        await terminal.answer("Type the address", "\n")
        assert await terminal.status() == 0
        shown = terminal.shown
    assert "developer portal" in shown and "refused the token" in shown
    assert f"client_id={discord.bot.id}" in shown
    assert "sesame" not in shown and discord.token not in shown
    assert file.read_text() == before.replace('token = ""', f'token = "{discord.token}"')
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert list(tmp_path.iterdir()) == [file]


async def test_the_last_step_turns_the_touch_table_on(discord, configure, tmp_path):
    file = configure(discord)
    with setup_at_a_terminal(tmp_path) as terminal:
        await terminal.answer("Paste the token", "\n")
        await terminal.answer("Type the address", "http://games.example\n")
        await terminal.answer("Type the address", " https://Games.example/\n")
        assert await terminal.status() == 0
        assert "must start with https" in terminal.shown
    assert load_config(file).web.public_url == "https://games.example"


@pytest.mark.parametrize(("key", "status"), [("\x03", 130), ("\x04", 2)])
async def test_giving_up_in_japanese_changes_nothing(discord, tmp_path, key, status):
    before = (tmp_path / "config.toml").read_bytes()
    with setup_at_a_terminal(tmp_path, LANG="ja_JP.UTF-8") as terminal:
        await terminal.answer("トークンを貼って", key)
        assert await terminal.status() == status
        assert "Traceback" not in terminal.shown
    assert (tmp_path / "config.toml").read_bytes() == before


@pytest.fixture
def piped(command, monkeypatch):
    async def run(text, *arguments):
        monkeypatch.setattr(sys, "stdin", io.StringIO(text))
        return await command("setup", *arguments)

    return run


async def test_only_discord_judges_a_token(discord, configure, piped):
    discord.token = "x"
    configure(discord, token="old")
    (line,) = (await piped("x\n", "--json")).lines
    assert f"client_id={discord.bot.id}" in line["invite"]
    assert load_config(None).discord.token == "x"


async def test_enter_keeps_the_token_in_force(discord, configure, piped, monkeypatch):
    assert (await piped("\n")).status == 0
    assert load_config(None).discord.token == discord.token
    file = configure(discord, token="")
    monkeypatch.setenv("DISCORD_TOKEN", discord.token)
    assert (await piped("\n")).status == 0
    assert discord.token not in file.read_text()


async def test_the_typed_token_is_checked_and_not_the_environments(discord, piped, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "another")
    result = await piped(discord.token)
    assert (result.status, "DISCORD_TOKEN" in result.err) == (0, True)


@pytest.mark.parametrize(
    ("text", "is_down", "status", "why"),
    [("sesame", False, 2, "refused"), ("", False, 2, "no token"), ("sesame", True, 1, "reach")],
)
async def test_a_failure_changes_nothing(discord, configure, piped, text, is_down, status, why):
    before = (file := configure(discord, token="")).read_bytes()
    discord.faults.is_down = is_down
    result = await piped(text)
    assert (result.status, why in result.err, "sesame" in result.err) == (status, True, False)
    assert file.read_bytes() == before


async def test_a_file_that_cannot_be_used_is_named_before_any_question(piped, tmp_path):
    (tmp_path / "bad.toml").write_text("[discord]\ntokne = 1")
    for name, why in (("bad.toml", "tokne"), ("nowhere/new.toml", "does not exist")):
        result = await piped("x", "--config", name)
        assert (result.status, why in result.err, "portal" in result.err) == (2, True, False)


@pytest.mark.parametrize(
    "content",
    [
        None,
        "",
        "[play]\nthreads = false # 注",
        "discord.shard_count = 2 # 注\n[play]\nthreads = false",
        "discord = { shard_count = 2 } # 注",
        '＃ 注\r\n［Discord］\r\nTOKEN　＝　「old」\r\n[storage]\r\nurl = "C:\\temp.db"'.encode(
            "cp932"
        ),
        "# 注\n[discord]\n[limits]\nlobby_minutes = ５".encode("utf-16"),
        (ROOT / "config.example.toml").read_bytes(),
    ],
    ids=lambda content: repr(content)[:20],
)
def test_any_file_that_loads_takes_a_token_and_keeps_the_rest(tmp_path, monkeypatch, content):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    file = tmp_path / "config.toml"
    if content is not None:
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
    before = load_config(file, may_be_new=True)
    save_setting(file, "discord", "token", token := 'a"b#c\\d')
    assert load_config(file) == replace(before, discord=replace(before.discord, token=token))
    assert not content or "#" in file.read_text(encoding="utf-8")


def test_a_linked_file_stays_linked(tmp_path):
    (tmp_path / "link.toml").symlink_to("real.toml")
    save_setting(tmp_path / "link.toml", "discord", "token", "x")
    assert 'token = "x"' in (tmp_path / "real.toml").read_text(encoding="utf-8")


async def test_a_bare_application_gets_an_icon_and_a_description(discord, piped):
    result = await piped("\n")
    assert discord.bot.avatar == discord.application["icon"] is not None
    assert "/help" in discord.application["description"]
    assert "Public Bot" in result.err and "privacy policy" in result.err


@pytest.mark.parametrize("has", ["icon", "avatar"])
async def test_what_the_owner_has_set_stays(discord, piped, has):
    discord.application |= {"description": "mine", "bot_public": False}
    discord.application |= {"privacy_policy_url": "https://games.example/privacy"}
    discord.application["icon"], discord.bot.avatar = ("a", None) if has == "icon" else (None, "a")
    result = await piped("\n")
    assert not any(route.startswith("PATCH") for route in discord.traffic.routes)
    assert "Public Bot" not in result.err and "privacy policy" not in result.err


async def test_a_refused_icon_stops_nothing(discord, configure, piped):
    configure(discord, token="")
    discord.faults.fail_next("PATCH /applications", 403, 20001)
    result = await piped(discord.token)
    assert (result.status, "works without them" in result.err) == (0, True)
    assert load_config(None).discord.token == discord.token
