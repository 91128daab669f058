"""What both ways of running the bot in a test have in common."""

import asyncio
import itertools
from contextlib import ExitStack
from types import SimpleNamespace
from unittest.mock import patch

from msgspec.structs import replace

from bot.config import Config, DiscordConfig, LimitsConfig, PlayConfig, StorageConfig
from bot.wire.stillness import SEEING_SECONDS
from engine.rng import derive_seed

_HANDLER_TASKS = ("discord.py: on_", "CommandTree-invoker")


def config_for_tests(folder, **sections):
    """Limits are out of the way, since a manual clock lets no second pass by itself."""
    config = Config(
        discord=DiscordConfig(requests_per_second=1_000_000, message_content=True),
        storage=StorageConfig(url=str(folder / "chabudai.db")),
        play=PlayConfig(cpu_workers=0),
        limits=LimitsConfig(clicks_per_second=20_000),
    )
    changed = {name: replace(getattr(config, name), **fields) for name, fields in sections.items()}
    return replace(config, **changed)


def guarded():
    """Elsewhere in the tests, a button can be pressed the moment that it appears."""
    return patch("bot.wire.stillness.SEEING_SECONDS", SEEING_SECONDS)


def repeatable(seed, *, paced=False):
    """Seeded deals. Unless `paced`, no wait allows for Discord's limits or a phone's delay."""
    numbers = itertools.count()
    entropy = SimpleNamespace(token_bytes=lambda size=32: derive_seed(seed, next(numbers)))
    stack = ExitStack()
    stack.enter_context(patch("bot.inputs.opening.secrets", entropy))
    stack.enter_context(patch("bot.wire.stillness.SEEING_SECONDS", 0))
    if not paced:
        for name in (
            "messages.channel.GAP_SECONDS",
            "messages.showing.SPACING_SECONDS",
            "session.scheduler.DELIVERY_GRACE_SECONDS",
            "messages.dm.BUNCH_SECONDS",
            "messages.dm.BUNCH_SECONDS_WHILE_IN_CHANNEL",
        ):
            stack.enter_context(patch(f"bot.{name}", 0))
    return stack


def unfinished_work(bot):
    handlers = {task for task in asyncio.all_tasks() if task.get_name().startswith(_HANDLER_TASKS)}
    return handlers | bot.services.tasks.running
