"""Counted requests a move, with four people at each table."""

import asyncio

from tests.benchmarks.crowd.ledger import ledgers
from tests.benchmarks.crowd.player import Habits
from tests.benchmarks.speed.venue import GAMES, UNLIMITED, Figure, skip_the_free_page, venue

_TABLES_OF_A_KIND = 3
_MOVES = 28
_FIRST_LAP = 4
# Slow enough that no two moves share an edit, which would flatter the count.
_TAPPING = Habits(seconds_a_move=1.8, between_taps=(0.1, 0.3))
_KINDS = {game: (game, _TAPPING) for game in GAMES} | {
    "tanen, typed": ("tanen", _TAPPING._replace(typing=1.0))
}


async def _tally(place, party):
    """Requests, moves and actions: from the lobby on, and from the second lap on."""
    channels = [party.channel.id, *(player.person.dm.id for player in party.players)]

    async def after(moves):
        while True:
            await asyncio.sleep(0.3)
            stored = ledgers(place.bot.database, list(party.messages)).values()
            if (made := sum(len(ledger.moves) for ledger in stored)) >= moves:
                # The last move's requests are made by then, and the next move is not.
                await asyncio.sleep(0.4)
                requests = sum(place.discord.traffic.counted_in[channel] for channel in channels)
                actions = sum(e.cause != "table" for ledger in stored for e in ledger.entries)
                # Opening a DM names no channel, and happens once for each person.
                return requests + len(party.players), made, actions

    await skip_the_free_page(place, party)
    early, late = await after(_FIRST_LAP), await after(_MOVES)
    return *late, late[0] - early[0], late[1] - early[1]


async def measure():
    async with venue(discord=UNLIMITED) as place, asyncio.timeout(300):
        kinds = {
            name: [place.crowd.add(*kind) for _ in range(_TABLES_OF_A_KIND)]
            for name, kind in _KINDS.items()
        }
        await place.bot.start()
        await place.crowd.start()
        tallies = await asyncio.gather(
            *(asyncio.gather(*(_tally(place, p) for p in parties)) for parties in kinds.values())
        )
    figures = []
    for name, tables in zip(kinds, tallies, strict=True):
        requests, moves, actions, later_requests, later_moves = map(sum, zip(*tables, strict=True))
        most = 1.5 if name in GAMES else 2.5
        figures += [
            Figure(f"{name}: requests a move", later_requests / later_moves, most=most),
            Figure(f"{name}: with the lobby and the deal", requests / moves),
            Figure(f"{name}: those for each stored action", requests / actions),
        ]
    return figures
