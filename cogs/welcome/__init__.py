"""One hello: on joining a server, for `/help`, and for a mention."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import BotCog, Chabudai
from bot.inputs.calling import CALL_LIST_CONTROL
from bot.store.database import StorageError
from bot.store.servers import claim_welcome, load_settings
from bot.ui.commands import both
from bot.ui.screen import Button, Card, Field, Screen, button_rows
from bot.ui.text import Language, catalog_beside, language_of
from bot.wire import errors
from bot.wire.api import SILENT
from bot.wire.call import Call
from bot.wire.channels import may_post
from bot.wire.waits import Throttle
from cogs.announcements import schedule

log = logging.getLogger(__name__)

TEXT = catalog_beside(__file__)

_SECONDS_BETWEEN_REPLIES = 30.0
"""In one channel."""
_NEWLY_JOINED_SECONDS = 3 * 86_400


@contextmanager
def _tried_once() -> Iterator[None]:
    try:
        yield
    except (StorageError, *errors.REQUEST_ERRORS) as error:
        log.warning("Could not say hello: %s", errors.describe(error))


def _joined_at(guild: discord.Guild) -> float:
    return guild.me.joined_at.timestamp() if guild.me and guild.me.joined_at else 0.0


def _first_place(guild: discord.Guild, for_tables: tuple[int, ...]) -> discord.TextChannel | None:
    """Of those where the bot may post: one for tables, where members may talk, or for greetings."""
    return max(
        filter(may_post, guild.text_channels),
        key=lambda channel: (
            channel.id in for_tables,
            channel.permissions_for(guild.default_role).send_messages,
            channel == guild.system_channel,
        ),
        default=None,
    )


def _mentions_us(message: discord.Message, guild: discord.Guild) -> bool:
    """A reply to one of the bot's messages is no mention. Its role, which has its name, is."""
    is_named = guild.me and re.search(f"<@!?{guild.me.id}>", message.content)
    return bool(is_named) or guild.self_role in message.role_mentions


class Welcome(BotCog):
    def __init__(self, bot: Chabudai) -> None:
        super().__init__(bot)
        self._replies = Throttle(1, self.services.clock, _SECONDS_BETWEEN_REPLIES)

    async def cog_load(self) -> None:
        self.bot.routes |= {"play": self._on_play, "help": self._on_language}

    async def _screen(self, language: Language, guild_id: int, *, for_managers: bool) -> Screen:
        text, in_server = TEXT[language], bool(guild_id)
        games = {name: each.catalog[language] for name, each in self.services.presenters.items()}
        fields = [
            Field(own("game.title"), own("game.blurb").partition("\n")[0]) for own in games.values()
        ]
        for part in ("more", "channel") if in_server else ():
            fields.append(Field(text(f"welcome.{part}_title"), text(f"welcome.{part}")))
        card = Card(title=text("welcome.title"), text=text("welcome.intro"), fields=tuple(fields))
        play = (Button(own("game.title"), f"play:{name}", "success") for name, own in games.items())
        more = (
            Button(text("welcome.rules"), "rules::1"),
            Button(text("welcome.daily"), "daily:home"),
            Button(text("button.other_language"), f"help:{'en' if language == 'ja' else 'ja'}"),
        )
        calls = (Button(text("call.start"), f"{CALL_LIST_CONTROL}:on"),) if in_server else ()
        is_off = for_managers and not await schedule.load(self.services.database, guild_id)
        morning = (Button(text("welcome.morning"), f"{schedule.TURN_ON}:"),) if is_off else ()
        return Screen(cards=(card,), rows=(*button_rows(play), more, calls, morning))

    @app_commands.command(
        name=both("help", "ヘルプ"),
        description=both("See what this bot can do", "このボットでできることを案内します"),
    )
    async def help(self, interaction: discord.Interaction) -> None:
        await self.bot.handle(interaction, lambda call: self._on_language(call, call.language))

    async def _on_language(self, call: Call, language: str) -> None:
        screen = await self._screen(
            language_of(language), call.guild_id, for_managers=call.is_manager
        )
        await call.reply(screen)

    async def _on_play(self, call: Call, game: str) -> None:
        await self.bot.calling.open(call, self.bot.presenter_named(game).game.name)

    async def _post(self, guild: discord.Guild, channel_id: int, nonce: str) -> None:
        settings = await load_settings(self.services.database, guild.id)
        chosen = self.bot.opener.chosen_language(settings)
        language = chosen or language_of(guild.preferred_locale)
        screen = await self._screen(language, guild.id, for_managers=True)
        await self.services.api.send(channel_id, screen, nonce, flags=SILENT)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        database, joined_at = self.services.database, int(_joined_at(guild))
        with _tried_once():
            channel = _first_place(guild, (await load_settings(database, guild.id)).channels)
            if channel and await claim_welcome(database, guild.id, joined_at):
                await self._post(guild, channel.id, f"hi{channel.id}")

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Discord tells of no join that happened while the bot was not running."""
        if self.services.clock.now() - _joined_at(guild) < _NEWLY_JOINED_SECONDS:
            await self.on_guild_join(guild)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        guild, channel_id = message.guild, message.channel.id
        if guild is None or message.author.bot or not _mentions_us(message, guild):
            return
        # A private thread that the bot has just been added to may not be known yet.
        channel = guild.get_channel_or_thread(channel_id)
        if (channel is None or may_post(channel)) and self._replies.admits(channel_id):
            with _tried_once():
                await self._post(guild, channel_id, f"hi{message.id}")


async def setup(bot: Chabudai) -> None:
    await bot.add_cog(Welcome(bot))
