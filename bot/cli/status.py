"""`chabudai status`"""

import argparse
import asyncio

from bot.cli.output import print_json
from bot.config import StorageConfig
from bot.config_file import add_config_argument, load_config
from bot.store.opening import open_for_reading
from bot.store.schema import schema_version
from bot.tables import queries

_LABELS = {
    "tables": "Open tables",
    "moves": "Moves stored",
    "matches": "Finished matches",
    "schema": "Schema version",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_config_argument(parser)


async def _read(config: StorageConfig) -> dict[str, int]:
    database = await open_for_reading(config)
    try:
        version = await schema_version(database)
        counts = await queries.counts(database) if version else dict.fromkeys(_LABELS, 0)
        return counts | {"schema": version}
    finally:
        await database.close()


def execute(args: argparse.Namespace) -> None:
    status = asyncio.run(_read(load_config(args.config).storage))
    if args.json:
        print_json(status)
    else:
        for key, label in _LABELS.items():
            print(f"{label:<17}{status[key]:>10,}")
