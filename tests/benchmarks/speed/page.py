"""Many tables at a move every 5 s, with everyone on the touch table."""

import asyncio
import random
import time

from tests.benchmarks.crowd.ledger import ledgers
from tests.benchmarks.crowd.player import Bell, Habits
from tests.benchmarks.speed.venue import GAMES, Figure, percentile, venue, wait_for, watch
from tests.harness.page_play import answer_prompt, is_asked
from tests.harness.tabs import Tab, links_in, web_settings

_MOVES = ("SayWord", "DiscardTile", "Place", "PlaySkull")
_PING_SECONDS = 7


class _Seat(Tab):
    """It notes how long after another seat's tap a move is on its page."""

    def __init__(self, link, table, lags):
        super().__init__(link)
        self._table, self._lags, self.bell = table, lags, Bell()
        self._awaited, self._news = None, None
        self.on_frame = self._notice
        table.append(self)

    def _notice(self, frame):
        self.heard.clear()
        if self._awaited and frame["news"] != self._news:
            self._lags.append((self._awaited, time.time() - self._awaited))
        if frame["news"] != self._news:
            self._awaited, self._news = None, frame["news"]
        self.bell.ring()

    async def act(self, request, **fields):
        others = [seat for seat in self._table if seat is not self and request["type"] in _MOVES]
        for seat in others:
            seat._awaited = time.time()
        done = await super().act(request, **fields)
        # A refused word is no move, and a rare one is told only once nobody has objected.
        if "code" in done or self.view.get("phase") == "object":
            for seat in others:
                seat._awaited = None
        return done

    @property
    def is_on_turn(self):
        view, hand = self.view, self.view["hand"]
        is_discarding = isinstance(hand, dict) and hand["asked"] == "turn"
        return is_discarding or view.get("phase") == "speak" or bool(view.get("options"))

    @property
    def owes_something(self):
        return is_asked(self) or (self.frame["ending"] and not self.frame["ending"]["hasAsked"])


async def _play(party, player, table, lags):
    person, rng = player.person, random.Random(player.person.name)
    await wait_for(player.panel)
    reply = await (await person.click(player.panel(), f"touch:{party.table}")).reply()
    seat = _Seat(links_in(reply)[0], table, lags)
    try:
        await seat.sign_in()
        await seat.connect()
        while True:
            if not await seat.bell.until(lambda: seat.owes_something, _PING_SECONDS):
                await seat.catch_up()
                continue
            prompt = seat.frame["prompt"]
            await (party.next_beat() if seat.is_on_turn else asyncio.sleep(rng.uniform(0.3, 0.8)))
            if seat.frame["ending"]:
                await seat.command("rematch")
            elif is_asked(seat) and seat.frame["prompt"] == prompt:
                await answer_prompt(seat, rng)
    finally:
        await seat.close()


async def _host(place, party, lags):
    await party.open_table()
    place.discord.age_tokens(only_in=party.channel)
    table = []
    await asyncio.gather(*(_play(party, player, table, lags) for player in party.players))


async def _run(tables, seconds, **settings):
    async with venue(enforce_limits=True, web=web_settings(), **settings) as place:
        lags, uploads, hosts = [], [], []

        def note_upload(change):
            if (message := change.message) and message.channel.recipient and message.attachments:
                uploads.append(time.time())

        place.discord.subscribe(note_upload)
        await place.bot.start()
        for number in range(tables):
            cpus = ("hard",) * 3 if number % 10 == 9 else ()
            habits = Habits(seconds_a_move=5)
            party = place.crowd.add(GAMES[number % 3], habits, humans=4 - len(cpus), cpus=cpus)
            hosts.append(asyncio.create_task(_host(place, party, lags)))
            await asyncio.sleep(0.25)
        with place.bot.on_its_own_core():
            await asyncio.sleep(20)
            window = await watch(place, seconds)
        for host in hosts:
            host.cancel()
        for result in await asyncio.gather(*hosts, return_exceptions=True):
            if isinstance(result, Exception):
                raise result
        stored = ledgers(place.bot.database).values()
    moves = sum(window.holds(entry) for ledger in stored for entry in ledger.moves)
    within = [lag for at, lag in lags if window.start <= at < window.end]
    return window, moves, within, sum(window.start <= at < window.end for at in uploads)


async def measure(tables=150, seconds=30):
    window, moves, lags, uploads = await _run(tables, seconds)
    alone, moves_alone, *_ = await _run(
        tables, seconds, entry=("tests.benchmarks.speed.no_channel",)
    )
    return [
        Figure(
            f"moves a second at {tables} tables", moves / window.seconds, least=0.95 * tables / 5
        ),
        Figure(
            "from a tap to the others' pages, p99", 1000 * percentile(lags, 0.99), "ms", most=100
        ),
        Figure("the same, p50", 1000 * percentile(lags, 0.5), "ms"),
        Figure("panels uploaded", uploads, most=0),
        Figure("counted requests a move", window.traffic.counted / moves),
        Figure("CPU time a move", 1000 * window.cpu_seconds / moves, "ms"),
        Figure(
            "the same without the channel's message",
            1000 * alone.cpu_seconds / moves_alone,
            "ms",
            most=10,
        ),
    ]
