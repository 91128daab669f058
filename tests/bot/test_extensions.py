"""A cog that someone adds gets plain discord.py, and ours load and unload like any other."""

import sys
from unittest.mock import patch

from bot.playground import messages
from tests.cogs.records.support import finish


async def test_an_added_cog_hears_edits_and_the_bots_own_messages(club):
    heard = []

    async def on_message_edit(before, after):
        heard.append((before.content, after.content))

    async def on_message(message):
        heard.append(message.author.bot)

    club.bot.add_listener(on_message_edit)
    typed = await club.type(club.fox, "first", club.channel)
    messages.edit(club.discord, typed, messages.Draft({"content": "second"}, {}))
    await club.settle()
    club.bot.add_listener(on_message)
    await club.type(club.fox, "hello")
    assert heard == [("first", "second"), False, True]


async def test_a_match_is_recorded_once_after_every_extension_is_reloaded(club):
    hooks = len(club.bot.services.writer.on_finish)
    assert {"cogs.tanen", "cogs.records", "cogs.daily"} <= club.bot.extensions.keys()
    with patch.dict(sys.modules):
        for name in list(club.bot.extensions):
            await club.bot.reload_extension(name)
        await finish(club, await club.table("tanen", [club.fox], preset="quick"))
    assert len(club.bot.services.writer.on_finish) == hooks
    assert await club.database.fetch("SELECT COUNT(*) FROM matches") == [(1,)]
