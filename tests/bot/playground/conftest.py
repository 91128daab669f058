import pytest

from bot.playground import StandIn
from tests.bot.playground.support import running


@pytest.fixture
async def standin():
    async with StandIn(history=20) as standin:
        yield standin


@pytest.fixture
def guild(standin):
    return standin.add_guild(locale="ja")


@pytest.fixture
def fox(standin, guild):
    return standin.add_person("fox", guild, manager=True)


@pytest.fixture
def owl(standin, guild):
    return standin.add_person("owl", guild, locale="ja")


@pytest.fixture
async def bot(standin, guild):
    async with running(standin) as bot:
        yield bot


@pytest.fixture
def channel(bot, guild):
    """The server's channel, as the bot has it."""
    return bot.get_channel(guild.channel.id)
