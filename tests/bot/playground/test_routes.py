import io

import aiohttp
import discord
import pytest

from tests.bot.playground.support import button, refused, running, view_of


def picture():
    return discord.File(io.BytesIO(b"pixels"), "board.png", description="a board")


async def test_a_wrong_token_cannot_log_in(standin):
    with pytest.raises(discord.LoginFailure):
        async with running(standin, token="wrong"):
            pass


async def test_an_embed_shows_its_upload_until_an_edit_drops_it(guild, channel):
    embed = discord.Embed(title="t").set_image(url="attachment://board.png")
    sent = await channel.send(embed=embed, file=picture())
    sent = await sent.edit(content="kept")
    assert sent.attachments == []
    async with aiohttp.ClientSession() as http, http.get(sent.embeds[0].image.url) as response:
        assert (response.content_type, await response.read()) == ("image/png", b"pixels")
    assert guild.channel.messages[0].attachments[0].description == "a board"
    assert (await sent.edit(attachments=[])).embeds[0].image.url is None


async def test_a_nonce_sends_once_even_if_the_reply_was_lost(standin, guild, channel):
    standin.faults.fail_next("POST .*/messages", 503, after=True)
    with pytest.raises(discord.DiscordServerError):
        await channel.send("move", nonce="n1")
    again = await channel.send("move", nonce="n1")
    assert [message.id for message in guild.channel.messages] == [again.id]
    standin.faults.fail_next("POST .*/messages", 503)
    with pytest.raises(discord.DiscordServerError):
        await channel.send("lost")
    assert len(guild.channel.messages) == 1


async def test_history_is_newest_first_and_bounded(guild, channel, fox):
    for number in range(30):
        fox.type(guild.channel, str(number))
    assert [m.content async for m in channel.history(limit=2)] == ["29", "28"]
    assert len(guild.channel.messages) == 20


async def test_pings_follow_allowed_mentions(guild, channel, fox, owl):
    text = f"<@{fox.id}> <@{owl.id}> @everyone"
    only_fox = discord.AllowedMentions(everyone=False, users=[discord.Object(fox.id)])
    for allowed in (None, only_fox, discord.AllowedMentions.none()):
        await channel.send(text, allowed_mentions=allowed)
    everyone = {str(fox.id), str(owl.id), "everyone"}
    assert [m.pinged for m in guild.channel.messages] == [everyone, {str(fox.id)}, set()]


async def test_dms_can_be_closed_or_out_of_reach(bot, guild, fox):
    dm = await bot.create_dm(discord.Object(fox.id))
    await dm.send("hand")
    assert fox.sees(fox.dm)[0].content == "hand"
    fox.dms_closed = True
    with refused(50007):
        await dm.send("hand")
    fox.leave(guild)
    with refused(50278):
        await dm.send("hand")


async def test_denied_permissions_reach_the_cache_and_are_enforced(standin, guild, channel):
    assert channel.permissions_for(channel.guild.me).attach_files
    standin.deny(guild.channel, "attach_files", "create_public_threads")
    await standin.until(lambda: not channel.permissions_for(channel.guild.me).attach_files)
    with refused(50013):
        await channel.send(file=picture())
    with refused(50013):
        await (await channel.send("table")).create_thread(name="t")


async def test_threads_archive_and_lock(standin, guild, channel):
    starter = await channel.send("table")
    thread = await starter.create_thread(name="t")
    [place] = guild.channel.threads
    assert place.id == starter.id
    first = await thread.send("one")
    standin.set_thread(place, archived=True)
    with refused(50083):
        await first.edit(content="no")
    await thread.send("two")
    assert not place.archived
    standin.set_thread(place, archived=True, locked=True)
    with refused(160005):
        await thread.send("three")


async def test_what_is_deleted_is_unknown_and_the_bot_hears(standin, bot, guild, channel):
    sent = await channel.send("table")
    standin.delete_message(guild.channel.messages[0])
    assert (await bot.wait_for("raw_message_delete", timeout=10)).message_id == sent.id
    with refused(10008):
        await sent.edit(content="no")
    other = standin.add_channel(guild, "other")
    standin.delete_channel(guild.channel)
    await bot.wait_for("guild_channel_delete", timeout=10)
    with refused(10003):
        await channel.send("no")
    standin.remove_bot(guild)
    await bot.wait_for("guild_remove", timeout=10)
    with refused(50001):
        await bot.get_partial_messageable(other.id).send("no")


def select(count, **options):
    choices = [discord.SelectOption(label=str(number)) for number in range(count)]
    return discord.ui.Select(options=choices, **options)


OVER_THE_LIMIT = {
    "content": lambda: {"content": "あ" * 2001},
    "embed total": lambda: {"embeds": [discord.Embed(description="x" * 3001)] * 2},
    "field": lambda: {"embed": discord.Embed().add_field(name="n", value="x" * 1025)},
    "duplicate id": lambda: {"view": view_of(button("A"), button("a"))},
    "label": lambda: {"view": view_of(button("x" * 81))},
    "kana as emoji": lambda: {"view": view_of(discord.ui.Button(emoji="あ"))},
    "options": lambda: {"view": view_of(select(26))},
    "picks": lambda: {"view": view_of(select(2, max_values=3))},
    "alt text": lambda: {"file": discord.File(io.BytesIO(b"x"), "a", description="x" * 1025)},
    "nonce": lambda: {"content": "x", "nonce": "n" * 26},
}


async def test_payloads_over_a_limit_are_refused(standin, guild, channel):
    for make in OVER_THE_LIMIT.values():
        with refused(50035):
            await channel.send(**make())
    assert guild.channel.messages == []
    assert len(standin.traffic.refusals) == len(OVER_THE_LIMIT)
    await channel.send("あ" * 2000, view=view_of(button("x" * 80), select(25, max_values=25)))


@pytest.mark.parametrize(
    ("headers", "status"),
    [({}, 401), ({"Host": "rebound.example"}, 403), ({"Origin": "http://other.example"}, 403)],
)
async def test_other_hosts_and_origins_are_refused(standin, headers, status):
    async with aiohttp.ClientSession(headers=headers) as http:
        assert (await http.get(f"{standin.api_url}/users/@me")).status == status
