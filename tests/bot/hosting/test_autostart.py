"""The system's own program is played by a script, which starts what the definition names."""

import os
import plistlib
import shlex
import shutil
import subprocess
import sys
import xml.etree.ElementTree as ET

import pytest

from bot.hosting import autostart
from bot.hosting.autostart import service_for
from tests.bot.hosting.support import HERE, running

SYSTEMCTL = """#!{python}
import os, pathlib, shlex, signal, subprocess, sys
*_, verb, _, name = ["", "", *sys.argv[2:]]
unit = pathlib.Path(os.environ["XDG_CONFIG_HOME"], "systemd/user", name + ".service")
pid = pathlib.Path(sys.argv[0] + ".pid")
if verb == "enable":
    line = unit.read_text().split("ExecStart=")[1].splitlines()[0]
    quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    pid.write_text(str(subprocess.Popen(shlex.split(line), **quiet).pid))
elif verb == "disable" and pid.exists():
    os.kill(int(pid.read_text()), signal.SIGTERM)
    pid.unlink()
"""


@pytest.fixture
def systemctl(tmp_path, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("it would install a real service here")
    (folder := tmp_path / "bin").mkdir()
    (program := folder / "systemctl").write_text(SYSTEMCTL.format(python=sys.executable))
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("PYTHONPATH", HERE["PYTHONPATH"])
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("bot.cli.autostart.start_logging", lambda level: None)
    yield program
    subprocess.run([program, "--user", "disable", "--now", "any"], check=True)


def units(folder):
    return list(folder.glob("home/systemd/user/*"))


async def test_it_starts_restarts_and_stops_the_bot(discord, command, systemctl, tmp_path):
    for starts in (1, 2):
        result = await command("autostart")
        assert (result.status, discord.traffic.identifies) == (0, starts), result.err
        assert (await command("health")).status == 0 and len(units(tmp_path)) == 1
    assert "autostart --remove" in result.out
    assert "Backed the database up" in (log := tmp_path / "chabudai.log").read_text()
    assert not log.stat().st_mode & 0o077
    assert discord.token not in units(tmp_path)[0].read_text()

    assert "is stopped" in (await command("autostart", "--remove")).out
    assert (await command("health")).status == 1 and not units(tmp_path)
    assert "Nothing was set" in (await command("autostart", "--remove")).out


@pytest.mark.parametrize(
    ("token", "variable", "why"),
    [("", "", "no token"), ("sesame", "", "refused"), (None, "sesame", "DISCORD_TOKEN")],
)
async def test_nothing_is_installed_that_could_not_log_in(
    discord, configure, command, systemctl, tmp_path, monkeypatch, token, variable, why
):
    configure(discord, token=token)
    monkeypatch.setenv("DISCORD_TOKEN", variable)
    result = await command("autostart")
    assert (result.status, why in result.err, units(tmp_path)) == (2, True, [])


async def test_nor_beside_a_bot_that_was_started_by_hand(discord, command, systemctl, tmp_path):
    async with running(discord, tmp_path):
        result = await command("autostart")
    assert (result.status, "Ctrl-C" in result.err, units(tmp_path)) == (1, True, [])


async def test_a_system_that_refuses_is_quoted(discord, command, systemctl, tmp_path):
    script = systemctl.read_text()
    systemctl.write_text("#!/bin/sh\necho Failed to connect to bus >&2; exit 1")
    result = await command("autostart")
    systemctl.write_text(script)
    assert (result.status, "connect to bus" in result.err, units(tmp_path)) == (1, True, [])


@pytest.fixture
def awkward(tmp_path):
    (folder := tmp_path / "ちゃぶ台 100% $HOME & <co>").mkdir()
    return folder / "config.toml"


def test_each_config_file_has_its_own(awkward, monkeypatch):
    monkeypatch.chdir(awkward.parent)
    assert service_for(awkward.relative_to(awkward.parent)) == service_for(awkward)
    assert service_for(awkward.with_name("other.toml")).file != service_for(awkward).file


def test_a_unit_holds_any_folder(awkward, tmp_path):
    service = service_for(awkward, "linux")
    line = service.definition.decode().split("ExecStart=")[1].splitlines()[0]
    assert str(awkward).replace("%", "%%").replace("$", "$$") in shlex.split(line)
    if not shutil.which("systemd-analyze"):
        pytest.skip("no systemd to read it")
    (file := tmp_path / service.file.name).write_bytes(service.definition)
    checked = subprocess.run(["systemd-analyze", "verify", file], capture_output=True, text=True)
    assert (checked.returncode, file.name in checked.stderr) == (0, False), checked.stderr


@pytest.mark.skipif(os.name != "posix", reason="it asks for the user's id")
def test_an_agent_holds_any_folder(awkward):
    service = service_for(awkward, "darwin")
    agent = plistlib.loads(service.definition)
    assert agent["ProgramArguments"] == [sys.executable, *autostart._arguments(awkward)]
    assert service.stopping == [["launchctl", "bootout", f"gui/{os.getuid()}/{agent['Label']}"]]


def test_a_task_holds_any_folder_and_has_no_time_limit(awkward):
    task = ET.fromstring(service_for(awkward, "win32").definition)
    assert f'--config "{awkward}"' in task.findtext(".//{*}Arguments")
    assert task.findtext(".//{*}Command").endswith("pythonw.exe")
    assert task.findtext(".//{*}ExecutionTimeLimit") == "PT0S"
