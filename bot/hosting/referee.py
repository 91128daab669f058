"""Opens the word referee, and shows the host what happens on a first start."""

import signal
import subprocess
import sys
import tempfile

from bot.terminal import say
from bot.terminal.errors import ExplainedError
from engine.words.cache import cache_folder, open_index
from engine.words.referee import Referee, find_referee

_BUILD = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import _build; _build()"
_CANNOT_WRITE = 73


def load_referee() -> Referee:
    """The process's referee. This blocks while a missing or damaged index is built."""
    if referee := find_referee():
        return referee
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=cache_folder()).close()
    except OSError as error:
        raise ExplainedError(_cannot_write(error.strerror)) from None
    # A child process gives the build's memory back when it ends.
    child = subprocess.run(
        [sys.executable, "-c", _BUILD, *sys.path],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        text=True,
        errors="replace",
    )
    if referee := find_referee():
        return referee
    if child.returncode == _CANNOT_WRITE:
        raise ExplainedError(_cannot_write(child.stdout.strip()))
    raise ExplainedError(say("index.stopped", status=child.returncode))


def _cannot_write(cause: str | None) -> str:
    return say("index.unwritable", folder=cache_folder(), cause=cause)


def _build() -> None:
    from rich.console import Console
    from rich.progress import Progress

    # Ctrl-C reaches the parent too, which reports it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    console = Console(stderr=True)
    console.print(say("index.building"))
    try:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task(say("index.reading"), total=1)
            open_index(lambda share: bar.update(task, completed=share))
    except OSError as error:
        print(error.strerror or error)
        sys.exit(_CANNOT_WRITE)
