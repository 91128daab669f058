"""`chabudai health`"""

import argparse

from bot.cli.streams import print_json
from bot.config.file import add_config_argument, load_config
from bot.hosting.health import state_of
from bot.terminal import say
from bot.terminal.errors import ExplainedError

add_arguments = add_config_argument


def execute(args: argparse.Namespace) -> None:
    state = state_of(load_config(args.config))
    if args.json:
        print_json({"ok": state == "connected", "bot": state})
    if state != "connected":
        raise ExplainedError(say(f"health.{state}"))
    if not args.json:
        print(say("health.connected"))
