"""The real `chabudai run`, on a Club's stand-in and database."""

import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path

from tests.bot.playground.processes import PATIENCE_SECONDS, chabudai

HERE = {"PYTHONPATH": str(Path(__file__).parents[3])}


async def refusal(folder, **environment):
    """The exit status and message of a start that must not get as far as the gateway."""
    async with chabudai("run", "--json", cwd=folder, **HERE, **environment) as bot:
        assert not await bot.process.stdout.readline()
        status, message = await bot.finish()
    assert "Traceback" not in message
    return status, message


@asynccontextmanager
async def running(discord, folder):
    """It must stop cleanly, with no error logged."""
    async with chabudai("run", cwd=folder, **HERE) as bot:
        await bot.first_line()
        await discord.wait_for_bot(PATIENCE_SECONDS)
        yield bot
        status, log = await bot.stop()
    assert (status, "Traceback" in log, " ERROR " in log) == (0, False, False), log
    await discord.until(lambda: not discord.bot_is_ready)


def rows(database, query):
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
        return connection.execute(query).fetchall()
