"""Runs every check in turn. One that others depend on ends the run when it fails."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import discord

from bot.config import Config
from bot.config_file import DEFAULT_PATH, load_config
from bot.errors import BadInputError, ExplainedError
from bot.hosting import application, discord_checks, local_checks
from bot.hosting.check import Check, failed, passed
from bot.hosting.live_checks import check_live
from bot.hosting.login import visiting
from bot.store.opening import open_for_reading
from bot.terminal import printable, say


async def _check_application(config: Config, client: discord.Client) -> AsyncIterator[Check]:
    """Nothing where the database cannot be read, which its own check has said."""
    with suppress(ExplainedError):
        database = await open_for_reading(config.storage)
        try:
            await application.refuse_anothers(database, client)
        except BadInputError as error:
            yield Check("application", False, str(error))
        else:
            yield passed("application", "own")
        finally:
            await database.close()


async def _at_discord(config: Config, channel_id: int | None) -> AsyncIterator[Check]:
    if not config.discord.token:
        yield Check("token", False, say("discord.no_token", steps=say("discord.token_steps")))
        return
    replies = discord_checks.Replies()
    async with AsyncExitStack() as stack:
        try:
            client = await stack.enter_async_context(visiting(config.discord, replies.trace))
        except ExplainedError as error:
            yield Check("token", False, str(error))
            return
        assert client.application is not None
        yield passed("token", "accepted", name=printable(client.user))
        async for check in _check_application(config, client):
            yield check
        yield discord_checks.check_clock(replies.drift)
        yield discord_checks.check_intents(client.application, config.discord)
        yield discord_checks.check_install_types(client.application)
        yield discord_checks.check_interactions(client.application)
        async for check in discord_checks.check_servers(client):
            yield check
        if channel_id is not None:
            async for check in check_live(client, config, channel_id, replies):
                yield check


async def examine(file: Path | None, channel_id: int | None = None) -> AsyncIterator[Check]:
    """With a `channel_id`, it also posts there, to see whether Discord acts as we believe."""
    try:
        config = load_config(file)
    except BadInputError as error:
        yield Check("config", False, str(error))
        yield failed("token", "unchecked")
        return
    yield local_checks.check_config(file or DEFAULT_PATH, config)
    yield await local_checks.check_database(config.storage)
    yield local_checks.check_backups(config.storage)
    yield local_checks.check_index()
    yield local_checks.check_bot(config)
    async for check in _at_discord(config, channel_id):
        yield check
