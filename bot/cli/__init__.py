"""The `chabudai` command.

Each subcommand is a module here with `add_arguments(parser)` and `execute(args)`. Only the one
that is asked for is imported, which keeps `judge` from paying for discord.py.
"""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

from bot.terminal.errors import ExplainedError

COMMANDS = {
    "run": "run the bot and sync its slash commands",
    "demo": "play in a browser against a local stand-in for Discord",
    "setup": "ask for the bot's token, check it, and write the config file",
    "autostart": "keep the bot running in the background, and start it at each login",
    "doctor": "check the installation, the token and each server's permissions",
    "health": "exit with 0 only while the bot is running and connected",
    "check-config": "validate the settings and print them, without connecting",
    "status": "say whether the bot is up, and count its tables, moves and matches",
    "backup": "copy the SQLite database, also while the bot runs",
    "restore": "put a backup in the SQLite database's place",
    "adopt": "move the database to the Discord application whose token is configured",
    "copy-to-postgres": "copy a SQLite database into PostgreSQL",
    "judge": "ask the word referee",
    "score": "score a mahjong hand or a Majoris board",
    "simulate": "play matches among CPUs",
    "replay": "print an exported match",
    "version": "print the version, as --version does",
}


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="chabudai",
        description="Japanese tabletop games for Discord. "
        "With no command: `run` if a token is configured, otherwise `demo`.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if argv[0] == name:
            module = importlib.import_module(f"{__name__}.{name.replace('-', '_')}")
            command.add_argument("--json", action="store_true", help="print JSON lines")
            module.add_arguments(command)
            command.set_defaults(execute=module.execute)
            if not getattr(module, "HAS_SUBCOMMANDS", False):
                return command.parse_intermixed_args(argv[1:])
    return parser.parse_args(argv)


def _with_command(argv: list[str]) -> list[str]:
    if argv[:1] == ["--version"]:
        return ["version", *argv[1:]]
    if argv and (not argv[0].startswith("-") or argv[0] in ("-h", "--help")):
        return argv
    from bot.cli.default import default_command

    return default_command(argv)


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # Japanese must survive a pipe, whatever the locale's encoding.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        args = _parse(_with_command(list(sys.argv[1:] if argv is None else argv)))
        args.execute(args)
        print(end="", flush=True)
    except ExplainedError as error:
        print(f"chabudai: {error}", file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return 0
