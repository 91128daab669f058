"""The bot as a process of its own, pointed at a stand-in."""

import asyncio
import json
import os
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.bot.playground.processes import PATIENCE_SECONDS

_ROOT = Path(__file__).parents[3]


class BotProcess:
    def __init__(self, discord, folder, /, *, entry=("bot",), **sections):
        """`sections` go into config.toml. `entry` is the module to run, and its arguments."""
        self.database = folder / "chabudai.db"
        self.log = folder / "bot.log"
        self._discord, self._folder, self._entry = discord, folder, entry
        self._process = None
        urls = {"api_url": discord.api_url, "gateway_url": discord.gateway_url}
        sections["discord"] = sections.get("discord", {}) | urls
        sections["storage"] = {"backups_kept": 0} | sections.get("storage", {})
        (folder / "config.toml").write_text(
            "".join(
                f"{section}.{key} = {json.dumps(value)}\n"
                for section, settings in sections.items()
                for key, value in settings.items()
            )
        )

    async def __aenter__(self):
        await self.launch()
        return self

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def is_running(self):
        return self._process.returncode is None

    async def launch(self):
        with self.log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", *self._entry, "run"),
                cwd=self._folder,
                env=os.environ | {"DISCORD_TOKEN": self._discord.token, "PYTHONPATH": str(_ROOT)},
                stdout=asyncio.subprocess.DEVNULL,
                stderr=log,
            )

    async def ready(self):
        discord = self._discord
        await discord.until(lambda: discord.bot_is_ready or not self.is_running, PATIENCE_SECONDS)
        if not self.is_running:
            raise RuntimeError(f"the bot stopped by itself:\n{self.log.read_text()[-2000:]}")

    async def start(self):
        await self.launch()
        await self.ready()

    async def kill(self):
        """kill -9. Returns the child processes that it had."""
        children = []
        if self._process is None:
            return children
        with suppress(psutil.NoSuchProcess, ProcessLookupError):
            if self.is_running:
                children = self._family()[1:]
                self._process.kill()
        await self._process.wait()
        await self._discord.until(lambda: not self._discord.bot_is_ready)
        return children

    def _family(self):
        bot = psutil.Process(self._process.pid)
        return [bot, *bot.children(recursive=True)]

    @contextmanager
    def on_its_own_core(self):
        """Keep the bot's threads off the stand-in's core, where Linux tends to put it."""
        cores = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []
        if len(cores) < 2:
            yield
            return

        def place(standin, bot):
            # Workers that are already running may still use any core.
            os.sched_setaffinity(0, standin)
            for thread in self._family()[0].threads():
                os.sched_setaffinity(thread.id, bot)

        place(cores[:-1], cores[-1:])
        try:
            yield
        finally:
            place(cores, cores)

    def cpu_seconds(self):
        """Of the bot's own process, without its workers."""
        return sum(self._family()[0].cpu_times()[:2])

    def worker_cpu_seconds(self):
        return sum(sum(worker.cpu_times()[:2]) for worker in self._family()[1:])

    def megabytes(self):
        """The resident memory of the bot, and then of each child."""
        return [process.memory_info().rss / 1e6 for process in self._family()]

    def errors(self):
        """The first line of each error that the bot has logged or printed."""
        found, previous = [], ""
        for line in self.log.read_text(errors="replace").splitlines():
            is_bare_traceback = line.startswith("Traceback") and " ERROR " not in previous
            if " ERROR " in line or " CRITICAL " in line or is_bare_traceback:
                found.append(line)
            previous = line
        return found
