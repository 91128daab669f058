"""Many tables at a move every 5 s, with Discord's limits enforced."""

import asyncio
import random
import tempfile
import time
from pathlib import Path

from tests.benchmarks.crowd.ledger import ledgers
from tests.benchmarks.crowd.player import Habits, tried
from tests.benchmarks.crowd.process import BotProcess
from tests.benchmarks.speed.lag import screen_lags
from tests.benchmarks.speed.venue import (
    GAMES,
    Figure,
    answer_ms,
    percentile,
    skip_the_free_page,
    venue,
    watch,
)

_TAPPING = Habits(seconds_a_move=5)
_LAP_SECONDS = 20
_SECONDS_TO_OPEN_A_TABLE = 0.25


async def _play(place, seconds, warm_up):
    """Open the tables and measure. Returns the window, its moves and the screens' lags."""
    parties = place.crowd.parties
    await place.bot.start()
    await asyncio.gather(
        place.crowd.start(over_seconds=_SECONDS_TO_OPEN_A_TABLE * len(parties)),
        *(skip_the_free_page(place, party) for party in parties),
    )
    with place.bot.on_its_own_core():
        await asyncio.sleep(warm_up)
        window = await watch(place, seconds)
        # Play goes on meanwhile, so that the window's last moves meet the same load.
        await asyncio.sleep(4)
    await place.crowd.stop()
    stored, now = ledgers(place.bot.database), time.time()
    await place.bot.kill()
    moves = sum(window.holds(entry) for ledger in stored.values() for entry in ledger.moves)
    return window, moves, screen_lags(stored, place.crowd, window, now)


async def _bare_answers(place, presses_a_second, seconds=6):
    """Press the same panels, at random moments and the same rate, with the bare bot behind them."""
    panels = [(p.person, panel) for p in place.crowd.players if (panel := p.panel())]
    rng = random.Random(0)

    async def press_on():
        async with asyncio.TaskGroup() as presses:
            while True:
                await asyncio.sleep(rng.expovariate(presses_a_second))
                person, panel = rng.choice(panels)
                presses.create_task(tried(person.click(panel, panel.controls[0]["custom_id"])))

    with tempfile.TemporaryDirectory() as folder:
        entry = ("tests.benchmarks.speed.bare",)
        async with BotProcess(place.discord, Path(folder), entry=entry) as bare:
            await bare.ready()
            pressing = asyncio.create_task(press_on())
            await asyncio.sleep(1)
            with bare.on_its_own_core():
                window = await watch(place._replace(bot=bare), seconds)
            pressing.cancel()
            await asyncio.wait([pressing])
    return window


async def measure(tables=150, seconds=30, **settings):
    async with venue(enforce_limits=True, **settings) as place:
        for number in range(tables):
            cpus = ("hard",) * 3 if number % 10 == 9 else ()
            place.crowd.add(GAMES[number % 3], _TAPPING, humans=4 - len(cpus), cpus=cpus)
        window, moves, lags = await _play(place, seconds, _LAP_SECONDS)
        presses = len(window.traffic.answer_seconds) / window.seconds
        bare = await _bare_answers(place, presses)
    everywhere = [lag for kind in lags.values() for lag in kind]
    return [
        Figure(
            f"moves a second at {tables} tables", moves / window.seconds, least=0.95 * tables / 5
        ),
        Figure("presses a second", presses),
        Figure("counted requests a second", window.traffic.counted / window.seconds),
        Figure("requests through tokens a second", window.traffic.exempt / window.seconds),
        Figure("counted requests a move", window.traffic.counted / moves, most=1.3),
        Figure("uploaded a move", window.traffic.uploaded_bytes / 1000 / moves, "kB", most=25),
        Figure("uploads", window.traffic.uploads),
        Figure("uploads that the message already had", window.traffic.repeated_uploads, most=0),
        Figure("429 replies", window.traffic.statuses[429]),
        Figure("the bot's use of one core", 100 * window.cpu_seconds / window.seconds, "%"),
        Figure("CPU time a move", 1000 * window.cpu_seconds / moves, "ms"),
        Figure("the same in worker processes", 1000 * window.worker_cpu_seconds / moves, "ms"),
        Figure("all screens behind, p99", percentile(everywhere, 0.99), "s", most=2),
        *(
            Figure(f"{k} behind, p99", percentile(v, 0.99), "s", most=2)
            for k, v in sorted(lags.items())
        ),
        Figure("press to answer, p99", answer_ms(window, 0.99), "ms", most=100),
        Figure("press to answer, p50", answer_ms(window, 0.5), "ms"),
        Figure("bare discord.py, p99", answer_ms(bare, 0.99), "ms"),
        Figure("bare discord.py, p50", answer_ms(bare, 0.5), "ms"),
        Figure("p50 against bare", answer_ms(window, 0.5) / answer_ms(bare, 0.5), "×", most=3),
    ]


async def measure_overload(tables=70, seconds=15):
    """With every token expired, these tables ask for about twice the limit."""
    async with venue(enforce_limits=True) as place:
        for _ in range(tables):
            place.crowd.add("tanen", _TAPPING._replace(typing=1.0))

        async def expire_tokens():
            while True:
                await asyncio.sleep(1)
                place.discord.age_tokens()

        expiring = asyncio.create_task(expire_tokens())
        window, moves, lags = await _play(place, seconds, warm_up=8)
        expiring.cancel()
    behind = {kind: percentile(values, 0.99) for kind, values in lags.items()}
    return [
        Figure(f"moves a second at {tables} typing tables", moves / window.seconds),
        Figure("counted requests a second", window.traffic.counted / window.seconds),
        Figure("429 replies", window.traffic.statuses[429]),
        Figure("prompt behind, p99", behind["prompt"], "s", most=behind["channel"]),
        Figure("channel behind, p99", behind["channel"], "s"),
        Figure("panel behind, p99", behind["panel"], "s"),
    ]
