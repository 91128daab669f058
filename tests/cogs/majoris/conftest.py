import pytest

from tests.cogs.majoris.support import Seat


@pytest.fixture
async def fox(club):
    """The first of two people at a table."""
    return Seat(club, club.fox, await club.table("majoris", [club.fox, club.owl]))
