"""Makes each post once. Only the process that has a server's shard posts there."""

import asyncio
import logging

import discord
from discord.ext import commands

from bot.client import BotCog, Chabudai
from bot.clock import Alarm
from bot.daily import announcements
from bot.daily.announcements import Announcements, Kind
from bot.sharding import Sharding
from bot.store.database import StorageError
from bot.store.servers import load_settings
from bot.ui.screen import Screen
from bot.ui.text import Language
from bot.wire import errors
from bot.wire.api import SILENT
from bot.wire.budget import Ticket, Urgency
from bot.wire.channels import may_post
from cogs.announcements import screens

log = logging.getLogger(__name__)

_RETRY_SECONDS, _RETRY_IF_REFUSED_SECONDS = 60.0, 3600.0


class Announcer(BotCog):
    def __init__(self, bot: Chabudai) -> None:
        super().__init__(bot)
        self._alarms: dict[int, Alarm] = {}
        # Most servers' mornings come at once, and must not crowd out the tables.
        self._one_at_a_time = asyncio.Lock()
        self._settled: set[tuple[int, Kind]] = set()
        """Where this run knows that no post has been sent without being noted."""

    async def cog_unload(self) -> None:
        for alarm in self._alarms.values():
            alarm.cancel()

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        services = self.services
        shard = Sharding(services.writer.sharding.count, (shard_id,))
        try:
            for guild_id in filter(shard.owns, await announcements.servers(services.database)):
                self._look_at(guild_id, 0.0)
        except StorageError:
            services.clock.call_at(
                services.clock.now() + _RETRY_SECONDS,
                lambda: services.tasks.spawn(self.on_shard_connect(shard_id)),
            )

    @commands.Cog.listener()
    async def on_settings_change(self, guild_id: int) -> None:
        self._look_at(guild_id, 0.0)

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Only now are its channels known."""
        if guild.id in self._alarms:
            self._look_at(guild.id, 0.0)

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, _: discord.abc.GuildChannel, channel: discord.abc.GuildChannel
    ) -> None:
        """What was refused there may be allowed now."""
        await self.on_guild_available(channel.guild)

    def _look_at(self, guild_id: int, moment: float) -> None:
        services = self.services
        if alarm := self._alarms.get(guild_id):
            alarm.cancel()
        self._alarms[guild_id] = services.clock.call_at(
            moment, lambda: services.tasks.spawn(self._look(guild_id))
        )

    async def _look(self, guild_id: int) -> None:
        async with self._one_at_a_time:
            alarm = self._alarms.get(guild_id)
            try:
                moment = await self._post_what_is_due(guild_id)
            except (StorageError, *errors.REQUEST_ERRORS) as error:
                log.warning("An announcement is delayed: %s", errors.describe(error))
                is_refused = isinstance(error, discord.HTTPException) and not errors.is_passing(
                    error
                )
                wait = _RETRY_IF_REFUSED_SECONDS if is_refused else _RETRY_SECONDS
                moment = self.services.clock.calendar_now() + wait
            if self._alarms.get(guild_id) is not alarm:
                # Something changed meanwhile, and another look is on its way.
                return
            if moment is None:
                self._alarms.pop(guild_id, None)
            else:
                self._look_at(guild_id, moment + self.services.clock.ahead)

    async def _post_what_is_due(self, guild_id: int) -> float | None:
        """Returns when to look again."""
        database, now = self.services.database, self.services.clock.calendar_now()
        made = await announcements.load(database, guild_id)
        if made is None:
            return None
        settings, guild = await load_settings(database, guild_id), self.bot.get_guild(guild_id)
        later = announcements.next_look(settings, now)
        for kind, period in announcements.due(made, settings, now):
            if guild is None or not may_post(guild.get_channel(made.channel_id)):
                return min(later, now + _RETRY_IF_REFUSED_SECONDS)
            language = self.bot.opener.chosen_language(settings) or made.language
            await self._post(made, kind, period, language)
        return later

    async def _post(self, made: Announcements, kind: Kind, period: str, language: Language) -> None:
        services, key = self.services, (made.guild_id, kind)
        in_doubt = key not in self._settled
        self._settled.discard(key)
        draw = screens.morning if kind == "morning" else screens.podium
        screen = await draw(services, made.guild_id, period, language)
        if screen and not (in_doubt and await self._is_there(made.channel_id, screen)):
            nonce, ticket = f"{period}-{made.guild_id % 10**12}", Ticket(Urgency.REFRESH)
            await services.api.send(made.channel_id, screen, nonce, ticket, SILENT)
        await announcements.note_made(services.database, made.guild_id, kind, period)
        self._settled.add(key)

    async def _is_there(self, channel_id: int, screen: Screen) -> bool:
        """A nonce is remembered for minutes only, and the bot may have been down for longer."""
        (row,) = screen.rows
        assert isinstance(row, tuple)
        with errors.unless_refused():
            return bool(await self.services.api.find_own_message(channel_id, row[0].id, 0))
        return False
