"""Japanese names and descriptions for slash commands."""

from typing import TypeVar

import discord
from discord import app_commands

Command = TypeVar("Command")

in_servers_only = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
"""discord.py's `guild_only` would leave a command the DMs that the bot allows by default."""


def both(english: str, japanese: str) -> app_commands.locale_str:
    """A command's, option's or choice's name or description in both languages."""
    return app_commands.locale_str(english, ja=japanese)


def invites_someone(command: Command) -> Command:
    """Names and describes the `invite` option of a game's command."""
    about = both("Someone to invite", "いっしょに遊びたい人")
    named = app_commands.rename(invite=both("invite", "招待"))
    return named(app_commands.describe(invite=about)(command))


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        return string.extras.get("ja") if locale is discord.Locale.japanese else None
