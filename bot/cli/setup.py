"""`chabudai setup`: from the developer portal to a config file and an invite link."""

import argparse
import asyncio
import getpass
import logging
import sys
from typing import NamedTuple

from msgspec.structs import replace

from bot.cli.streams import has_terminal, print_json
from bot.config import DiscordConfig, WebConfig, addresses
from bot.config.file import (
    DEFAULT_PATH,
    add_config_argument,
    bare_token,
    load_config,
    token_from_environment,
)
from bot.config.text import MistakeError, save_setting
from bot.hosting import profile
from bot.hosting.login import PATIENCE_SECONDS, cause_of, visiting
from bot.hosting.permissions import invite_link
from bot.hosting.serving import start_logging
from bot.terminal import printable, say
from bot.terminal.errors import BadInputError
from bot.wire import errors

_TRIES = 3
_LONGEST_LINE = 1000


add_arguments = add_config_argument


def _tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _ask() -> str:
    """getpass would turn to the terminal even when a script pipes the token in."""
    try:
        if has_terminal():
            return bare_token(getpass.getpass(say("setup.prompt"), sys.stderr)[:_LONGEST_LINE])
        return bare_token(sys.stdin.readline(_LONGEST_LINE) if sys.stdin else "")
    except (EOFError, UnicodeError):
        raise BadInputError(say("setup.no_token")) from None


class _Bot(NamedTuple):
    name: str
    invite: str
    notes: list[str]


async def _meet(settings: DiscordConfig) -> _Bot:
    if not settings.token:
        raise BadInputError(say("setup.no_token"))
    async with visiting(settings) as client:
        assert client.application is not None
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                notes = [say(f"setup.gave_{part}") for part in await profile.fill_in(client)]
        except errors.REQUEST_ERRORS as error:
            notes = [say("setup.no_profile", cause=cause_of(error))]
        if client.application.bot_public:
            notes.append(say("setup.public"))
        if not client.application.privacy_policy_url:
            notes.append(say("setup.privacy"))
        return _Bot(printable(client.user), invite_link(client.application_id or 0), notes)


def _accepted_token(settings: DiscordConfig) -> tuple[str, _Bot]:
    """What was typed, which is empty to keep the token in force, and whose it is."""
    tries_left = _TRIES if has_terminal() else 1
    while True:
        typed, tries_left = _ask(), tries_left - 1
        try:
            return typed, asyncio.run(_meet(replace(settings, token=typed or settings.token)))
        except BadInputError:
            if not tries_left:
                raise
            _tell(say("setup.again" if typed or settings.token else "setup.empty"))


def _ask_for_an_address(web: WebConfig) -> str:
    """Empty to leave the touch table off."""
    _tell(say("setup.touch", listen=web.listen))
    for _ in range(_TRIES):
        print(say("setup.touch_prompt"), end="", file=sys.stderr, flush=True)
        try:
            typed = sys.stdin.readline(_LONGEST_LINE).strip()
            return typed and addresses.public_url(typed)
        except (MistakeError, UnicodeError) as mistake:
            _tell(str(mistake))
    return ""


def execute(args: argparse.Namespace) -> None:
    file = args.config or DEFAULT_PATH
    config = load_config(args.config, may_be_new=True)
    settings = config.discord
    if not file.absolute().parent.is_dir():
        raise BadInputError(say("backup.no_folder", folder=file.parent))
    start_logging(logging.WARNING)
    _tell(say("setup.steps"))
    if settings.token:
        _tell(say("setup.has_token"))
    typed, (name, link, notes) = _accepted_token(settings)
    save_setting(file, "discord", "token", typed or None)
    if typed and token_from_environment() not in ("", typed):
        _tell(say("setup.overridden"))
    for note in notes:
        _tell(f"\n{note}")
    if has_terminal() and not config.web.public_url and (url := _ask_for_an_address(config.web)):
        save_setting(file, "web", "public_url", url)
        _tell(say("setup.touch_on"))
    if args.json:
        print_json({"config": str(file.absolute()), "bot": name, "invite": link})
    else:
        flag = f' --config "{file}"' if args.config else ""
        print(say("setup.done", name=name, file=file, link=link, flag=flag))
