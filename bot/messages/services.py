"""The long-lived parts of a running bot, which messages and cogs share."""

import asyncio

import discord

from bot.config import Config
from bot.config.sharding import DM_SHARD
from bot.screens.panel_state import PanelStates
from bot.screens.presenter import Presenter
from bot.session.core import Core
from bot.store.database import Database
from bot.timing.clock import Clock
from bot.wire.api import Api
from bot.wire.budget import Budget, pacing
from bot.wire.gateway import GatewayWatch
from bot.wire.watch import RequestWatch
from bot.workers.pictures import PictureRenderer
from engine.words.referee import Referee

# An answer takes several turns of the loop, and should not meet a redrawing in each.
_TURNS_BETWEEN = 4


class RedrawQueue:
    """Lets one redrawing at a time onto the event loop, so that presses overtake a backlog."""

    def __init__(self, pictures: PictureRenderer) -> None:
        self._pictures = pictures
        self._lock = asyncio.Lock()

    async def enter(self) -> None:
        async with self._lock:
            for _ in range(_TURNS_BETWEEN):
                await asyncio.sleep(0)
            # Or an answer's picture would be drawn after the whole backlog's.
            await self._pictures.catch_up()


class Services(Core):
    def __init__(
        self,
        config: Config,
        database: Database,
        referee: Referee,
        clock: Clock,
        client: discord.AutoShardedClient,
    ) -> None:
        super().__init__(config, database, referee, clock)
        self.client, settings = client, config.discord
        self.has_page = bool(config.web.public_url)
        per_second = self.sharding.share_of(settings.requests_per_second)
        # Another process's answers would replace attachments unseen.
        reuses = settings.reuse_pictures and self.sharding.is_alone
        self.api = Api(client, Budget(per_second, clock), clock, reuses_pictures=reuses)
        self.gateway = GatewayWatch(client, clock, self.downtime)
        self.redraws = RedrawQueue(self.api.pictures)
        self.panel_states = PanelStates(clock)
        self.presenters: dict[str, Presenter] = {}
        # Every table is played through DMs too.
        for shard_id in (DM_SHARD, *self.sharding.ids):
            self.downtime.begin(shard_id)
        watch = RequestWatch(self.tasks, self.downtime, self.api.probe)
        self.http_trace = watch.add_to(pacing(per_second))
