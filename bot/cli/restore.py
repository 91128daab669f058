"""`chabudai restore`"""

import argparse
import asyncio
import sys
from datetime import datetime
from pathlib import Path

from bot.cli.streams import has_terminal, print_json
from bot.config.file import add_config_argument, load_config
from bot.hosting.backups import COPY_DAYS
from bot.hosting.restoring import Dropped, Restoring
from bot.store.files import SqliteFiles
from bot.terminal import say
from bot.terminal.errors import BadInputError, ExplainedError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "backup",
        metavar="FILE",
        type=Path,
        nargs="?",
        help="the backup to put back (default: the newest in the backup folder)",
    )
    add_config_argument(parser)


def _what_it_drops(backup: Path, dropped: Dropped | None) -> str:
    made = f"{datetime.fromtimestamp(backup.stat().st_mtime):%Y-%m-%d %H:%M}"
    if dropped is None:
        return say("restore.drops_unknown", made=made)
    return say("restore.drops", made=made, **dropped._asdict())


def _insist_on_yes() -> None:
    print(say("restore.question"), end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes", "ｙ", "はい"):
        raise ExplainedError(say("restore.declined"))


def execute(args: argparse.Namespace) -> None:
    storage = load_config(args.config).storage
    if storage.is_postgres:
        raise BadInputError(say("restore.postgres"))
    files = SqliteFiles(storage)
    if (chosen := args.backup or files.newest_backup()) is None:
        raise BadInputError(say("restore.none", folder=files.folder))
    backup = chosen.resolve()
    restoring = Restoring(files, backup)
    with restoring.claimed():
        dropped = restoring.dropped()
        print(_what_it_drops(backup, dropped), file=sys.stderr if args.json else sys.stdout)
        if dropped and any(dropped) and has_terminal():
            _insist_on_yes()
        replaced = asyncio.run(restoring.put_back())
    if args.json:
        paths = {"restored": backup, "database": files.database, "replaced": replaced}
        line = {key: path and str(path) for key, path in paths.items()}
        print_json({**line, "dropped": None if dropped is None else dropped._asdict()})
        return
    print(say("restore.done", path=backup))
    if replaced:
        print(say("restore.replaced", path=replaced, days=COPY_DAYS))
