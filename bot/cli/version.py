"""`chabudai --version`"""

import argparse
from importlib import metadata

from bot.cli.streams import print_json


def version() -> str:
    try:
        return metadata.version("chabudai")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def execute(args: argparse.Namespace) -> None:
    if args.json:
        print_json({"version": version()})
    else:
        print(f"chabudai {version()}")
