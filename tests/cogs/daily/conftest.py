import pytest


@pytest.fixture
async def club(club):
    """With a known secret, so that every run has the same puzzles."""
    await club.database.execute("INSERT INTO daily_secret VALUES (1, 'known')")
    return club
