import pytest

from bot.config import StorageConfig
from bot.store.opening import open_database


@pytest.fixture
async def database(tmp_path):
    opened = await open_database(StorageConfig(url=str(tmp_path / "chabudai.db")))
    yield opened
    await opened.close()
