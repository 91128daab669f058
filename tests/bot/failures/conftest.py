import pytest

from engine.catalog import NAMES
from tests.harness.monkey import Monkey


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("every_game"):
        metafunc.parametrize("game", NAMES)


@pytest.fixture
def game():
    """Most failures never reach a game's own code, so one game does for them."""
    return "tanen"


@pytest.fixture
def seat(club, game):
    """Starts a table of the game, and gives the Monkey that plays it."""

    async def start(people=None, **options):
        people = people or club.people[:4]
        return Monkey(club, await club.table(game, people, **options), people)

    return start
