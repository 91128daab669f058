"""`chabudai run`"""

import argparse
import asyncio
import gc
import logging
import os
import time
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from bot.cli.streams import print_json
from bot.config.file import DEFAULT_PATH, add_config_argument, load_config
from bot.hosting.login import require_token
from bot.hosting.serving import serve, start_logging
from bot.store.files import make_private
from bot.terminal import say
from bot.terminal.errors import BadInputError, ExplainedError

log = logging.getLogger(__name__)

_LOG_BYTES, _OLD_LOGS = 1_000_000, 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_config_argument(parser)
    parser.add_argument(
        "--unattended",
        action="store_true",
        help="after a wrong token or setting, wait for the config file to change, "
        "as an exit would only be followed by a restart",
    )
    parser.add_argument("--log", type=Path, metavar="FILE", help="log here, not to standard error")


def _log_file(file: Path) -> logging.Handler:
    # The files that take its place are then private too.
    os.umask(0o077)
    try:
        return RotatingFileHandler(file, "a", _LOG_BYTES, _OLD_LOGS, "utf-8")
    except OSError as error:
        raise BadInputError(say("run.no_log", file=file, cause=error.strerror)) from None


def _changed_at(file: Path) -> int | None:
    with suppress(OSError):
        return file.stat().st_mtime_ns
    return None


def _run(args: argparse.Namespace) -> None:
    config = load_config(args.config)
    require_token(config.discord)

    def announce(invite: str) -> None:
        if args.json:
            print_json({"invite": invite})
        else:
            print(say("run.logged_in", link=invite), flush=True)

    make_private([args.config or DEFAULT_PATH])
    asyncio.run(serve(config, announce))


def _run_unattended(args: argparse.Namespace) -> None:
    file = args.config or DEFAULT_PATH
    while True:
        tried = _changed_at(file)
        try:
            return _run(args)
        except BadInputError as error:
            log.warning("%s", say("run.waiting", why=error, file=file))
        while _changed_at(file) == tried:
            time.sleep(1)


def execute(args: argparse.Namespace) -> None:
    start_logging(handler=args.log and _log_file(args.log))
    # A full collection stops every table, so it passes over the libraries, and comes seldom.
    gc.freeze()
    gc.set_threshold(1500, 10, 100)
    try:
        (_run_unattended if args.unattended else _run)(args)
    except Exception as error:
        if args.log:
            log.error("Stopped: %s", error, exc_info=not isinstance(error, ExplainedError))
        raise
