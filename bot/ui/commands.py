"""Japanese names and descriptions for slash commands."""

from collections.abc import Callable
from typing import TypeVar

import discord
from discord import app_commands

Command = TypeVar("Command")

in_servers_only = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
"""discord.py's `guild_only` would leave a command the DMs that the bot allows by default."""


def both(english: str, japanese: str) -> app_commands.locale_str:
    """A command's, option's or choice's name or description in both languages."""
    return app_commands.locale_str(english, ja=japanese)


def option(
    name: str, japanese: str, about: str, about_in_japanese: str
) -> Callable[[Command], Command]:
    """Names and describes one of a command's options."""
    rename = app_commands.rename(**{name: both(name, japanese)})
    describe = app_commands.describe(**{name: both(about, about_in_japanese)})
    return lambda command: rename(describe(command))


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        return string.extras.get("ja") if locale is discord.Locale.japanese else None
