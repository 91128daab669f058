"""The long-lived parts that every session shares."""

from bot.config import Config
from bot.config.sharding import Sharding
from bot.store.database import Database
from bot.tables.match import Match
from bot.tables.writer import TableWriter
from bot.timing.clock import Clock
from bot.timing.jobs import Tasks
from bot.workers.cpus import CpuPool
from engine.words.referee import Referee, Words


class Core:
    def __init__(self, config: Config, database: Database, referee: Referee, clock: Clock) -> None:
        self.config, self.database, self.referee, self.clock = config, database, referee, clock
        self.sharding = Sharding.of(config.discord)
        self.tasks = Tasks(clock)
        self.writer = TableWriter(database, clock, self.sharding)
        self.downtime = self.writer.downtime
        self.cpus = CpuPool(config.play.cpu_workers)
        self.awaiting_advice: set[int] = set()
        """The people for whom a hint is being worked out."""
        self.on_page: set[tuple[str, int]] = set()
        """The tables and users of those who are playing on the touch table just now."""

    def words_at(self, match: Match) -> Words:
        return Words(self.referee, match.rulings)
