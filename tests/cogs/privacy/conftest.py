import pytest

from tests.cogs.privacy.support import NAME


@pytest.fixture
def leaver(club):
    return club.discord.add_person(NAME, club.guild)
