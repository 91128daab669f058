"""Finished matches for the records: played through the host, or written down as results."""

import itertools

from bot.records.keeping import add_result
from bot.records.results import Result, SeatResult, month_of
from bot.tables import play
from engine.rng import Rng, derive_seed
from tests.harness.clock import START

_numbers = itertools.count()


async def finish(club, table_id):
    """Play every seat as an easy CPU would, straight through the host."""
    host = club.bot.services.host

    def move(match):
        if not match.prompts:
            return None
        seat = min(match.prompts)
        action = match.game.choose(match.view(seat), "easy", Rng(derive_seed(match.table.seq)))
        player = match.table.players[seat]
        if player.is_present:
            return play.move(match, player.user_id, 0, action)
        return play.cpu_move(match, match.table.timer_of(seat), action)

    while (match := await host.change(table_id, move)).table.is_open:
        pass
    await club.settle()
    return match


async def played(club, people, game="tanen", **lobby):
    return await finish(club, await club.table(game, people, preset="quick", **lobby))


def result(*seats, game="tanen", at=START, rated=True):
    """`seats` are user ids, CPU levels or whole SeatResults, from first place down."""
    filled = []
    for place, seat in enumerate(seats, 1):
        if not isinstance(seat, SeatResult):
            who = (0, seat) if isinstance(seat, str) else (seat, "")
            seat = SeatResult(*who, place, 100 - 10 * place)
        filled.append(seat)
    month = month_of(at, "Asia/Tokyo")
    return Result(f"result{next(_numbers)}", game, "quick", at, month, rated, tuple(filled))


async def store(database, guild_id, results, names=None):
    async with database.transaction() as transaction:
        for one in results:
            known = {s.user_id: (names or {}).get(s.user_id, f"p{s.user_id}") for s in one.people}
            await add_result(transaction, guild_id, one, known)


async def given(club, *results, names=None, guild_id=None):
    names = {person.id: person.name for person in club.people} | (names or {})
    await store(club.database, club.guild.id if guild_id is None else guild_id, results, names)


async def dump(database, *names):
    """Every row of these tables, or of all."""
    return {
        name: sorted(await database.fetch(f"SELECT * FROM {name}"), key=repr)
        for name in names or await database.table_names()
    }
