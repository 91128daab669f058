import pytest

from bot.config import StorageConfig
from bot.store.opening import open_database


@pytest.fixture(params=["sqlite", "postgres"])
def storage(request, tmp_path):
    """An empty database of each kind in turn."""
    if request.param == "sqlite":
        return StorageConfig(url=str(tmp_path / "chabudai.db"))
    return StorageConfig(url=request.getfixturevalue("postgres").new_database())


@pytest.fixture
async def database(storage):
    opened = await open_database(storage)
    yield opened
    await opened.close()
