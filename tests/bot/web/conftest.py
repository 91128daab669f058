import pytest

from tests.harness.tabs import TouchClub


@pytest.fixture
async def club(tmp_path):
    async with TouchClub(tmp_path) as running:
        yield running
