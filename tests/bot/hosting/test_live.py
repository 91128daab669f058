import pytest

from bot.cli import main
from bot.playground import routes
from bot.playground.model import ChannelKind


@pytest.fixture
def channel(discord):
    return discord.add_guild().channel


@pytest.fixture
def live(command, channel):
    return lambda where=None: command("doctor", "--live", str(where or channel.id), "--json")


async def test_every_belief_is_tried_and_nothing_is_left(discord, channel, live):
    posted = []
    discord.subscribe(lambda change: change.kind == "create" and posted.append(change.message))
    result = await live(f"https://discord.com/channels/{channel.guild.id}/{channel.id}")
    assert (result.status, result.failures) == (0, [])
    assert [line["check"] for line in result.lines if line["check"].startswith("live_")] == [
        *["live_screens"] * 3,
        *("live_attachment", "live_file", "live_nonce", "live_history", "live_thread"),
        *("live_gateway", "live_cleanup", "live_rate_limits"),
    ]
    assert "POST /channels/N/messages: 1000 / 1 s" in result.check("live_rate_limits")["detail"]
    assert discord.token not in result.out + result.err
    assert len(posted) > 12 and all(each.deleted and not each.pinged for each in posted)
    assert [thread.archived for thread in channel.threads] == [True]
    assert discord.traffic.identifies == 0


async def test_a_discord_that_differs_fails_those_checks(discord, channel, live, monkeypatch):
    monkeypatch.setattr(routes, "sent_before", lambda channel, nonce: None)
    discord.faults.picture_lost = 1
    discord.gateway.heartbeat_seconds = 30
    result = await live()
    assert (result.status, result.failures) == (1, ["live_nonce"])
    assert result.check("live_attachment")["note"]
    assert "every 30 s" in result.check("live_gateway")["detail"]
    assert not channel.messages


async def test_a_refusal_fails_its_check_and_the_rest_go_on(discord, channel, live):
    discord.deny(channel, "create_public_threads", "read_message_history")
    discord.faults.fail_next("DELETE /channels", 403, 50013)
    result = await live()
    assert result.failures == ["permissions", "live_history", "live_thread", "live_cleanup"]
    assert "50013" in result.check("live_thread")["detail"]
    assert len(channel.messages) == 1


async def test_a_channel_that_will_not_do_is_named(discord, channel, live):
    forum = discord.add_channel(channel.guild, "forum", ChannelKind.FORUM)
    for where, why in ((1, "Check its id"), (forum.id, "text channel")):
        result = await live(where)
        assert (result.status, why in result.check("live_channel")["detail"]) == (1, True)
    with pytest.raises(SystemExit, match="2"):
        main(["doctor", "--live", "general"])
