import pytest

from engine.catalog import NAMES
from tests.harness.monkey import Monkey


@pytest.fixture(params=NAMES)
def game(request):
    return request.param


@pytest.fixture
def seat(club, game):
    """Starts a table of each game in turn, and gives the Monkey that plays it."""

    async def start(people=None, **options):
        people = people or club.people[:4]
        return Monkey(club, await club.table(game, people, **options), people)

    return start
