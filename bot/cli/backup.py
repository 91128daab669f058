"""`chabudai backup`"""

import argparse
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from bot.cli.streams import print_json
from bot.config.file import add_config_argument, load_config
from bot.store.files import PRIVATE_FOLDER, SqliteFiles
from bot.store.sqlite_file import copy_file, is_blank
from bot.terminal import say
from bot.terminal.errors import BadInputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "destination",
        metavar="DEST",
        type=Path,
        nargs="?",
        help="the file to write, or a folder for it (default: a dated name among the backups)",
    )
    add_config_argument(parser)


def execute(args: argparse.Namespace) -> None:
    storage = load_config(args.config).storage
    if storage.is_postgres:
        raise BadInputError(say("backup.postgres"))
    files = SqliteFiles(storage)
    if is_blank(source := files.database):
        raise BadInputError(say("backup.no_database", path=source))
    if args.destination is None:
        with suppress(OSError):
            files.folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
    destination = (args.destination or files.of_moment(datetime.now())).resolve()
    if destination.is_dir():
        destination /= source.name
    if not destination.parent.is_dir():
        raise BadInputError(say("backup.no_folder", folder=destination.parent))
    if str(destination) in (f"{source}{ending}" for ending in ("", "-wal", "-shm", ".lock")):
        raise BadInputError(say("backup.itself", path=destination))
    copy_file(source, destination)
    if args.json:
        print_json({"backup": str(destination), "bytes": destination.stat().st_size})
    else:
        print(say("backup.done", source=source, destination=destination))
