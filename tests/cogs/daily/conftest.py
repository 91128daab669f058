import pytest


@pytest.fixture(autouse=True)
def quick_solver(monkeypatch):
    monkeypatch.setattr("engine.majoris.puzzle.TRIES_A_LAYOUT", 1)
    monkeypatch.setattr("engine.majoris.puzzle.REFINEMENTS", 1)


@pytest.fixture
async def club(club):
    """With a known secret, so that every run has the same puzzles."""
    await club.database.execute("INSERT INTO daily_secret VALUES (1, 'known')")
    return club
