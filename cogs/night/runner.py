"""Keeps one night moving, in the process that has its server.

Every step starts from the database, so recovery after a crash is an ordinary step.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord
from msgspec.structs import replace

from bot.clock import Alarm
from bot.live.notices import tell_channel
from bot.nights import flow, rounds, storage
from bot.nights.model import Night
from bot.refusals import RefusedError
from bot.services import Services
from bot.store.database import StorageError
from bot.tables.names import table_name
from bot.ui.screen import Screen
from bot.wire import errors
from bot.wire.call import Call
from cogs.night.message import NightMessage
from cogs.night.screens import TEXT

log = logging.getLogger(__name__)

LOOK_SECONDS = 3.0
"""How often a night in play is read, since another process can end a table or take a press."""
_LONGEST_RETRY_SECONDS = 300.0
_TRIES_BEFORE_WAITING_FOR_A_CHANGE = 20


class Runner:
    def __init__(self, services: Services, night_id: str, on_done: Callable[[], object]) -> None:
        self._services = services
        self._night_id = night_id
        self._on_done = on_done
        self._message = NightMessage(services)
        self._alarm: Alarm | None = None
        self._is_running = self._is_wanted = self._is_stopped = False
        self._failures = 0
        self._retry_at = 0.0
        self.night: Night | None = None
        """As last read."""

    async def open(self, call: Call, night: Night) -> None:
        self._is_running = True
        try:
            await self._message.answer_with(call, night)
        finally:
            self._is_running = False
            self.wake()

    def wake(self) -> None:
        """Take a step soon. Many calls during one step cause one more."""
        self._is_wanted = True
        if not self._is_running and not self._is_stopped:
            self._is_running = True
            self._services.tasks.spawn(self._run())

    def retry_now(self) -> None:
        """What was refused may be allowed now."""
        self._retry_at = 0.0
        self.wake()

    def note_deleted(self, message_ids: set[int]) -> None:
        if self._message.id in message_ids:
            self._message.must_move = True
            self.wake()

    def stop(self) -> None:
        self._is_stopped = True
        self._wake_at(None)

    def _wake_at(self, moment: float | None) -> None:
        if self._alarm is not None:
            self._alarm.cancel()
        if moment is not None and not self._is_stopped:
            self._alarm = self._services.clock.call_at(moment, self.wake)

    async def _run(self) -> None:
        try:
            while self._is_wanted and not self._is_stopped:
                self._is_wanted = False
                try:
                    self._wake_at(await self._step())
                except StorageError:
                    self._wake_at(self._services.clock.now() + LOOK_SECONDS)
                except RefusedError:
                    # Its server has been purged.
                    self.finish()
        finally:
            self._is_running = False

    def finish(self) -> None:
        self.stop()
        self._on_done()

    async def _step(self) -> float | None:
        """Returns when the next is due."""
        services = self._services
        self.night = night = await self._play(await storage.load(services.database, self._night_id))
        next_write = await self._show(night)
        if not night.is_open:
            if next_write is None:
                await storage.retire(services.database, night.id)
                self.finish()
            return next_write
        next_look = services.clock.now() + LOOK_SECONDS
        if night.stage != "playing" and not services.writer.downtime.is_on:
            # Only this process hears the presses of a sign-up.
            due = flow.due(night) + services.clock.ahead
            next_look = due if night.stage == "sign_up" else min(due, next_look)
        return min(next_look, next_write or next_look)

    async def _play(self, night: Night) -> Night:
        """Nothing here waits on a request that Discord could refuse."""
        services, downtime = self._services, self._services.writer.downtime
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
            for table in await rounds.still_playing(self._services, night):
                users = tuple(player.user_id for player in table.people if player.is_present)
                line = text("night.last_call", table=table_name(table.id, text), minutes=minutes)
                mentions = " ".join(f"<@{user_id}>" for user_id in users)
                screen = Screen(content=f"{line}\n{mentions}", pings=users)
                where = table.thread_id or table.channel_id
                await tell_channel(self._services, where, screen, f"{table.id}-last")

    async def _show(self, night: Night) -> float | None:
        """Returns when to try again, if the message is not right yet."""
        if self._services.clock.now() < self._retry_at:
            return self._retry_at
        try:
            again = await self._message.show(night)
        except errors.REQUEST_ERRORS as error:
            if isinstance(error, discord.HTTPException) and error.code == errors.UNKNOWN_CHANNEL:
                await self.abandon()
                return None
            return self._retry_later(night, error)
        self._failures = 0
        return again

    def _retry_later(self, night: Night, error: BaseException) -> float | None:
        if not self._failures:
            log.warning("A game night's message is delayed: %s", errors.describe(error))
        self._failures += 1
        delay = min(2 ** min(self._failures, 10), _LONGEST_RETRY_SECONDS)
        self._retry_at = max(self._services.clock.now() + delay, getattr(error, "until", 0))
        gives_up = self._failures >= _TRIES_BEFORE_WAITING_FOR_A_CHANGE
        return None if gives_up and not errors.is_passing(error) else self._retry_at

    async def abandon(self) -> None:
        """Its channel or server has gone. The tables find that out for themselves."""
        database = self._services.database
        await storage.change(database, self._night_id, partial(replace, stage="called_off"))
        await storage.retire(database, self._night_id)
        self.finish()
