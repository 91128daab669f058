"""Start-up on a database with a long history, from a cold cache. Linux only.

python -m tests.benchmarks.start_up [MEGABYTES ...]
"""

import asyncio
import os
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from bot.config import StorageConfig
from bot.hosting.application import settle
from bot.playground import StandIn
from bot.playground.payloads import BOT_ID
from bot.store.opening import open_database
from bot.store.sqlite_file import check_file
from tests.bot.playground.processes import PATIENCE_SECONDS, chabudai

_BYTES_A_MATCH = 54_000
_NUMBERS = "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < ? - 1)"
# Finished matches of 100 moves, whose ids are in no order, as real ones are.
_TABLES = f"""{_NUMBERS} INSERT INTO tables SELECT printf('%010x', i * 2654435761 % 4294967296),
    1 + i % 100, 1, 'tanen', 'finished', 100, 0, i, printf('%3000s', '') FROM n"""
_MOVES = f"""{_NUMBERS} INSERT INTO log SELECT id, i + 1, 'player', printf('%420s', '')
    FROM tables NOT INDEXED CROSS JOIN n"""


def _evict(path):
    with path.open("rb") as file:
        os.fsync(file.fileno())
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


async def _cold(path, work):
    _evict(path)
    began = time.perf_counter()
    await work()
    return time.perf_counter() - began


async def measure(folder, megabytes):
    path = folder / "chabudai.db"

    async def open_and_close():
        await (await open_database(StorageConfig(url=str(path)))).close()

    async with await open_database(StorageConfig(url=str(path))) as database:
        # Or it would be taken for another application's, as the bot is in none of its servers.
        await settle(database, BOT_ID)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute(_TABLES, (megabytes * 10**6 // _BYTES_A_MATCH,))
        connection.execute(_MOVES, (100,))
        connection.execute("PRAGMA journal_mode = WAL")
    opening = await _cold(path, open_and_close)
    whole = await _cold(path, lambda: asyncio.to_thread(check_file, path))
    async with StandIn() as discord:
        (folder / "config.toml").write_text(f'[discord]\napi_url = "{discord.api_url}"')
        _evict(path)
        began, config = time.perf_counter(), str(folder / "config.toml")
        async with chabudai("run", "--config", config, DISCORD_TOKEN=discord.token) as bot:
            await discord.wait_for_bot(PATIENCE_SECONDS)
            connected = time.perf_counter()
            await bot.stop()
    print(
        f"{path.stat().st_size / 10**6:6,.0f} MB: start-up check {opening:.2f} s, "
        f"launch to connected {connected - began:.1f} s, full check {whole:.1f} s, "
        f"stop {time.perf_counter() - connected:.1f} s"
    )


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or ("1", "30", "120", "1200")):
        with tempfile.TemporaryDirectory() as scratch:
            asyncio.run(measure(Path(scratch), size))
