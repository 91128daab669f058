"""`chabudai health`"""

import argparse

from bot.cli.output import print_json
from bot.config_file import add_config_argument, load_config
from bot.errors import ExplainedError
from bot.hosting.health import state_of
from bot.terminal import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_config_argument(parser)


def execute(args: argparse.Namespace) -> None:
    state = state_of(load_config(args.config))
    if args.json:
        print_json({"ok": state == "connected", "bot": state})
    if state != "connected":
        raise ExplainedError(say(f"health.{state}"))
    if not args.json:
        print(say("health.connected"))
