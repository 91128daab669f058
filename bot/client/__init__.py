"""The discord.py client: it builds the shared parts, loads the cogs and routes interactions."""

import asyncio
import importlib
import logging
import pkgutil
import sys
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.config import Config
from bot.inputs.actions import PlayerActions
from bot.inputs.calling import CALL_LIST_CONTROL
from bot.inputs.controls import Controls
from bot.inputs.opening import Opener
from bot.inputs.typed import Typed
from bot.messages.front_end import Messages
from bot.messages.notices import MUTE_CONTROL
from bot.messages.services import Services
from bot.screens import presenter
from bot.screens.presenter import Presenter
from bot.screens.scene import GAME_CONTROL, TABLE_CONTROL
from bot.screens.table import TOUCH_CONTROL
from bot.session.peers import asker
from bot.session.sessions import Sessions
from bot.store.database import Database, StorageError, storage_refusal
from bot.timing.clock import Clock
from bot.timing.downtime import STORAGE
from bot.timing.jobs import Tasks
from bot.ui.commands import Translator, both, option
from bot.ui.text import explain, language_of
from bot.web.links import announce_address, answer_with_link
from bot.web.site import Site
from bot.wire.call import Call
from bot.wire.commands import CommandSync
from bot.wire.login import ignore_own_edits
from bot.wire.waits import Throttle
from bot.wire.watch import LONGEST_SLEEP_SECONDS
from engine.game import RefusedError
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
        self.services = services = Services(config, database, referee, clock or Clock(), self)
        sharding = services.sharding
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
            http_trace=services.http_trace,
            max_ratelimit_timeout=LONGEST_SLEEP_SECONDS,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=False
            ),
        )
        ignore_own_edits(self)
        self._answering = Tasks(services.clock)
        """The presses, commands, typed lines and other events that are under way."""
        self._wrapped_listeners: dict[tuple[Listener, str], Listener] = {}
        self.before_play: list[Callable[[], Awaitable[None]]] = []
        """Each runs at start-up, once every cog is loaded and before any table is taken up."""
        self.sessions = Sessions(services)
        self.messages = Messages(services, self.sessions)
        self.actions = PlayerActions(services, self.sessions, self.messages)
        self.opener = Opener(self.actions)
        self.controls = Controls(self.actions, self.opener)
        self.calling = self.controls.calling
        self.typed = Typed(self.actions)
        rematches = self.calling.rematches
        self.site = Site(services, self.sessions, rematches) if services.has_page else None
        self.throttle = Throttle(config.limits.clicks_per_second, services.clock)
        self.routes: dict[str, Route] = {
            GAME_CONTROL: self.controls.on_game_control,
            TABLE_CONTROL: self.controls.on_table_control,
            CALL_LIST_CONTROL: self.calling.on_call_list_control,
            MUTE_CONTROL: self.calling.on_mute_control,
            TOUCH_CONTROL: partial(answer_with_link, self.actions),
        }
        self.quick_routes = {GAME_CONTROL, TABLE_CONTROL, TOUCH_CONTROL}
        """They only show things, or themselves refuse a hasty tap that would do more."""
        self.command_sync = CommandSync(
            self.tree, services.api, services.tasks, writes=sharding.owns(0)
        )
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

    def add_game(self, presenter: Presenter, japanese: str, about: app_commands.locale_str) -> None:
        """With the command that opens its table, which has the game's name in English."""
        name = presenter.game.name

        @app_commands.command(name=both(name, japanese), description=about)
        @option("invite", "招待", "Someone to invite", "いっしょに遊びたい人")
        async def open_table(
            asked: discord.Interaction, invite: discord.User | None = None
        ) -> None:
            await self.handle(asked, lambda call: self.calling.open(call, name, invite))

        self.tree.add_command(open_table, override=True)
        self.services.presenters[presenter.game.name] = presenter
        self.services.writer.games[presenter.game.name] = presenter.game

    def presenter_named(self, name: str) -> Presenter:
        return presenter.game_named(self.services.presenters.values(), name)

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
        await self.sessions.start()
        await announce_address(services)
        if self.site:
            await self.site.start()
        await self.tree.set_translator(Translator())
        await self.command_sync.attempt()

    async def connect(self, *, reconnect: bool = True) -> None:
        self.services.gateway.start()
        self.services.clock.follow_system(self.services.downtime.add, self.sessions.replan)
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
            self.services.downtime.begin(STORAGE)
            await self._refuse(call, call.text(f"refusal.{storage_refusal(error)}"))
        except Exception:
            log.exception("An interaction failed")
            await self._refuse(call, call.text("refusal.failed"))
        await call.acknowledge()

    async def _refuse(self, call: Call, why: str) -> None:
        if await call.refuse(f"⚠️ {why}") and (message := call.interaction.message):
            self.messages.redraw(call.control, message.id)

    async def _route(self, call: Call) -> None:
        name, _, rest = call.control.partition(":")
        if name not in self.routes:
            raise RefusedError("unknown_control")
        if name not in self.quick_routes:
            call.require_a_look()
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
        for posted in self.messages.public.at(message.channel.id) if message.guild else ():
            posted.note_chatter(message.channel.id)
        is_heard = message.guild is None or self.services.config.discord.message_content
        if is_heard and message.content and self.throttle.admits(message.author.id):
            asker.set(message.author.id)
            await (self.typed.in_channel if message.guild else self.typed.in_dm)(message)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.services.downtime.end(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.services.downtime.end(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.services.downtime.begin(shard_id)

    async def stop_tables(self) -> None:
        """Finish what people have begun. The rest is stored, and resumes next time."""
        self.services.gateway.stop()
        self.sessions.stop_clocks()
        if self.site:
            await self.site.stop()
        await self._answering.stop(_PATIENCE_WITH_PRESSES_SECONDS)
        self.messages.keep_digests()
        self.sessions.close()
        await self.services.tasks.stop(_PATIENCE_AT_SHUTDOWN_SECONDS)
        await asyncio.to_thread(self.services.cpus.close)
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


async def game_choices(asked: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Autocomplete for a game option, so that a new game needs no change to any command."""
    presenters = cast(Chabudai, asked.client).services.presenters.values()
    language = language_of(asked.locale)
    return [
        app_commands.Choice(name=each.catalog[language]("game.title"), value=each.game.name)
        for each in presenter.games_like(presenters, typed)
    ]
