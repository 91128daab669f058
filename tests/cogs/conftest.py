import pytest

from bot.client import Chabudai
from tests.harness.setup import config_for_tests


@pytest.fixture
async def unconnected(tmp_path):
    """The bot with its cogs loaded, and no database, referee or connection."""
    bot = Chabudai(config_for_tests(tmp_path), None, None)
    await bot.load_cogs()
    yield bot
    await bot.stop_tables()
