"""`chabudai copy-to-postgres`"""

import argparse
import asyncio
import sys
from pathlib import Path

from bot.cli.streams import print_json
from bot.config import StorageConfig
from bot.config.file import add_config_argument, load_config
from bot.store.copying import copy_to_postgres
from bot.terminal.errors import BadInputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "places",
        metavar="FILE|URL",
        nargs="*",
        help="the SQLite file to read, and the postgresql:// address of an empty database. "
        "One that is left out is taken from storage.url.",
    )
    add_config_argument(parser)


def _source_and_target(args: argparse.Namespace) -> tuple[Path, str]:
    places = [StorageConfig(url=place) for place in args.places]
    if len(places) < 2:
        places.append(load_config(args.config).storage)
    urls = [place.url for place in places if place.is_postgres]
    # A mistyped address must not be quoted back as a missing file, password and all.
    files = [p.url for p in places if "://" not in p.url and not p.url.partition(":")[2].count("@")]
    if (len(places), len(urls), len(files)) != (2, 1, 1):
        raise BadInputError(
            "name one SQLite file and one postgresql:// address. Either may be left to storage.url."
        )
    return Path(files[0]), urls[0]


def execute(args: argparse.Namespace) -> None:
    source, url = _source_and_target(args)
    rows = asyncio.run(
        copy_to_postgres(source, url, lambda name: print(f"Copying {name}", file=sys.stderr))
    )
    if args.json:
        print_json({"source": str(source), "rows": sum(rows.values()), "tables": rows})
    else:
        print(f"Copied {sum(rows.values()):,} rows from {source}, which is unchanged.")
        print("With storage.url set to the PostgreSQL address, the bot resumes every game.")
