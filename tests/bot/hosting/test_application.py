"""A database belongs to one application."""

import gzip

import pytest

from bot.playground import StandIn
from bot.playground.model import User
from tests.bot.hosting.support import refusal, rows, running
from tests.cogs.night.support import signed_up
from tests.harness.club import Club
from tests.harness.monkey import Monkey
from tests.tools.make_database_fixture import FIXTURES, channels

OPEN_TABLES = "SELECT COUNT(*) FROM tables WHERE status IN ('lobby', 'playing')"


def switch(discord):
    discord.switch_application(User(discord.bot.id + 1000, "Other", bot=True), "other-token")


async def assert_refused(discord, folder):
    before = (folder / "chabudai.db").read_bytes()
    status, message = await refusal(folder, DISCORD_TOKEN=discord.token)
    assert (status, "chabudai adopt" in message, "DISCORD_TOKEN" in message) == (2, True, True)
    assert (folder / "chabudai.db").read_bytes() == before
    assert not list(folder.glob("*.schema-*"))


async def test_a_stray_token_is_refused_until_the_host_moves_on_purpose(
    club, configure, command, tmp_path
):
    table = Monkey(club, await club.table("tanen", club.people[:3], preset="quick"), club.people)
    await table.play(4)
    night = await signed_up(club, club.people[3:5])
    old_messages = set(club.channel.messages)
    await club.stop()
    configure(club.discord)
    async with running(club.discord, tmp_path):
        pass
    switch(club.discord)
    await assert_refused(club.discord, tmp_path)

    configure(club.discord)
    assert (await command("doctor", "--json")).failures == ["application"]
    assert "now belongs to Other" in (await command("adopt")).out
    assert "already belongs" in (await command("adopt")).out
    async with running(club.discord, tmp_path):
        pass
    await club.start()
    await club.wait(5)
    posted = str([m.controls for m in set(club.channel.messages) - old_messages])
    assert table.table_id in posted and night.id in posted
    assert (await table.play()).table.status == "finished"


@pytest.mark.parametrize("schema", [3, 5])
async def test_a_released_database_is_safe_on_its_first_start(tmp_path, configure, schema):
    (fixture,) = FIXTURES.glob(f"schema{schema}-*.db.gz")
    database = tmp_path / "chabudai.db"
    database.write_bytes(gzip.decompress(fixture.read_bytes()))
    async with StandIn() as stranger:
        switch(stranger)
        configure(stranger)
        await assert_refused(stranger, tmp_path)

    club = Club(tmp_path)
    channels(club)
    async with club.discord as discord:
        own = discord.bot, discord.token
        configure(discord)
        # As a test bot would be, this one is in the same server.
        switch(discord)
        await assert_refused(discord, tmp_path)
        discord.switch_application(*own)
        async with running(discord, tmp_path):
            pass
    assert rows(database, OPEN_TABLES) == [(4,)]
    assert rows(database, "SELECT application_id FROM application") == [(own[0].id,)]


async def test_with_no_dm_to_go_by_a_tables_message_tells_whose_it_is(club, configure, tmp_path):
    await club.lobby("tanen", [club.fox])
    await club.stop()
    switch(club.discord)
    configure(club.discord)
    await assert_refused(club.discord, tmp_path)
