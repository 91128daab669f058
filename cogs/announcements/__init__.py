"""The morning post and the monthly podium. The process that has a server makes each once."""

import logging
import math
from typing import cast

import discord
from discord.ext import commands

from bot.client import BotCog, Chabudai
from bot.store.servers import load_settings
from bot.timing.jobs import Job
from bot.ui.screen import Button
from bot.ui.text import Language
from bot.wire import errors
from bot.wire.api import SILENT, Mark
from bot.wire.budget import Ticket, Urgency
from bot.wire.call import Call
from bot.wire.channels import may_post
from cogs.announcements import schedule
from cogs.announcements.posts import TEXT, morning, podium
from cogs.announcements.schedule import Announcements, Kind

log = logging.getLogger(__name__)

_RETRY_SECONDS, _RETRY_IF_REFUSED_SECONDS = 60.0, 3600.0


class Announcer(BotCog):
    def __init__(self, bot: Chabudai) -> None:
        super().__init__(bot)
        # One job for all: most servers' mornings come at once, and must not crowd out the tables.
        self._job = Job(self.services.tasks, self._look, _RETRY_SECONDS)
        self._due: dict[int, float] = {}
        """When to look at each server again, by the calendar."""
        self._settled: set[tuple[int, Kind]] = set()
        """Where this run knows that no post has been sent without being noted."""

    async def cog_load(self) -> None:
        self.bot.routes[schedule.TURN_ON] = self._turn_on_here

    async def _turn_on_here(self, call: Call, rest: str) -> None:
        call.require_manager()
        text, database, guild = TEXT[call.language], self.services.database, call.interaction.guild
        if guild is None or not may_post(guild.get_channel(call.channel_id)):
            await call.tell(text("morning.not_here"))
            return
        month = schedule.last_month(await load_settings(database, guild.id), call.calendar_at)
        await schedule.turn_on(database, guild.id, call.channel_id, call.language, month)
        await call.tell(text("morning.turned_on"))
        await self.on_settings_change(guild.id)

    async def cog_unload(self) -> None:
        self._job.stop()

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        self._job.wake()

    @commands.Cog.listener()
    async def on_settings_change(self, guild_id: int) -> None:
        self._due.pop(guild_id, None)
        self._job.wake()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Only now are its channels known."""
        if guild.id in self._due:
            await self.on_settings_change(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        """What was refused there may be allowed now."""
        await self.on_guild_available(channel.guild)

    async def _look(self) -> float:
        services, clock = self.services, self.services.clock
        guild_ids = list(filter(services.sharding.owns, await schedule.servers(services.database)))
        for guild_id in guild_ids:
            if self._due.setdefault(guild_id, 0.0) > clock.calendar_now():
                continue
            try:
                moment = await self._post_what_is_due(guild_id)
            except errors.REQUEST_ERRORS as error:
                log.warning("An announcement is delayed: %s", errors.describe(error))
                wait = _RETRY_SECONDS if errors.is_passing(error) else _RETRY_IF_REFUSED_SECONDS
                moment = clock.calendar_now() + wait
            # Otherwise something has changed meanwhile, and another look is on its way.
            if guild_id in self._due:
                self._due[guild_id] = moment
        return min((self._due.get(each, 0.0) for each in guild_ids), default=math.inf) + clock.ahead

    async def _post_what_is_due(self, guild_id: int) -> float:
        """Returns when to look again."""
        database, now = self.services.database, self.services.clock.calendar_now()
        made = await schedule.load(database, guild_id)
        if made is None:
            return math.inf
        settings, guild = await load_settings(database, guild_id), self.bot.get_guild(guild_id)
        later = schedule.next_look(settings, now)
        for kind, period in schedule.due(made, settings, now):
            if guild is None or not may_post(guild.get_channel(made.channel_id)):
                return min(later, now + _RETRY_IF_REFUSED_SECONDS)
            language = self.bot.opener.chosen_language(settings) or made.language
            await self._post(made, kind, period, language)
        return later

    async def _post(self, made: Announcements, kind: Kind, period: str, language: Language) -> None:
        services, key = self.services, (made.guild_id, kind)
        in_doubt = key not in self._settled
        self._settled.discard(key)
        draw = morning if kind == "morning" else podium
        screen = await draw(services, made.guild_id, period, language)
        if screen:
            nonce, ticket = f"{period}-{made.guild_id % 10**12}", Ticket(Urgency.REFRESH)
            mark = Mark(cast(tuple[Button], screen.rows[0])[0].id) if in_doubt else None
            await services.api.send(
                made.channel_id, screen, nonce, ticket, SILENT, earlier_try=mark
            )
        await schedule.note_made(services.database, made.guild_id, kind, period)
        self._settled.add(key)


async def setup(bot: Chabudai) -> None:
    await bot.add_cog(Announcer(bot))
