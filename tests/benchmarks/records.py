"""How `/leaderboard` and `/stats` grow with a server's records.

python -m tests.benchmarks.records
"""

import argparse
import asyncio
import random
import statistics
import tempfile
import time
from pathlib import Path

from bot.records import boards
from bot.records.boards import Board, read_career
from bot.records.keeping import rebuild
from bot.records.results import save_result
from tests.cogs.records.support import random_results, store
from tests.harness.club import Club

ROUNDS = 60


async def fill(club, guild, results, players):
    """The fox is in one match in fifty, so their own history grows tenfold too."""
    rng, fox = random.Random(1), club.fox.id
    async with club.database.transaction() as transaction:
        for number, result in enumerate(random_results(rng, results, range(1, players))):
            if number % 50 == 0:
                seats = (result.seats[0]._replace(user_id=fox, place=4), *result.seats[1:])
                result = result._replace(seats=seats)
            await save_result(transaction, guild.id, result)
        await transaction.execute_many(
            "INSERT INTO members VALUES ($1, $2, $3)",
            [(user_id, guild.id, f"player {user_id}") for user_id in (fox, *range(1, players))],
        )
    started = time.process_time()
    await rebuild(club.database, guild.id)
    seconds = time.process_time() - started
    own = await boards.own_line(club.database, Board(guild.id, "", "rating"), fox)
    print(f"{results:,} results, {players:,} players: rebuilt in {seconds:.1f} s; #{own.place}")


def tasks_for(club):
    fox, database, rng = club.fox, club.database, random.Random(2)

    async def own_page(guild):
        await club.click(fox, guild.channel.messages[0], "board::rating::own")

    return {
        "/leaderboard": lambda guild: club.slash(fox, "leaderboard", guild.channel),
        "  My place": own_page,
        "/stats": lambda guild: club.slash(fox, "stats", guild.channel),
        "queries of /leaderboard": lambda guild: boards.read_page(
            database, Board(guild.id, "", "rating"), fox.id, 1
        ),
        "queries of /stats": lambda guild: read_career(database, guild.id, fox.id, "", fox.id),
        "recording a match": lambda guild: store(
            database, guild.id, random_results(rng, 1, range(1, 400))
        ),
    }


async def milliseconds(task, guild):
    started = time.process_time()
    await task(guild)
    return (time.process_time() - started) * 1000


async def measure(results, players):
    """Each size has a database of its own."""
    columns = []
    for divisor in (10, 1):
        with tempfile.TemporaryDirectory() as folder:
            async with Club(Path(folder)) as club:
                await fill(club, club.guild, results // divisor, players // divisor)
                await club.restart()
                columns.append(
                    {
                        name: statistics.median(
                            [await milliseconds(task, club.guild) for _ in range(ROUNDS)]
                        )
                        for name, task in tasks_for(club).items()
                    }
                )
    print(f"{'CPU ms, median':<26}{'a tenth':>9}{'whole':>9}{'ratio':>7}")
    for name, small in columns[0].items():
        large = columns[1][name]
        print(f"{name:<26}{small:>9.2f}{large:>9.2f}{large / small:>7.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=int, default=100_000)
    parser.add_argument("--players", type=int, default=5_000)
    arguments = parser.parse_args()
    asyncio.run(measure(arguments.results, arguments.players))
