"""Keeps nights moving, each in the process that has its server.

Every step starts from the database, so recovery after a crash is an ordinary step.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands
from msgspec.structs import replace

from bot.client import BotCog, Chabudai
from bot.messages.notices import tell_channel, tell_people
from bot.messages.public import PublicMessage, PublicMessages
from bot.messages.services import Services
from bot.messages.tracked import Place
from bot.store.database import StorageError
from bot.tables.names import table_name
from bot.timing.jobs import Job
from bot.ui.screen import Screen
from cogs.night import flow, rounds, storage
from cogs.night.model import Night, Post
from cogs.night.screens import TEXT, Screens, control
from engine.game import RefusedError

log = logging.getLogger(__name__)

LOOK_SECONDS = 3.0
"""How often a night in play is read, since another process can end a table or take a press."""


class NightMessage(PublicMessage[Post]):
    owner: "Runner"

    @property
    def homes(self) -> set[int]:
        night = self.owner.night
        return {-night.guild_id, night.channel_id, night.parent_id}

    @property
    def own_control(self) -> str:
        """Its tables' messages hold its id too."""
        return control(self.owner.id)

    def screen(self) -> Screen:
        night = self.owner.night
        return Screens(night, self.services.presenters[night.game], night.language).public()

    async def compose(self) -> Screen:
        return self.screen()

    async def draw(self) -> None:
        # A round's tables have buried it by the time they end.
        if self.place.rounds_done != self.owner.night.rounds_done:
            self.note(rounds_done=self.owner.night.rounds_done)
            self.move_down()
        await super().draw()

    async def lose(self) -> None:
        """The tables find that out for themselves."""
        await self.owner.tell(
            await storage.change(self.services.database, self.owner.id, flow.call_off)
        )
        await self.owner.retire()


class Runner:
    def __init__(
        self,
        services: Services,
        public: PublicMessages,
        night: Night,
        on_done: Callable[[], object],
    ) -> None:
        self.services, self._public, self._on_done = services, public, on_done
        self.id, self.night = night.id, night
        self.job = Job(services.tasks, self._step)
        self.message = NightMessage(self, night.post)
        public.add(self.message)

    @property
    def is_open(self) -> bool:
        return self.night.is_open

    async def keep(self, user_id: int, place: Place) -> None:
        await storage.change(self.services.database, self.id, partial(replace, post=place))

    def message_tried(self) -> None:
        if not self.is_open and self.message.is_resting:
            self.job.wake()

    def message_raised(self, error: Exception) -> None:
        log.error("The message of game night %s failed", self.id, exc_info=error)

    def stop(self) -> None:
        self.job.stop()
        self.message.stop()
        self._public.remove(self.message)
        self._on_done()

    async def retire(self) -> None:
        await storage.retire(self.services.database, self.id)
        self.stop()

    async def _step(self) -> float | None:
        """Returns when the next is due."""
        services = self.services
        try:
            night = await self._play(await storage.load(services.database, self.id))
        except RefusedError:
            # Its server has been purged.
            self.stop()
            return None
        night = await self.tell(night)
        has_changed, self.night = replace(night, post=self.night.post) != self.night, night
        if has_changed:
            self.message.wake()
        if not night.is_open:
            if self.message.is_resting:
                await self.retire()
            return None
        next_look = services.clock.now() + LOOK_SECONDS
        if night.stage == "playing" or services.downtime.is_on:
            return next_look
        # Only this process hears the presses of a sign-up.
        due = flow.due(night) + services.clock.ahead
        return due if night.stage == "sign_up" else min(due, next_look)

    async def tell(self, night: Night) -> Night:
        """Tell people that they are out, or that the night is, with the way back."""
        if not (owed := [entrant for entrant in night.entrants if entrant.news]):
            return night
        presenter = self.services.presenters[night.game]
        for news in {entrant.news for entrant in owed}:
            screens = {
                e.user_id: Screens(night, presenter, e.language).news(news)
                for e in owed
                if e.news == news
            }
            await tell_people(
                self.services, screens, night.channel_id, f"{night.id}-{news[0]}{night.round}-"
            )
        return await storage.change(
            self.services.database, night.id, partial(flow.told, entrants=owed)
        )

    async def _play(self, night: Night) -> Night:
        """Nothing here waits on a request that Discord could refuse."""
        services, downtime = self.services, self.services.downtime
        if not night.is_open or downtime.is_on:
            return night
        # A night goes by the calendar, as its start does.
        now = services.clock.calendar_now()
        lost = downtime.lost_since(night.since + services.clock.ahead)
        if night.stage == "playing" and night.is_last_call and flow.is_due(night, now, lost):
            await rounds.close_late_tables(services, night)
        night = await rounds.collect(services, night)
        seat_counts = services.writer.games[night.game].seat_counts
        advance = partial(flow.advance, seat_counts=seat_counts, now=now, lost=lost)
        if advance(night) != night:
            night = await storage.change(services.database, night.id, advance)
            if night.stage == "playing" and night.is_last_call:
                services.tasks.spawn(self._give_last_call(night))
        if night.stage == "playing" and not night.is_dealt:
            night = await rounds.deal(services, night)
        return night

    async def _give_last_call(self, night: Night) -> None:
        text, minutes = TEXT[night.language], round(flow.LAST_CALL_SECONDS / 60)
        with suppress(StorageError):
            for table in await rounds.still_playing(self.services, night):
                users = tuple(player.user_id for player in table.people if player.is_present)
                line = text("night.last_call", table=table_name(table.id, text), minutes=minutes)
                mentions = " ".join(f"<@{user_id}>" for user_id in users)
                screen = Screen(content=f"{line}\n{mentions}", pings=users)
                where = table.thread_id or table.channel_id
                await tell_channel(self.services, where, screen, f"{table.id}-last")


class RunningNights(BotCog):
    def __init__(self, bot: Chabudai) -> None:
        super().__init__(bot)
        self._runners: dict[str, Runner] = {}
        self._taking_up = Job(self.services.tasks, self._take_up)
        # Someone who has been forgotten may be on any night's message.
        bot.sessions.on_rewritten.append(lambda: self.wake(*self._runners))

    async def cog_unload(self) -> None:
        for runner in list(self._runners.values()):
            runner.stop()

    def run(self, night: Night) -> Runner:
        if night.id not in self._runners:
            done = partial(self._runners.pop, night.id, None)
            runner = Runner(self.services, self.bot.messages.public, night, done)
            self._runners[night.id] = runner
            runner.message.wake()
            runner.job.wake()
        return self._runners[night.id]

    def wake(self, *night_ids: str) -> None:
        """Another process's night sees a change at its next look."""
        for runner in filter(None, map(self._runners.get, night_ids)):
            runner.job.wake()

    async def _take_up(self) -> None:
        for night_id, guild_id in (await storage.live(self.services.database)).items():
            if self.bot.get_guild(guild_id):
                with suppress(RefusedError):
                    self.run(await storage.load(self.services.database, night_id))

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        """Discord has just listed the shard's servers."""
        self._taking_up.wake()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Its nights wait, as their matches do, for the bot's return or for the purge."""
        for runner in list(self._runners.values()):
            if runner.night.guild_id == guild.id:
                runner.stop()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        database, now = self.services.database, self.services.clock.calendar_now()
        with suppress(StorageError, RefusedError):
            for night_id, guild_id in (await storage.live(database)).items():
                if guild_id == guild.id:
                    await storage.change(database, night_id, partial(replace, since=now))
        self._taking_up.wake()
