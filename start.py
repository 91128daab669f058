"""Sets Chabudai up in `.venv` beside this file, and runs it. Needs nothing but Python.

python3 start.py            the bot, or the demo when no token is configured
python3 start.py test       the tests; further arguments go to pytest
python3 start.py ARGUMENTS  any other `chabudai` command
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
OLDEST_PYTHON = (3, 11)


def _step(command: "list[str]", advice: str) -> None:
    # Standard output is kept for the command itself, which may be asked for JSON.
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit(f"Set-up failed. {advice}")


def install(target: str) -> None:
    """Install `target` at the pinned versions, unless that has been done since they changed."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = VENV / f"installed-{hashlib.sha256(pins + f'{ROOT}{target}'.encode()).hexdigest()[:16]}"
    if stamp.exists():
        return
    print(f"Installing into {VENV}. The first time takes a minute or two.", file=sys.stderr)
    if not any(PROGRAMS.glob("pip*")):
        advice = "On Debian or Ubuntu, install the package python3-venv first."
        _step([sys.executable, "-m", "venv", str(VENV)], advice)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    _step([*pip, "-c", "constraints.txt", "-e", target], "pip's message above says why.")
    stamp.touch()


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Chabudai needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install(".[test]")
        os.chdir(ROOT)
        command = [PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:]]
    else:
        install(".")
        command = [str(PROGRAMS / "chabudai"), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.run(command).returncode)
    # Becoming the command lets signals reach it directly.
    os.execv(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
