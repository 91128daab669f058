"""`chabudai status`"""

import argparse
import asyncio

from rich.cells import set_cell_size

from bot.cli.streams import print_json
from bot.config import Config
from bot.config.file import add_config_argument, load_config
from bot.hosting.health import state_anywhere
from bot.store.opening import open_for_reading
from bot.store.schema import schema_version
from bot.tables import queries
from bot.terminal import say

add_arguments = add_config_argument


async def _read(config: Config) -> tuple[str, dict[str, int]]:
    async with await open_for_reading(config.storage) as database:
        version = await schema_version(database)
        counts = dict.fromkeys(("tables", "moves", "matches"), 0)
        counts |= await queries.counts(database) if version else {}
    return await state_anywhere(config), counts | {"schema": version}


def execute(args: argparse.Namespace) -> None:
    state, counts = asyncio.run(_read(load_config(args.config)))
    if args.json:
        print_json({**counts} if state == "stopped" else {**counts, "bot": state})
        return
    print(say(f"health.{state}"))
    for key, count in counts.items():
        print(f"{set_cell_size(say(f'status.{key}'), 17)}{count:>10,}")
