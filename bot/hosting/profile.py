"""Gives a new application its icon and description. What its owner has set stays."""

from pathlib import Path
from typing import cast

import discord

from bot.terminal import say

_ICON = Path(__file__).with_name("icon.png")


async def fill_in(client: discord.Client) -> list[str]:
    """Returns what was missing, of "icon" and "description"."""
    application, user, filled = client.application, client.user, []
    assert application is not None and user is not None
    if application.icon is None and user.avatar is None:
        # The invitation shows the first, and the chat the second.
        icon = _ICON.read_bytes()
        await application.edit(icon=icon)
        await user.edit(avatar=icon, username=user.name)
        filled.append("icon")
    if not application.description:
        # The form that Discord's API description gives, where discord.py expects a string.
        await application.edit(description=cast(str, {"default": say("setup.description")}))
        filled.append("description")
    return filled
