"""`chabudai autostart`"""

import argparse
import asyncio
import logging
import time
from contextlib import suppress
from pathlib import Path

from bot.cli.streams import print_json
from bot.config import Config, DiscordConfig
from bot.config.file import DEFAULT_PATH, add_config_argument, load_config, token_from_environment
from bot.hosting.autostart import LOG_NAME, Service, service_for
from bot.hosting.health import State, state_of
from bot.hosting.login import require_token, visiting
from bot.hosting.referee import load_referee
from bot.hosting.serving import start_logging
from bot.terminal import say
from bot.terminal.errors import BadInputError, ExplainedError

PATIENCE_SECONDS = 60.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--remove", action="store_true", help="stop the bot, and no longer start it at login"
    )
    add_config_argument(parser)


def _comes_to(state: State, config: Config) -> bool:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while state_of(config) != state and time.monotonic() < deadline:
        time.sleep(0.25)
    return state_of(config) == state


async def _try_token(settings: DiscordConfig) -> None:
    async with visiting(settings):
        pass


def _install(service: Service, config: Config) -> None:
    """What would make it fail unseen is found out first, while somebody is reading."""
    if token_from_environment():
        raise BadInputError(say("autostart.environment"))
    require_token(config.discord)
    start_logging(logging.WARNING)
    asyncio.run(_try_token(config.discord))
    load_referee()
    if service.file.exists():
        service.remove()
        _comes_to("stopped", config)
    if state_of(config) != "stopped":
        raise ExplainedError(say("autostart.running"))
    service.install()


def _remove(service: Service, file: Path | None) -> str:
    was_installed = service.file.exists()
    service.remove()
    # Settings that do not load leave no way to ask, and must not stop a removal.
    with suppress(BadInputError):
        if was_installed and not _comes_to("stopped", load_config(file)):
            raise ExplainedError(say("autostart.still_running"))
    return say("autostart.removed" if was_installed else "autostart.absent")


def execute(args: argparse.Namespace) -> None:
    file = args.config or DEFAULT_PATH
    service, log = service_for(file), file.absolute().with_name(LOG_NAME)
    if args.remove:
        told = _remove(service, args.config)
    else:
        _install(service, config := load_config(args.config))
        if not _comes_to("connected", config):
            raise ExplainedError(say("autostart.not_up", log=log))
        flag = f' --config "{file}"' if args.config else ""
        note = say(f"autostart.{service.kind}")
        told = say("autostart.installed", log=log, flag=flag, note=note)
    if args.json:
        print_json({"autostart": not args.remove, "file": str(service.file), "log": str(log)})
    else:
        print(told)
