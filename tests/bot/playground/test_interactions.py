import io

import discord
import pytest
from discord import ui

from bot.playground import NoAnswerError, StandIn
from bot.playground.filling import NotPossibleError, Upload
from tests.bot.playground.support import Form, button, refused, running, view_of


async def test_a_command_carries_options_of_every_type(standin, bot, guild, fox, owl):
    standin.deny(guild.channel, "attach_files")
    file = Upload("盤.txt", b"MM")
    options = {"word": "ねこ", "count": 3, "flag": True, "who": owl, "where": guild.channel}
    got, answer = await bot.receive(fox.slash(guild.channel, "go", file=file, **options))
    given = got.namespace
    assert (given.word, given.count, given.flag) == ("ねこ", 3, True)
    assert (given.who.display_name, given.where.id) == ("owl", guild.channel.id)
    assert await given.file.read() == b"MM"
    assert (got.locale.value, got.guild_locale.value) == ("en-US", "ja")
    assert got.permissions.manage_guild
    assert got.app_permissions.send_messages and not got.app_permissions.attach_files

    await got.response.send_message("psst", ephemeral=True)
    message = (await answer).message
    assert fox.sees(guild.channel) == [message]
    assert owl.sees(guild.channel) == []
    assert (standin.traffic.exempt, len(standin.traffic.answer_seconds)) == (1, 1)
    with refused(10008):
        await got.channel.fetch_message(message.id)


async def test_the_token_of_a_press_edits_the_pressed_message(standin, bot, guild, channel, fox):
    await channel.send("one", view=view_of(button("Next")))
    [message] = guild.channel.messages
    got, answer = await bot.receive(fox.press(message, "Next"))
    await got.response.defer()
    await got.edit_original_response(content="two")
    assert await (await answer).reply() is message
    assert (message.content, len(message.buttons)) == ("two", 1)

    extra = await got.followup.send("aside", ephemeral=True, wait=True)
    await extra.edit(content="aside!")
    assert [m.content for m in fox.sees(guild.channel)] == ["two", "aside!"]
    await extra.delete()
    assert fox.sees(guild.channel) == [message]

    standin.age_tokens()
    with refused(50027):
        await got.edit_original_response(content="three")


async def test_a_follow_up_replaces_thinking(bot, guild, fox):
    got, answer = await bot.receive(fox.slash(guild.channel, "go"))
    with refused(10015):
        await got.followup.send("too early")
    await got.response.defer(ephemeral=True, thinking=True)
    await got.followup.send("done", file=discord.File(io.BytesIO(b"x"), "a.txt"))
    reply = await (await answer).reply()
    assert (reply.content, reply.ephemeral, reply.attachments[0].data) == ("done", True, b"x")
    assert fox.sees(guild.channel) == [reply]


async def test_a_second_answer_is_refused(bot, guild, fox):
    got, answer = await bot.receive(fox.slash(guild.channel, "go"))
    await got.response.send_message("first")
    await answer
    with refused(40060):
        await discord.InteractionResponse(got).send_message("second")


async def test_a_late_answer_is_refused():
    async with StandIn(answer_seconds=0.05) as standin:
        guild = standin.add_guild()
        fox = standin.add_person("fox", guild)
        async with running(standin) as bot:
            got, answer = await bot.receive(fox.slash(guild.channel, "go"))
            with pytest.raises(NoAnswerError):
                await answer
            with refused(10062):
                await got.response.send_message("late")
    assert standin.traffic.unanswered == 1


async def test_selects_send_values_and_resolve_people(bot, guild, channel, fox, owl):
    tiles = ui.Select(custom_id="tile", options=[discord.SelectOption(label="あ", value="a")])
    await channel.send(view=view_of(tiles, ui.UserSelect(custom_id="who")))
    [message] = guild.channel.messages
    for pick, custom_id, value in (("あ", "tile", "a"), (owl, "who", str(owl.id))):
        got, answer = await bot.receive(fox.select(message, pick))
        assert (got.data["custom_id"], got.data["values"]) == (custom_id, [value])
        await got.response.edit_message(content=custom_id)
        assert (await answer).message.content == custom_id
    assert str(owl.id) in got.data["resolved"]["users"]
    with pytest.raises(NotPossibleError):
        await fox.select(message, "い")


async def test_a_modal_comes_back_as_discord_py_reads_it(bot, guild, channel, fox):
    await channel.send(view=view_of(button("Open")))
    got, opening = await bot.receive(fox.press(guild.channel.messages[0], "open"))
    await got.response.send_modal(form := Form())
    opened = await opening
    answers = {"Word": "ねこ", "Rules": ["x", "z"], "Board": Upload("b.txt", b"S")}
    with pytest.raises(NotPossibleError, match="1 to 5 characters"):
        await fox.submit(opened, answers | {"Word": "toolong"})

    got, answer = await bot.receive(fox.submit(opened, answers))
    with refused(50035):
        await got.response.send_modal(Form())
    await got.response.edit_message(content="saved")
    assert (await answer).message is guild.channel.messages[0]
    assert (form.word.component.value, form.level.component.value) == ("ねこ", "b")
    assert form.rules.component.values == ["x", "z"]
    assert await form.board.component.values[0].read() == b"S"
