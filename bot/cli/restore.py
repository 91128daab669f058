"""`chabudai restore`"""

import argparse
from pathlib import Path

from bot.cli.output import print_json
from bot.config_file import add_config_argument, load_config
from bot.errors import BadInputError
from bot.hosting.backups import Backups
from bot.terminal import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "backup",
        metavar="FILE",
        type=Path,
        nargs="?",
        help="the backup to put back (default: the newest daily one)",
    )
    add_config_argument(parser)


def execute(args: argparse.Namespace) -> None:
    storage = load_config(args.config).storage
    if storage.is_postgres:
        raise BadInputError(say("restore.postgres"))
    backups = Backups(storage)
    if args.backup is None and not backups.all():
        raise BadInputError(say("restore.none", folder=backups.folder))
    backup = (args.backup or backups.all()[-1]).resolve()
    replaced = backups.restore(backup)
    if args.json:
        paths = {"restored": backup, "database": backups.database, "replaced": replaced}
        print_json({key: path and str(path) for key, path in paths.items()})
        return
    print(say("restore.done", path=backup))
    if replaced:
        print(say("restore.replaced", path=replaced))
