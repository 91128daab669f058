"""`chabudai run`"""

import argparse
import asyncio
import gc

from bot.cli.streams import print_json
from bot.config.file import DEFAULT_PATH, add_config_argument, load_config
from bot.hosting.serving import serve, start_logging
from bot.store.files import make_private
from bot.terminal import say
from bot.terminal.errors import BadInputError

add_arguments = add_config_argument


def execute(args: argparse.Namespace) -> None:
    config = load_config(args.config)
    if not config.discord.token:
        raise BadInputError(say("discord.no_token", steps=say("discord.token_steps")))

    def announce(invite: str) -> None:
        if args.json:
            print_json({"invite": invite})
        else:
            print(say("run.logged_in", link=invite), flush=True)

    make_private([args.config or DEFAULT_PATH])
    start_logging()
    # A full collection stops every table. So it passes over the libraries, and comes seldom.
    # At 150 tables this takes press to answer at p99 from about 85 ms to about 40 ms.
    gc.freeze()
    gc.set_threshold(1500, 10, 100)
    asyncio.run(serve(config, announce))
