"""The discord.py client: it builds the shared parts, loads the cogs and routes interactions."""

import importlib
import logging
import pkgutil
import sys
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.clock import Clock, Tasks
from bot.config import Config
from bot.inputs.actions import PlayerActions
from bot.inputs.calling import CALL_LIST_CONTROL
from bot.inputs.controls import Controls
from bot.inputs.opening import Opener
from bot.inputs.typed import Typed
from bot.live.news import asker
from bot.live.notices import MUTE_CONTROL
from bot.live.registry import LiveTables
from bot.refusals import RefusedError, explain
from bot.services import Services
from bot.sharding import Sharding
from bot.store.database import Database, StorageError, storage_refusal
from bot.tables import game_names
from bot.tables.downtime import QUIET, REQUESTS, STORAGE
from bot.tables.panel_state import PanelStates
from bot.tables.presenter import AnyPresenter
from bot.tables.scene import GAME_CONTROL, TABLE_CONTROL
from bot.tables.writer import TableWriter
from bot.throttle import Throttle
from bot.ui.commands import Translator
from bot.ui.text import language_of
from bot.wire import errors
from bot.wire.api import Api
from bot.wire.budget import Budget
from bot.wire.call import Call
from bot.wire.gateway import GatewayWatch
from bot.wire.pacing import pacing
from bot.wire.redraws import RedrawQueue
from bot.wire.watch import LONGEST_SLEEP_SECONDS, RequestWatch
from bot.workers.cpus import CpuPool
from bot.workers.pictures import PictureRenderer
from engine.words.referee import Referee

log = logging.getLogger(__name__)

Route = Callable[[Call, str], Awaitable[None]]
"""Handles a control, given what follows the first colon of its custom id."""
Listener = Callable[..., Coroutine[Any, Any, Any]]

_COGS = "cogs"
# The bot reads none, but discord.py gives a cog `on_message_edit` only for a cached message.
_CACHED_MESSAGES = 200
_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
# Together they leave time for a backup within the 10 s that Docker allows.
_PATIENCE_WITH_PRESSES_SECONDS, _PATIENCE_AT_SHUTDOWN_SECONDS = 5.0, 2.0


class Chabudai(commands.AutoShardedBot):
    def __init__(
        self, config: Config, database: Database, referee: Referee, clock: Clock | None = None
    ) -> None:
        sharding = Sharding.of(config.discord)
        per_second = sharding.share_of(config.discord.requests_per_second)
        clock, tasks = clock or Clock(), Tasks()
        writer = TableWriter(database, clock, sharding)
        watch = RequestWatch(
            clock,
            on_outage=partial(writer.downtime.begin, REQUESTS),
            on_recovery=lambda: self.live.requests_work(),
            probe=lambda: tasks.spawn(self.services.api.probe()),
        )
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(
                guilds=True, messages=True, message_content=config.discord.message_content
            ),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=_CACHED_MESSAGES,
            shard_count=sharding.count,
            shard_ids=list(sharding.ids),
            http_trace=watch.add_to(pacing(per_second)),
            max_ratelimit_timeout=LONGEST_SLEEP_SECONDS,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=False
            ),
        )
        # Another process's answers would replace attachments unseen.
        reuses_pictures = config.discord.reuse_pictures and sharding.is_alone
        budget, pictures = Budget(per_second, clock), PictureRenderer()
        self.services = services = Services(
            config=config,
            clock=clock,
            tasks=tasks,
            database=database,
            referee=referee,
            api=Api(self, pictures, budget, clock, reuses_pictures=reuses_pictures),
            budget=budget,
            gateway=GatewayWatch(
                self,
                clock,
                on_quiet=lambda shard_id, since: writer.downtime.begin((QUIET, shard_id), since),
                on_heard=lambda shard_id: writer.downtime.end((QUIET, shard_id)),
            ),
            writer=writer,
            cpus=CpuPool(config.play.cpu_workers),
            panel_states=PanelStates(clock),
            redraws=RedrawQueue(pictures),
        )
        self._answering = Tasks()
        """The presses, commands, typed lines and other events that are under way."""
        self._wrapped_listeners: dict[tuple[Listener, str], Listener] = {}
        self.before_play: list[Callable[[], Awaitable[None]]] = []
        """Each runs at start-up, once every cog is loaded and before any table is taken up."""
        self.live = LiveTables(services)
        self.actions = PlayerActions(services, self.live)
        self.opener = Opener(self.actions)
        self.controls = Controls(self.actions, self.opener)
        self.calling = self.controls.calling
        self.typed = Typed(self.actions)
        self.throttle = Throttle(config.limits.clicks_per_second, clock)
        self.routes: dict[str, Route] = {
            GAME_CONTROL: self.controls.on_game_control,
            TABLE_CONTROL: self.controls.on_table_control,
            CALL_LIST_CONTROL: self.calling.on_call_list_control,
            MUTE_CONTROL: self.calling.on_mute_control,
        }
        self.tree.error(self._on_command_error)

    def add_listener(self, func: Listener, /, name: str = "") -> None:
        """So that a stop waits for it, as for a press."""

        async def listen(*args: object) -> None:
            if self._answering.adopt():
                await func(*args)

        self._wrapped_listeners[func, name] = listen
        super().add_listener(listen, name or func.__name__)

    def remove_listener(self, func: Listener, /, name: str = "") -> None:
        super().remove_listener(
            self._wrapped_listeners.pop((func, name), func), name or func.__name__
        )

    def add_game(self, presenter: AnyPresenter) -> None:
        self.services.presenters[presenter.game.name] = presenter
        self.services.writer.games[presenter.game.name] = presenter.game

    def presenter_named(self, name: str) -> AnyPresenter:
        return game_names.game_named(self.services.presenters.values(), name)

    def game_choices(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        """Autocomplete for a game option, so that a new game needs no change to any command."""
        language = language_of(interaction.locale)
        return [
            app_commands.Choice(name=each.catalog[language]("game.title"), value=each.game.name)
            for each in game_names.games_like(self.services.presenters.values(), typed)
        ]

    async def load_cogs(self) -> None:
        """Load every module of the `cogs` package. Found by name, as `bot` may not import it."""
        for module in pkgutil.iter_modules(pkgutil.resolve_name(_COGS).__path__):
            # Only an ordinary import also makes the module an attribute of its package.
            await self.load_extension(importlib.import_module(f"{_COGS}.{module.name}").__name__)

    async def setup_hook(self) -> None:
        services = self.services
        await self.load_cogs()
        for prepare in self.before_play:
            await prepare()
        await self.live.start()
        await self.tree.set_translator(Translator())
        api, is_first = services.api, services.writer.sharding.owns(0)
        try:
            await (api.sync_commands if is_first else api.read_commands)(self.tree)
        except errors.REQUEST_ERRORS as error:
            log.warning("Could not sync the slash commands: %s", errors.describe(error))

    async def connect(self, *, reconnect: bool = True) -> None:
        self.services.gateway.start()
        self.services.clock.follow_system(self.services.writer.downtime.add, self.live.replan)
        await super().connect(reconnect=reconnect)

    async def handle(
        self, interaction: discord.Interaction, handler: Callable[[Call], Awaitable[object]]
    ) -> None:
        """Run a command's or control's handler, and see that the caller always gets an answer."""
        services = self.services
        if not self._answering.adopt():
            return
        call = Call(interaction, services.api, services.clock, services.tasks)
        asker.set(call.user_id)
        try:
            if not self.throttle.admits(call.user_id):
                raise RefusedError("too_fast")
            if call.is_among_strangers:
                raise RefusedError("elsewhere")
            await handler(call)
        except RefusedError as error:
            await self._refuse(call, explain(error.refusal, call.text))
        except StorageError as error:
            log.warning("A request was refused: %s", error)
            self.services.writer.downtime.begin(STORAGE)
            await self._refuse(call, call.text(f"refusal.{storage_refusal(error)}"))
        except Exception:
            log.exception("An interaction failed")
            await self._refuse(call, call.text("refusal.failed"))
        await call.acknowledge()

    async def _refuse(self, call: Call, why: str) -> None:
        if await call.refuse(f"⚠️ {why}") and (message := call.interaction.message):
            self.live.redraw(call.control, message.id)

    async def _route(self, call: Call) -> None:
        name, _, rest = call.control.partition(":")
        if name not in self.routes:
            raise RefusedError("unknown_control")
        await self.routes[name](call, rest)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _CONTROLS:
            await self.handle(interaction, self._route)

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Only a command that Discord knows in another form than ours can get here."""

        async def refuse(call: Call) -> None:
            raise RefusedError("unknown_control")

        log.warning("A slash command could not be run: %s", error)
        await self.handle(interaction, refuse)

    async def on_message(self, message: discord.Message, /) -> None:
        if message.author.bot or not self._answering.adopt():
            return
        if message.guild is not None:
            for running in self.live.in_channel(message.channel.id):
                running.channel.note_chatter(message.channel.id)
        is_heard = message.guild is None or self.services.config.discord.message_content
        if is_heard and message.content and self.throttle.admits(message.author.id):
            asker.set(message.author.id)
            await (self.typed.in_channel if message.guild else self.typed.in_dm)(message)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.live.shard_up(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.live.shard_up(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.live.shard_down(shard_id)

    async def stop_tables(self) -> None:
        """Finish what people have begun. The rest is stored, and resumes next time."""
        self.services.gateway.stop()
        self.live.stop_clocks()
        await self._answering.stop(_PATIENCE_WITH_PRESSES_SECONDS)
        self.live.close()
        await self.services.tasks.stop(_PATIENCE_AT_SHUTDOWN_SECONDS)
        self.services.cpus.close()
        self.services.api.pictures.close()

    async def close(self) -> None:
        await self.stop_tables()
        loaded = {name: sys.modules[name] for name in sys.modules if name.startswith(f"{_COGS}.")}
        await super().close()
        # Unloading forgets the cogs' modules, and a later import would make second copies of them.
        sys.modules.update(loaded)


class BotCog(commands.Cog):
    """Base of this project's cogs."""

    def __init__(self, bot: Chabudai) -> None:
        self.bot = bot
        self.services = bot.services
