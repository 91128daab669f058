"""Runs the bot until it is told to stop, and explains why it could not start."""

import asyncio
import logging
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import discord

from bot.client import Chabudai
from bot.config import Config, DiscordConfig
from bot.errors import BadInputError, ExplainedError
from bot.store.opening import open_database
from bot.wire import errors
from bot.wire.login import log_in
from bot.words import load_referee
from engine.words.referee import Referee, find_referee

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)
TOKEN_STEPS = (
    "In Discord's developer portal (https://discord.com/developers/applications), open your "
    "application, choose Bot, then Reset Token. Put the token in config.toml as `token` under "
    "[discord], or in the environment variable DISCORD_TOKEN."
)
_AUTHENTICATION_FAILED = 4004


def start_logging(level: int = logging.INFO) -> None:
    logging.basicConfig(
        level=level, stream=sys.stderr, format="%(asctime)s %(levelname)s %(name)s: %(message)s"
    )
    logging.getLogger("discord").setLevel(logging.WARNING)
    logging.getLogger().handlers[0].addFilter(_without_expected_tracebacks)
    # The bot has no voice features to miss.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def _without_expected_tracebacks(record: logging.LogRecord) -> bool:
    """discord.py logs each lost connection as an error, though it then reconnects."""
    error = record.exc_info[1] if record.exc_info else None
    lost = (*errors.REQUEST_ERRORS, discord.ConnectionClosed, discord.GatewayNotFound)
    if record.name.startswith("discord.") and isinstance(error, lost):
        record.msg = f"{record.getMessage()} ({errors.describe(error)})"
        record.args, record.exc_info = (), None
        record.levelno, record.levelname = logging.WARNING, "WARNING"
    return True


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(
        application_id, permissions=PERMISSIONS, scopes=("bot", "applications.commands")
    )


@contextmanager
def _explaining_failure() -> Iterator[None]:
    try:
        yield
    except discord.PrivilegedIntentsRequired:
        raise BadInputError(
            "message_content is on, but the application may not use it. In the developer portal, "
            "under Bot, switch on Message Content Intent, or set message_content = false."
        ) from None
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if getattr(error, "code", _AUTHENTICATION_FAILED) != _AUTHENTICATION_FAILED:
            raise ExplainedError(f"Discord closed the connection: {error}") from None
        raise BadInputError(f"Discord refused the token. {TOKEN_STEPS}") from None
    except (*errors.REQUEST_ERRORS, discord.GatewayNotFound) as error:
        raise ExplainedError(
            f"cannot reach Discord ({errors.describe(error)}). Check the network, and "
            "discord.api_url if it is set."
        ) from None


async def _connect(bot: Chabudai, on_login: Callable[[str], None]) -> None:
    with _explaining_failure():
        await log_in(bot, bot.services.config.discord)
        on_login(invite_link(bot.application_id or 0))
        await bot.connect()


async def _ready_referee(settings: DiscordConfig) -> Referee:
    if referee := find_referee():
        return referee
    # Nobody should sit through the index's build only to hear that their token is wrong.
    with _explaining_failure():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await log_in(client, settings)
    return load_referee()


async def serve(config: Config, on_login: Callable[[str], None] = lambda invite: None) -> None:
    """Run until cancelled, or until SIGINT or SIGTERM. `on_login` is given the invite link."""
    database = await open_database(config.storage)
    try:
        bot = Chabudai(config, database, await _ready_referee(config.discord))
        async with bot:
            connection = asyncio.create_task(_connect(bot, on_login))
            stop = asyncio.Event()
            connection.add_done_callback(lambda _: stop.set())
            for number in (signal.SIGINT, signal.SIGTERM):
                # Windows has no such handlers: there Ctrl-C cancels this task instead.
                with suppress(NotImplementedError):
                    asyncio.get_running_loop().add_signal_handler(number, stop.set)
            try:
                await stop.wait()
            finally:
                connection.cancel()
                with suppress(asyncio.CancelledError):
                    await connection
    finally:
        await database.close()
