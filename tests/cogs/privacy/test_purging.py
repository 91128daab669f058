from unittest.mock import patch

import pytest

from bot.config.sharding import Sharding
from bot.store.database import StorageError
from tests.cogs.records.support import dump, elsewhere, given, holders_of, played, result
from tests.harness.club import Club

DAY = 86_400


@pytest.fixture
async def has_data(club):
    await given(club, result(club.fox.id, club.owl.id))
    return lambda: holders_of(club.database, club.guild.id)


async def test_a_server_is_purged_whole_after_its_days_and_no_other(club):
    guild, stranger = elsewhere(club)
    await played(club, [stranger], channel=guild.channel)
    await club.database.execute("CREATE TABLE added_later (guild_id BIGINT)")
    others = await dump(club.database)
    await club.database.execute("INSERT INTO added_later VALUES ($1)", club.guild.id)
    await played(club, [club.fox, club.owl])
    await club.table("tanen", [club.cat])
    club.discord.remove_bot(club.guild)
    await club.wait(20 * DAY)
    await club.restart()
    await club.wait(9 * DAY)
    assert await holders_of(club.database, club.guild.id) >= {"tables", "matches", "added_later"}
    await club.wait(DAY)
    assert await dump(club.database) | {"erasures": []} == others


async def test_a_removal_while_offline_counts_from_the_next_start(club, has_data):
    await club.stop()
    club.discord.remove_bot(club.guild)
    club.clock.time += 90 * DAY
    await club.start()
    await club.wait(29 * DAY)
    assert await has_data()
    await club.wait(2 * DAY)
    assert not await has_data()


@pytest.mark.parametrize("offline", [False, True])
async def test_coming_back_cancels_the_purge(club, has_data, offline):
    club.discord.remove_bot(club.guild)
    await club.wait(29 * DAY)
    if offline:
        await club.stop()
        club.clock.time += 5 * DAY
    club.discord.invite_bot(club.guild)
    if offline:
        await club.start()
    await club.wait(60 * DAY)
    assert "matches" in await has_data()


async def test_an_unavailable_server_is_never_purged(club, has_data):
    outage = {"id": str(club.guild.id), "unavailable": True}
    club.discord.gateway.dispatch(club.guild, "GUILD_DELETE", outage)
    await club.wait(60 * DAY)
    await club.stop()
    await club.start()
    club.discord.gateway.dispatch(club.guild, "GUILD_DELETE", outage)
    await club.settle()
    assert club.bot.get_guild(club.guild.id).unavailable
    await club.bot.get_cog("Purging").on_shard_connect(0)
    await club.wait(60 * DAY)
    assert "matches" in await has_data()


async def test_a_shard_that_has_not_been_heard_from_keeps_its_servers(tmp_path):
    config = {"discord": {"shard_count": 1}, "storage": {"purge_after_days": 0}}
    async with Club(tmp_path, **config) as club:
        on_shard_0, on_shard_1 = 2 << 22, 3 << 22
        for guild_id in (on_shard_0, on_shard_1, 0):
            await given(club, result(club.fox.id, "easy"), guild_id=guild_id)
        services = club.bot.services
        with patch.object(services, "sharding", Sharding(2, (0,))):
            await club.bot.get_cog("Purging").on_shard_connect(0)
            await club.settle()
        kept = await club.database.fetch("SELECT guild_id FROM matches ORDER BY guild_id")
        assert list(kept) == [(0,), (on_shard_1,)]


async def test_a_storage_fault_only_delays_the_purge(club, has_data):
    with patch.object(club.database, "transaction", side_effect=StorageError("disk full")):
        club.discord.remove_bot(club.guild)
        await club.settle()
    await club.wait(31 * DAY)
    assert not await has_data()
