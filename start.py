"""Sets Chabudai up in `.venv` beside this file, and runs it. Needs nothing but Python.

python3 start.py            the bot, or the demo when no token is configured
python3 start.py setup      asks for the bot's token, and writes the config file
python3 start.py autostart  keeps the bot running, and starts it at each login
python3 start.py test       the tests; further arguments go to pytest
python3 start.py ARGUMENTS  any other `chabudai` command
"""

import hashlib
import locale
import os
import platform
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
IS_WINDOWS = os.name == "nt"
PROGRAMS = VENV / ("Scripts" if IS_WINDOWS else "bin")
PYTHON = str(PROGRAMS / "python")
OLDEST_PYTHON = (3, 11)
MOST_TEST_WORKERS = 8


def _say(english: str, japanese: str) -> str:
    """By the same rule as `bot.terminal`, which cannot be imported before the install."""
    names = filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")))
    name = next(names, locale.setlocale(locale.LC_CTYPE) if IS_WINDOWS else "")
    return japanese if name.lower().startswith("ja") else english


def _step(command: "list[str]", advice: str) -> None:
    # Standard output is kept for the command itself, which may be asked for JSON.
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit(_say("Set-up failed. ", "準備に失敗しました。") + advice)


def _system_without_wheel() -> "str | None":
    """SudachiPy is written in Rust, and pip's attempt to build it would explain nothing."""
    if sys.maxsize < 2**32:
        return _say("32-bit Python", "32ビット版のPython")
    system = sysconfig.get_platform()
    if system == "win-arm64":
        return _say("Python for Windows on Arm", "Arm版WindowsのPython")
    if system.startswith("linux") and platform.libc_ver()[0] != "glibc":
        return _say("Linux without glibc, such as Alpine", "Alpineなど、glibcのないLinux")
    return None


def install(target: str) -> None:
    """Install `target` at the pinned versions, unless that has been done since they changed."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = VENV / f"installed-{hashlib.sha256(pins + f'{ROOT}{target}'.encode()).hexdigest()[:16]}"
    if stamp.exists():
        return
    if system := _system_without_wheel():
        english = (
            f"The word referee, SudachiPy, has no package for {system}. Use a 64-bit Python on "
            "Windows (the x64 one, on Arm too), macOS, or a Linux such as Debian or Ubuntu."
        )
        japanese = (
            f"言葉の判定に使うSudachiPyには、{system}向けのパッケージがありません。"
            "Windows（Armでもx64版）、macOS、DebianやUbuntuなどのLinuxで、64ビット版のPythonを使ってください。"
        )
        sys.exit(_say(english, japanese))
    news = _say(
        f"Installing into {VENV}. The first time takes a minute or two.",
        f"必要なものを {VENV} に入れています。初回は1〜2分かかります。",
    )
    print(news, file=sys.stderr)
    if not any(PROGRAMS.glob("pip*")):
        advice = _say(
            "On Debian or Ubuntu, install the package python3-venv first.",
            "DebianやUbuntuでは、先に python3-venv パッケージを入れてください。",
        )
        _step([sys.executable, "-m", "venv", str(VENV)], advice)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    advice = _say("pip's message above says why.", "原因は、上に出たpipのメッセージにあります。")
    _step([*pip, "-c", "constraints.txt", "-e", target], advice)
    stamp.touch()


def hand_over(command: "list[str]") -> None:
    if not IS_WINDOWS:
        # Becoming the command lets signals reach it directly.
        os.execv(command[0], command)
    # Ctrl-C reaches the command too, which must be left to stop in its own time.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    sys.exit(subprocess.run(command).returncode)


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST_PYTHON:
        found = sys.version.split()[0]
        english = f"Chabudai needs Python 3.11 or later, and this is {found}."
        sys.exit(_say(english, f"Python 3.11以降が必要です。このPythonは{found}です。"))
    if arguments[:1] == ["test"]:
        install(".[test]")
        os.chdir(ROOT)
        # Some tests mostly wait for other processes, so there is one worker more than cores.
        workers = str(min((os.cpu_count() or 1) + 1, MOST_TEST_WORKERS))
        command = [PYTHON, "-m", "pytest", "-n", workers, "--dist", "worksteal", *arguments[1:]]
    else:
        install(".")
        command = [str(PROGRAMS / "chabudai"), *arguments]
        # So that advice names a command that this host has.
        script = "start.py" if Path.cwd().resolve() == ROOT else f'"{ROOT / "start.py"}"'
        os.environ.setdefault("CHABUDAI_COMMAND", f"{'py' if IS_WINDOWS else 'python3'} {script}")
    hand_over(command)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
