"""The long-lived parts of a running bot, which tables and cogs share."""

from dataclasses import dataclass, field

from bot.clock import Clock, Tasks
from bot.config import Config
from bot.store import words
from bot.store.database import Database
from bot.tables.panel_state import PanelStates
from bot.tables.presenter import AnyPresenter, Words
from bot.tables.writer import TableWriter
from bot.wire.api import Api
from bot.wire.budget import Budget
from bot.wire.gateway import GatewayWatch
from bot.wire.redraws import RedrawQueue
from bot.workers.cpus import CpuPool
from engine.words.referee import Referee


@dataclass(frozen=True)
class Services:
    config: Config
    clock: Clock
    tasks: Tasks
    database: Database
    referee: Referee
    api: Api
    budget: Budget
    gateway: GatewayWatch
    writer: TableWriter
    cpus: CpuPool
    panel_states: PanelStates
    redraws: RedrawQueue = field(default_factory=RedrawQueue)
    presenters: dict[str, AnyPresenter] = field(default_factory=dict)

    async def words_of(self, guild_id: int) -> Words:
        return Words(self.referee, await words.rulings(self.database, guild_id))
