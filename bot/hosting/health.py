"""How a running bot tells other commands on this machine that it is up.

It holds a lock, which ends with the process, and keeps rewriting a small file, which goes stale if
the process hangs.
"""

import hashlib
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal

import filelock
import msgspec

from bot.config import Config
from bot.config.sharding import Sharding
from bot.store.files import PRIVATE_FILE
from bot.store.opening import open_for_reading
from bot.terminal.errors import ExplainedError
from engine.words.cache import cache_folder

log = logging.getLogger(__name__)

State = Literal["connected", "connecting", "stuck", "stopped", "elsewhere"]

STALE_SECONDS = 30.0
_REWRITE_SECONDS = 5.0
# A reader holds the lock for an instant, and must not be taken for a bot.
_READER_SECONDS = 0.2


class _Report(msgspec.Struct):
    connected: bool
    at: float
    commands: list[str] = []


def _file_of(config: Config) -> Path:
    if not config.storage.is_postgres:
        return Path(f"{Path(config.storage.url).resolve()}.health")
    process = f"{config.storage.url} {Sharding.of(config.discord)}"
    return cache_folder() / f"{hashlib.sha256(process.encode()).hexdigest()[:16]}.health"


def _lock_of(file: Path) -> filelock.BaseFileLock:
    return filelock.FileLock(f"{file}.lock", mode=PRIVATE_FILE, thread_local=False)


def _has_ended(file: Path) -> bool:
    with suppress(OSError), _lock_of(file).acquire(timeout=_READER_SECONDS):
        return True
    return False


def _running_report(config: Config) -> _Report | None:
    file = _file_of(config)
    try:
        report = msgspec.json.decode(file.read_bytes(), type=_Report)
    except (OSError, msgspec.DecodeError):
        return None
    return None if _has_ended(file) else report


def state_of(config: Config) -> State:
    """As far as this machine's files tell, so never "elsewhere"."""
    if (report := _running_report(config)) is None:
        return "stopped"
    if abs(time.time() - report.at) > STALE_SECONDS:
        return "stuck"
    return "connected" if report.connected else "connecting"


async def state_anywhere(config: Config) -> State:
    """PostgreSQL also knows of a bot in another container, or on another machine."""
    if (state := state_of(config)) == "stopped" and config.storage.is_postgres:
        with suppress(ExplainedError):
            async with await open_for_reading(config.storage) as database:
                return "elsewhere" if await database.is_in_use() else state
    return state


def commands_in_use(config: Config) -> list[str]:
    """The slash commands of the bot that is running here, if one is."""
    return report.commands if (report := _running_report(config)) else []


class HealthFile:
    """The running bot's side. A failure to write never stops the bot."""

    def __init__(self, config: Config) -> None:
        self._file = _file_of(config)
        self._lock = _lock_of(self._file)
        self._last = _Report(connected=False, at=0.0)
        self._has_warned = False
        self.is_connected: Callable[[], bool] = lambda: False
        self.commands: Callable[[], list[str]] = list

    def update(self) -> None:
        report = _Report(self.is_connected(), time.time(), self.commands())
        is_recent = abs(report.at - self._last.at) < _REWRITE_SECONDS
        if is_recent and report.connected == self._last.connected:
            return
        partial = Path(f"{self._file}.partial")
        try:
            if not self._lock.is_locked:
                self._file.parent.mkdir(parents=True, exist_ok=True)
                self._lock.acquire(blocking=False)
            partial.touch(PRIVATE_FILE)
            partial.write_bytes(msgspec.json.encode(report))
            partial.replace(self._file)
            self._last = report
        except filelock.Timeout:
            """A reader has it, or a twin whose shards this process is about to be refused."""
        except OSError as error:
            if not self._has_warned:
                log.warning("Cannot write %s, so `health` will fail: %s", self._file, error)
            self._has_warned = True

    def close(self) -> None:
        self.is_connected = lambda: False
        if self._lock.is_locked:
            with suppress(OSError):
                self._file.unlink()
            self._lock.release()
