"""Start-at-login for one config file: a systemd user unit, a launchd agent or a Windows task."""

import getpass
import hashlib
import json
import os
import plistlib
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

import platformdirs

from bot.terminal import printable, say
from bot.terminal.errors import ExplainedError

LOG_NAME = "chabudai.log"
# Discord resets the token of a bot that logs in 1,000 times in a day.
_RESTART_SECONDS = 90
_PASSED_ON = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG", "XDG_CACHE_HOME")
_PATIENCE_SECONDS = 60

Command = list[str]


def _run(command: Command) -> str | None:
    """Why it failed, if it did."""
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=_PATIENCE_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    return printable(done.stderr or done.stdout).strip() if done.returncode else None


class Service(NamedTuple):
    kind: str
    file: Path
    definition: bytes
    starting: list[Command]
    stopping: list[Command]

    def install(self) -> None:
        """And start it. After a failure nothing of it is left."""
        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            self.file.write_bytes(self.definition)
        except OSError as error:
            why = say("autostart.unwritable", file=self.file, cause=error.strerror)
            raise ExplainedError(why) from None
        for command in self.starting:
            if (cause := _run(command)) is not None:
                self.remove()
                raise ExplainedError(say("autostart.refused", program=command[0], cause=cause))

    def remove(self) -> None:
        # Each fails if the system has already forgotten the service, which is as good.
        for command in self.stopping:
            _run(command)
        self.file.unlink(missing_ok=True)


def _arguments(config: Path) -> Command:
    # -P keeps a package named `bot` in the working folder from being taken for ours.
    options = ["--config", str(config), "--log", str(config.with_name(LOG_NAME))]
    return ["-P", "-m", "bot", "run", "--unattended", *options]


def _environment() -> dict[str, str]:
    names = (name for name in os.environ if name in _PASSED_ON or name.startswith("CHABUDAI_"))
    return {name: os.environ[name] for name in sorted(names)}


def _systemd(name: str, config: Path) -> Service:
    def quoted(word: str) -> str:
        return json.dumps(word, ensure_ascii=False).replace("%", "%%")

    arguments = " ".join(quoted(word).replace("$", "$$") for word in _arguments(config))
    variables = " ".join(quoted(f"{key}={value}") for key, value in _environment().items())
    unit = f"""\
[Unit]
Description=Chabudai

[Service]
WorkingDirectory={str(config.parent).replace("%", "%%")}/
ExecStart={quoted(sys.executable)} {arguments}
Environment={variables}
KillMode=mixed
Restart=on-failure
RestartSec={_RESTART_SECONDS}

[Install]
WantedBy=default.target
"""
    file = platformdirs.user_config_path("systemd/user") / f"{name}.service"
    systemctl = ["systemctl", "--user"]
    return Service(
        "systemd",
        file,
        unit.encode(),
        [[*systemctl, "daemon-reload"], [*systemctl, "enable", "--now", name]],
        [[*systemctl, "disable", "--now", name]],
    )


def _launchd(name: str, config: Path) -> Service:
    agent = {
        "Label": name,
        "ProgramArguments": [sys.executable, *_arguments(config)],
        "WorkingDirectory": str(config.parent),
        "EnvironmentVariables": _environment(),
        "RunAtLoad": True,
        "KeepAlive": {"SuccessfulExit": False},
        "ThrottleInterval": _RESTART_SECONDS,
        # Any other kind of job has its CPU and disk rationed.
        "ProcessType": "Interactive",
    }
    file, domain = Path.home() / "Library/LaunchAgents" / f"{name}.plist", f"gui/{os.getuid()}"
    return Service(
        "launchd",
        file,
        plistlib.dumps(agent),
        [["launchctl", "bootstrap", domain, str(file)]],
        [["launchctl", "bootout", f"{domain}/{name}"]],
    )


def _windows(name: str, config: Path) -> Service:
    """A task for one user's login needs no administrator, and pythonw opens no window."""
    user = escape("\\".join(filter(None, (os.environ.get("USERDOMAIN"), getpass.getuser()))))
    # A task is not restarted for its exit status, so it is started again unless it is running.
    again = "<Repetition><Interval>PT2M</Interval></Repetition>"
    task = f"""\
<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers>
    <RegistrationTrigger>{again}</RegistrationTrigger>
    <LogonTrigger>{again}<UserId>{user}</UserId></LogonTrigger>
  </Triggers>
  <Principals>
    <Principal><UserId>{user}</UserId><LogonType>InteractiveToken</LogonType></Principal>
  </Principals>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <Priority>5</Priority>
  </Settings>
  <Actions>
    <Exec>
      <Command>{escape(str(Path(sys.executable).with_name("pythonw.exe")))}</Command>
      <Arguments>{escape(subprocess.list2cmdline(_arguments(config)))}</Arguments>
      <WorkingDirectory>{escape(str(config.parent))}</WorkingDirectory>
    </Exec>
  </Actions>
</Task>
"""
    file = platformdirs.user_config_path("chabudai", appauthor=False) / f"{name}.xml"
    return Service(
        "windows",
        file,
        task.encode("utf-16"),
        [["schtasks", "/Create", "/F", "/TN", name, "/XML", str(file)]],
        [["schtasks", "/End", "/TN", name], ["schtasks", "/Delete", "/F", "/TN", name]],
    )


def service_for(config: Path, platform: str = sys.platform) -> Service:
    """Each config file has its own, so one computer can keep several bots."""
    config = config.absolute().parent.resolve() / config.name
    name = f"chabudai-{hashlib.sha256(os.fsencode(config)).hexdigest()[:8]}"
    return {"darwin": _launchd, "win32": _windows}.get(platform, _systemd)(name, config)
