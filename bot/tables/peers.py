"""This process's dealings with the others, when the shards are split among several.

Every DM reaches shard 0, whose process stores the move and answers. The process that has the
table's server does all the rest, so it must hear of the move, of the answer, and of any time in
which nobody was listening to DMs.
"""

import asyncio
import logging
from contextlib import ExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

import msgspec

from bot.clock import Alarm
from bot.refusals import RefusedError
from bot.services import Services
from bot.sharding import DM_SHARD
from bot.store.database import StorageError
from bot.tables.news import AnyNews, Changed, DmsHeard, Failed, Focused, News, Rewritten, TableNews
from bot.tables.screens import panel_screen
from bot.wire import errors

if TYPE_CHECKING:
    from bot.tables.floor import Floor

log = logging.getLogger(__name__)

_BEAT_SECONDS = 1.0
_SILENCE_SECONDS = 2.5
_ANSWER_SECONDS = 3.0
# How far the clocks of two machines may differ.
_SKEW_SECONDS = 0.5

_decode = msgspec.json.Decoder(AnyNews).decode


class Peers:
    def __init__(self, services: Services, floor: "Floor") -> None:
        self._services = services
        self._floor = floor
        self._alarm: Alarm | None = None
        self._their_trouble_at = 0.0
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._held: dict[tuple[str, int], ExitStack] = {}

    async def tell(self, news: News) -> None:
        """News may be lost with the database, after which everyone reads their tables again."""
        if not self._services.host.sharding.is_alone:
            with suppress(StorageError):
                async with self._services.database.transaction() as transaction:
                    await transaction.announce(news.encoded())

    def start(self) -> None:
        sharding = self._services.host.sharding
        if DM_SHARD not in sharding.ids:
            log.info("Clocks run only while the process with shard 0 is connected")
        elif not sharding.is_alone:
            self._services.tasks.spawn(self._beat())

    def stop(self) -> None:
        if self._alarm is not None:
            self._alarm.cancel()

    async def _beat(self) -> None:
        services = self._services
        if self._floor.is_up(DM_SHARD):
            await self.tell(DmsHeard(services.host.trouble_at))
        self._alarm = services.clock.call_at(
            services.clock.now() + _BEAT_SECONDS, lambda: services.tasks.spawn(self._beat())
        )

    def hear(self, message: str) -> None:
        services = self._services
        try:
            news = _decode(message)
        except msgspec.DecodeError:
            log.warning("Another process sent news that this release cannot read")
            return
        if isinstance(news, DmsHeard):
            self._dms_heard(news)
        elif isinstance(news, Rewritten):
            services.tasks.spawn(self._floor.refresh_known(news.table_ids))
        elif services.host.sharding.owns(news.guild_id):
            services.tasks.spawn(self._take_in_turn(news))

    def _dms_heard(self, news: DmsHeard) -> None:
        clock = self._services.clock
        self.stop()
        self._alarm = clock.call_at(clock.now() + _SILENCE_SECONDS, self._dms_silent)
        had_trouble = news.trouble_at != self._their_trouble_at
        self._their_trouble_at = news.trouble_at
        if had_trouble:
            self._services.host.trouble_at = clock.now()
        if had_trouble or not self._floor.is_up(DM_SHARD):
            self._floor.shard_up(DM_SHARD)

    def _dms_silent(self) -> None:
        log.warning("Nothing is heard from the process with shard 0, so clocks are on hold")
        self._floor.shard_down(DM_SHARD)

    async def _take_in_turn(self, news: TableNews) -> None:
        async with self._queues.setdefault(news.table_id, asyncio.Lock()):
            if isinstance(news, Changed):
                await self._floor.refresh(news.table_id)
                self._hold_panel(news.table_id, news.user_id)
            elif isinstance(news, Focused):
                await self._follow(news)
                self._release_panel(news.table_id, news.user_id)
            elif isinstance(news, Failed):
                cause = RuntimeError("it was raised in another process: see the log there")
                self._services.host.pause(news.table_id, cause)

    def _hold_panel(self, table_id: str, user_id: int) -> None:
        """Leave a panel to the answer that is on its way, unless that process dies first."""
        room, clock = self._floor.rooms.get(table_id), self._services.clock
        panel = room.panel(user_id, in_dm=True) if room else None
        if panel is not None and (table_id, user_id) not in self._held:
            hold = self._held[table_id, user_id] = ExitStack()
            hold.enter_context(panel.waiting())
            release = partial(self._release_panel, table_id, user_id)
            hold.callback(clock.call_at(clock.now() + _ANSWER_SECONDS, release).cancel)

    def _release_panel(self, table_id: str, user_id: int) -> None:
        if hold := self._held.pop((table_id, user_id), None):
            hold.close()

    async def _follow(self, news: Focused) -> None:
        """Take over a DM panel from the process that has just dealt with its player."""
        room = self._floor.rooms.get(news.table_id)
        if room is None or room.match.table.seq < news.seq:
            await self._floor.refresh(news.table_id)
            room = self._floor.rooms.get(news.table_id)
        panel = room.panel(news.user_id, in_dm=True) if room else None
        if room is None or panel is None:
            await self._mend_last_screen(news)
            return
        theirs = news.focus
        focus = self._services.focuses.touch(news.table_id, news.user_id, theirs.language)
        focus.show(theirs.shown, theirs.prompt_id, theirs.refusal)
        focus.typed_at, focus.in_dm = max(focus.typed_at, theirs.typed_at), theirs.in_dm
        screen = None
        if news.is_drawn and news.seq == room.match.table.seq:
            with suppress(RefusedError), self._services.host.guard(news.table_id):
                _, screen = panel.render()
        panel.drawn_elsewhere(screen, since=theirs.at - _SKEW_SECONDS)
        if room.match.table.seq >= news.seq:
            room.poke_panels(news.user_id)

    async def _mend_last_screen(self, news: Focused) -> None:
        """A slow answer can land on a panel after its table has ended and been drawn for good."""
        services, grip = self._services, news.focus.in_dm
        with suppress(RefusedError, StorageError, *errors.REQUEST_ERRORS):
            match = await services.host.load(news.table_id)
            table, seat = match.table, match.table.seat_of(news.user_id)
            if grip and seat is not None and table.has_started and table.seq > news.seq:
                presenter = services.presenters[table.game]
                screen = panel_screen(presenter, match, seat, news.focus, in_dm=True)
                await services.api.edit_original(grip.token, screen)
