"""`chabudai adopt`: move the database to the application whose token is configured."""

import argparse
import asyncio
import logging

from bot.cli.streams import print_json
from bot.config import Config
from bot.config.file import add_config_argument, load_config
from bot.hosting import application
from bot.hosting.login import require_token, visiting
from bot.hosting.permissions import invite_link
from bot.hosting.serving import start_logging
from bot.store.opening import claim_database
from bot.store.schema import migrate
from bot.terminal import printable, say
from bot.terminal.errors import ExplainedError

add_arguments = add_config_argument


async def _adopt(config: Config) -> tuple[str, int, bool]:
    """The bot's name and application, and whether the database has moved."""
    async with await claim_database(config.storage) as database:
        if await database.is_in_use():
            raise ExplainedError(say("adopt.running"))
        async with visiting(config.discord) as client:
            name, application_id = printable(client.user), client.application_id or 0
        if has_moved := await application.owner_of(database) != application_id:
            await migrate(database)
            await application.hand_over(database, application_id)
        return name, application_id, has_moved


def execute(args: argparse.Namespace) -> None:
    config = load_config(args.config)
    require_token(config.discord)
    start_logging(logging.WARNING)
    name, application_id, has_moved = asyncio.run(_adopt(config))
    link, days = invite_link(application_id), config.storage.purge_after_days
    if args.json:
        print_json({"bot": name, "application": str(application_id), "invite": link})
    else:
        print(say("adopt.done" if has_moved else "adopt.already", name=name, link=link, days=days))
