"""`chabudai doctor`"""

import argparse
import asyncio
import logging
import platform
import re
import unicodedata
from contextlib import nullcontext

import discord

from bot.cli.streams import print_json
from bot.cli.version import version
from bot.config.file import add_config_argument
from bot.hosting.check import Check
from bot.hosting.doctor import examine
from bot.hosting.serving import start_logging
from bot.terminal import say, speaking
from bot.terminal.errors import ExplainedError

_CHANNEL = re.compile(r"(?:https://\S+/channels/[0-9]+/|<#)?([0-9]{1,19})[>/]?")


def _channel_id(text: str) -> int:
    """A phone copies a channel's link more easily than its id."""
    if found := _CHANNEL.fullmatch(unicodedata.normalize("NFKC", text).strip()):
        return int(found[1])
    raise argparse.ArgumentTypeError(say("doctor.bad_channel"))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_config_argument(parser)
    parser.add_argument(
        "--live",
        type=_channel_id,
        metavar="CHANNEL_ID",
        help="also post, edit and delete test messages in this channel",
    )


def _show(check: Check, *, as_json: bool) -> None:
    if as_json:
        print_json(
            {"check": check.name, "ok": check.ok, "detail": check.detail, "note": check.note}
        )
    else:
        mark = "failed" if not check.ok else "note" if check.note else "ok"
        print(
            say(f"doctor.{mark}", title=say(f"title.{check.name}"), detail=check.detail), flush=True
        )


async def _count_failures(args: argparse.Namespace) -> int:
    failures = 0
    with speaking("en") if args.json else nullcontext():
        async for check in examine(args.config, args.live):
            _show(check, as_json=args.json)
            failures += not check.ok
    return failures


def execute(args: argparse.Namespace) -> None:
    start_logging(logging.WARNING)
    if not args.json:
        python, system = platform.python_version(), platform.system()
        print(f"chabudai {version()}, discord.py {discord.__version__}, Python {python}, {system}")
    if failures := asyncio.run(_count_failures(args)):
        raise ExplainedError(say("doctor.failures", count=failures))
    if not args.json:
        print(say("doctor.all_passed"))
