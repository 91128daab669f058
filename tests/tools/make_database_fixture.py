"""Writes a database with each game finished and in mid-play, a lobby, a game night and a pass.

    python -m tests.tools.make_database_fixture

Run it once for each new stored format. It never replaces a fixture: the old ones are the proof
that what hosts stored still opens.
"""

import asyncio
import gzip
import sys
import tempfile
from pathlib import Path

from bot.store.schema import MIGRATIONS
from bot.store.sqlite_file import copy_file
from engine.catalog import NAMES, load_game
from tests.cogs.night.support import signed_up
from tests.harness.monkey import Monkey
from tests.harness.tabs import TouchClub, links_in

FIXTURES = Path(__file__).parents[1] / "fixtures"
STEPS_TO_MID_PLAY = {"tanen": 7, "mahjong": 24, "majoris": 24}


def channels(club):
    """One for each table. The stand-in gives them the same ids on every run."""
    return [club.discord.add_channel(club.guild, f"table-{number}") for number in range(7)]


async def fill(club):
    places = iter(channels(club))
    for game in NAMES:
        people = club.people[:2]
        table_id = await club.table(game, people, preset="quick", channel=next(places))
        await Monkey(club, table_id, people).play()
    for game in NAMES:
        # With no CPU to wait for, no time passes, and the earlier tables stay as they are.
        people = club.people[:4]
        table_id = await club.table(game, people, preset="quick", channel=next(places))
        match = await Monkey(club, table_id, people).play(STEPS_TO_MID_PLAY[game])
        assert match.table.is_open
    pressed = await club.force(club.fox, club.panel(club.fox), f"touch:{table_id}")
    await club.new_tab(links_in(await pressed.reply())[0]).sign_in()
    await club.lobby("tanen", club.people[:2], cpus=1, channel=next(places))
    await signed_up(club, club.people[:2], game="majoris")


async def main():
    versions = "".join(f"-{game}{load_game(game).version}" for game in NAMES)
    fixture = FIXTURES / f"schema{len(MIGRATIONS)}{versions}.db.gz"
    if fixture.exists():
        sys.exit(f"{fixture.name} exists already")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        async with TouchClub(folder) as club:
            await fill(club)
        copy_file(folder / "chabudai.db", folder / "copy.db")
        fixture.write_bytes(gzip.compress((folder / "copy.db").read_bytes(), mtime=0))


if __name__ == "__main__":
    asyncio.run(main())
