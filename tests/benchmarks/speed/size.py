"""Memory, and the time that a move takes, with thousands of open tables."""

import asyncio
import time

from tests.benchmarks.crowd.ledger import ledgers, query
from tests.benchmarks.crowd.player import Habits
from tests.benchmarks.speed.seeding import seed_tables
from tests.benchmarks.speed.venue import GAMES, UNLIMITED, Figure, answer_ms, venue, wait_for, watch

_BRISK = Habits(seconds_a_move=1.2, between_taps=(0.1, 0.3))
_SETTLING_SECONDS = 25
_OPEN_TABLES = "SELECT COUNT(*) FROM tables WHERE status = 'playing'"


async def _resume(place, screens):
    """Start the bot, and wait until it has redrawn the seeded screens."""
    drawn = set()
    unsubscribe = place.discord.subscribe(lambda c: c.kind == "edit" and drawn.add(c.message.id))
    await place.bot.start()
    await wait_for(lambda: len(drawn) >= screens)
    unsubscribe()


async def _requests_after_a_crash(place):
    await place.crowd.stop()
    await asyncio.sleep(_SETTLING_SECONDS)
    await place.bot.kill()
    place.discord.reset_traffic()
    await place.bot.start()
    await asyncio.sleep(_SETTLING_SECONDS)
    return place.discord.traffic.counted


async def measure_memory(tables=1000):
    async with venue(discord=UNLIMITED, play={"cpu_pace": 0.1}) as place:
        await seed_tables(place, tables, GAMES, humans=4, deals=40)
        await _resume(place, screens=5 * tables)
        # The referee and the worker load their data when they are first used.
        parties = [place.crowd.add(game, Habits(), humans=1, cpus=("hard",) * 3) for game in GAMES]
        await place.crowd.start()

        def have_played():
            played = (ledgers(place.bot.database, list(p.messages)).values() for p in parties)
            return all(sum(len(ledger.moves) for ledger in some) >= 8 for some in played)

        await wait_for(have_played)
        own, *children = place.bot.megabytes()
        ((still_open,),) = query(place.bot.database, _OPEN_TABLES)
        requests = await _requests_after_a_crash(place)
    return [
        Figure("open tables", still_open, least=tables),
        Figure("the bot's process", own, "MB"),
        Figure(f"its {len(children)} child processes", sum(children), "MB"),
        Figure("memory in all", own + sum(children), "MB", most=400),
        Figure("counted requests after a crash", requests),
    ]


async def _among(tables, seconds):
    """Twelve tables play briskly among idle ones."""
    async with venue(discord=UNLIMITED) as place:
        await seed_tables(place, tables, ["majoris"], humans=2, deals=20, on_screen=False)
        started = time.monotonic()
        await place.bot.start()
        await place.discord.wait_for_bot(300)
        start_up = time.monotonic() - started
        parties = [place.crowd.add(game, _BRISK) for game in GAMES * 4]
        await place.crowd.start()
        await wait_for(lambda: all(party.is_playing for party in parties))
        await asyncio.sleep(3)
        with place.bot.on_its_own_core():
            window = await watch(place, seconds)
        stored = ledgers(place.bot.database, [t for party in parties for t in party.messages])
        memory = sum(place.bot.megabytes())
    moves = sum(window.holds(entry) for ledger in stored.values() for entry in ledger.moves)
    return [
        Figure(f"{tables:,} tables: CPU time a move", 1000 * window.cpu_seconds / moves, "ms"),
        Figure(f"{tables:,} tables: press to answer, p50", answer_ms(window, 0.5), "ms"),
        Figure(f"{tables:,} tables: press to answer, p99", answer_ms(window, 0.99), "ms"),
        Figure(f"{tables:,} tables: start-up", start_up, "s"),
        Figure(f"{tables:,} tables: memory", memory, "MB"),
    ]


async def measure_scale(tables=10_000, seconds=12):
    few, many = await _among(tables // 10, seconds), await _among(tables, seconds)
    return [
        *few,
        *many,
        Figure("CPU time a move, tenfold tables", many[0].value / few[0].value, "×", most=1.5),
        Figure("press to answer, tenfold tables", many[1].value / few[1].value, "×", most=1.5),
    ]
