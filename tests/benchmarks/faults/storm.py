"""One run: parties play on a failing network while the bot is killed again and again."""

import asyncio
import json
import random
import time
from collections import Counter
from contextlib import suppress
from dataclasses import asdict, dataclass, field

import psutil

from bot.playground import Faults, StandIn
from tests.benchmarks.crowd.ledger import ledgers, query
from tests.benchmarks.crowd.party import Crowd
from tests.benchmarks.crowd.player import Habits
from tests.benchmarks.crowd.process import BotProcess
from tests.benchmarks.faults import judges
from tests.benchmarks.faults.refusals import Refusals

_GAMES = ("tanen", "mahjong", "majoris")
_HUMANS = (2, 4, 3, 1)
_CHOICES = ("quick", "relaxed")
_HABITS = Habits(
    between_taps=(0.05, 0.6), whim=0.15, typing=0.4, double_tap=0.15, junk=0.04, in_channel=0.4
)
_ACTIONS_BY_USER = """SELECT user_id, COUNT(*) FROM log JOIN seats USING (table_id)
    WHERE cause IN ('player', 'cpu') GROUP BY user_id"""


@dataclass(frozen=True)
class Plan:
    tables: int = 50
    kills: int = 100
    seed: int = 0
    longest_life: float = 5.0
    """The bot is killed at most this many seconds after it has connected."""
    kills_a_check: int = 20
    """After so many kills, the bot is left alone until every table has moved on."""
    actions_a_check: int = 4
    patience: float = 50.0
    """How long that may take. It is less than any turn's clock, so no time-out can help."""
    grace: float = 40.0
    """How long the channel has to catch up at the end, and a worker to exit after a kill."""
    bad_network: bool = True
    cpu_workers: int = 1
    plant: str | None = None
    long_outage: float = 75.0
    """Once, with the bot alive, every request fails for longer than a turn of Mad Tanen."""


@dataclass
class Report:
    faults: list[tuple[str, str]] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)
    """How much happened, to show that the run tested something."""

    @property
    def totals(self):
        return dict.fromkeys(judges.FAULTS, 0) | Counter(kind for kind, _ in self.faults)


def _network(plan):
    if not plan.bad_network:
        return Faults()
    return Faults(plan.seed, (0.005, 0.15), 0.02, 0.01, 0.01, 0.001, enforce_limits=True)


def _seat_parties(crowd, plan):
    """Every fifth party shares a channel, and so a thread; every seventh has a closed DM."""
    for number in range(plan.tables):
        game, humans = _GAMES[number % 3], _HUMANS[number % 4]
        seats = 4 if game == "mahjong" else max(humans, 3)
        party = crowd.add(
            game,
            _HABITS,
            humans=humans,
            channel=crowd.parties[-1].channel if number % 5 == 4 else None,
            cpus=("easy", "normal", "easy")[: seats - humans],
            choices=_CHOICES,
        )
        party.players[-1].person.dms_closed = number % 7 == 5


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


async def _poll(find_faults, patience):
    """The faults that are still there when patience runs out."""
    deadline = time.monotonic() + patience
    while (faults := list(find_faults())) and time.monotonic() < deadline:
        await asyncio.sleep(0.25)
    return faults


class Storm:
    def __init__(self, plan, discord, bot, crowd):
        self._plan, self._discord, self._bot, self._crowd = plan, discord, bot, crowd
        self._rng = random.Random(plan.seed)
        self._onlooker = judges.Onlooker(discord)
        self._refusals = Refusals(discord, crowd, random.Random(plan.seed))
        self._refusing = None
        self._faults, self._wakes, self._killed_at = [], [], []
        self._checks = self._children = 0

    async def _outliving(self, children):
        alive = await _poll(lambda: filter(_is_alive, children), self._plan.grace)
        for child in alive:
            with suppress(psutil.NoSuchProcess):
                child.kill()
        self._faults += [("worker", f"process {child.pid}") for child in alive]

    async def _ready(self):
        await self._bot.ready()
        self._refusals.has_logged_in = True

    async def _kill(self):
        self._refusals.let_a_bot_log_in()
        if not self._bot.is_running:
            self._faults.append(("error", "the bot stopped by itself"))
        self._killed_at.append(time.time())
        children = await self._bot.kill()
        self._children += len(children)
        self._wakes.append(asyncio.create_task(self._outliving(children)))

    def _stop_refusing(self):
        if self._refusing:
            self._refusing.cancel()
        self._refusing = None

    async def _check_progress(self):
        def actions():
            return Counter(dict(query(self._bot.database, _ACTIONS_BY_USER)))

        def laggards():
            since = actions() - before
            return [p for p in self._crowd.parties if since[p.host.id] < self._plan.actions_a_check]

        self._stop_refusing()
        await self._ready()
        if self._plan.bad_network and self._checks == 1:
            await self._refusals.outage(None, (self._plan.long_outage,) * 2)
        before = actions()
        self._checks += 1
        for party in await _poll(laggards, self._plan.patience):
            screens = [party.message, *(player.panel() for player in party.players)]
            self._faults.append(("stuck", f"{party.table}: {screens}"))

    async def _loiter(self):
        """Someone with no seat chats in the channels, and asks for a hand."""
        parties, rng = self._crowd.parties, random.Random(self._plan.seed)
        stranger = self._discord.add_person("stranger", *(p.channel.guild for p in parties))
        while True:
            await asyncio.sleep(10 / len(parties))
            party = rng.choice(parties)
            for _ in range(rng.randrange(6)):
                stranger.type((party.message or party).channel, "nice move")
            await party.open_hand(stranger)

    async def _play(self, progress):
        plan, bot, rng = self._plan, self._bot, self._rng
        await bot.ready()
        await self._crowd.start()
        for kill in range(1, plan.kills + 1):
            if plan.bad_network and not self._refusing:
                self._refusing = asyncio.create_task(self._refusals.run())
            # One kill in ten comes during start-up.
            if kill > 1 and rng.random() < 0.1:
                await asyncio.sleep(rng.uniform(0.3, 1.5))
            else:
                await self._ready()
                await asyncio.sleep(rng.uniform(0, plan.longest_life))
            await self._kill()
            await bot.launch()
            if kill % plan.kills_a_check == 0 and kill < plan.kills:
                await self._check_progress()
                progress(f"{kill} kills, {len(self._faults)} faults so far")
        await self._check_progress()

    async def run(self, progress):
        bot, crowd, traffic = self._bot, self._crowd, self._discord.traffic
        loitering = asyncio.create_task(self._loiter())
        try:
            await self._play(progress)
            loitering.cancel()
            await crowd.stop()
            until = time.time()
            self._faults += await _poll(
                lambda: judges.judge_channels(ledgers(bot.database), crowd, until),
                self._plan.grace,
            )
        finally:
            loitering.cancel()
            self._stop_refusing()
            await self._kill()
            await asyncio.gather(*self._wakes)
        stored = ledgers(bot.database)
        self._faults += judges.judge_tables(stored, crowd, self._onlooker)
        self._faults += [("error", line) for line in bot.errors()]
        self._faults += [("error", f"Discord refused {refusal}") for refusal in traffic.malformed]
        if self._faults:
            self._write_evidence()
        return Report(self._faults, self._counts(stored.values(), traffic))

    def _write_evidence(self):
        """What the people knew, beside the database and the log, which say what the bot did."""
        crowd = self._crowd
        evidence = {
            "plan": asdict(self._plan),
            "faults": self._faults,
            "kills": self._killed_at,
            "attempts": [vars(each) for player in crowd.players for each in player.attempts],
            "lines shown": [[*whose, seen] for whose, seen in crowd.sightings.items()],
        }
        file = self._bot.database.with_name("evidence.json")
        file.write_text(json.dumps(evidence, ensure_ascii=False, default=repr), encoding="utf-8")

    def _counts(self, stored, traffic):
        attempts = [attempt for player in self._crowd.players for attempt in player.attempts]
        entries = [entry for ledger in stored for entry in ledger.entries]
        facts = b"".join(bytes(event.fact) for entry in entries for event in entry.events)
        return {
            "kills": self._plan.kills,
            "checks that every table moves on": self._checks,
            "matches finished": sum(ledger.table.status == "finished" for ledger in stored),
            "actions stored": sum(entry.cause != "table" for entry in entries),
            "actions confirmed to their player": sum(attempt.confirmed for attempt in attempts),
            "votes": facts.count(b'"VoteOpened"') + facts.count(b'"BallotOpened"'),
            "discards called": facts.count(b'"Called"'),
            "spells of refusals": self._refusals.counts.total(),
            "hands shown": sum(map(len, self._onlooker.hands.values())),
            "child processes watched": self._children,
            "presses never answered": traffic.unanswered,
            "429 replies": traffic.statuses[429],
            "429s for passing a limit": traffic.over_limit,
            "5xx replies": sum(n for status, n in traffic.statuses.items() if status >= 500),
            "gateway resumes": traffic.resumes,
        }


async def run(plan, folder, progress=lambda line: None):
    entry = ("tests.benchmarks.faults.plants", plan.plant) if plan.plant else ("bot",)
    play = {"cpu_pace": 0.2, "cpu_workers": plan.cpu_workers}
    async with (
        StandIn(faults=_network(plan), keep_files=False) as discord,
        Crowd(discord, plan.seed) as crowd,
    ):
        _seat_parties(crowd, plan)
        async with BotProcess(discord, folder, entry=entry, play=play) as bot:
            return await Storm(plan, discord, bot, crowd).run(progress)
