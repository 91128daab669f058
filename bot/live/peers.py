"""This process's dealings with the others, when the shards are split among several.

Every DM reaches shard 0, whose process stores the move and answers. The process that has the
table's server does all the rest, so it must hear of the move, of the answer, and of any time in
which nobody was listening to DMs.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import NamedTuple, Protocol
from weakref import WeakValueDictionary

import msgspec

from bot.clock import Alarm
from bot.live.message import Write
from bot.live.news import (
    AnyNews,
    Changed,
    DmsHeard,
    Failed,
    News,
    PanelUsed,
    Rewritten,
    TableNews,
    asker,
)
from bot.live.panel import Panel
from bot.live.table import LiveTable
from bot.refusals import RefusedError
from bot.services import Services
from bot.sharding import DM_SHARD
from bot.store.database import StorageError, Transaction
from bot.tables.match import Match
from bot.tables.model import Table
from bot.tables.panel_state import PanelState
from bot.tables.presenter import Show
from bot.tables.queries import Listing
from bot.tables.screens import Leaving, panel_screen
from bot.wire import errors

log = logging.getLogger(__name__)

_BEAT_SECONDS = 1.0
_SILENCE_SECONDS = 2.5
_ANSWER_SECONDS = 3.0
# How far the clocks of two machines may differ.
_SKEW_SECONDS = 0.5

_decode = msgspec.json.Decoder(AnyNews).decode


class _Answer(NamedTuple):
    """Another process's answer, which the panel here counts as a write of its own."""

    panel: Panel
    write: Write
    ending: ExitStack


class LocalTables(Protocol):
    """What news from another process can change in this one."""

    tables: dict[str, LiveTable]

    async def refresh(self, table_id: str) -> None: ...

    async def refresh_known(self, table_ids: Iterable[str]) -> None: ...

    def is_up(self, shard_id: int) -> bool: ...

    def shard_up(self, shard_id: int) -> None: ...

    def shard_down(self, shard_id: int) -> None: ...


class Peers:
    def __init__(self, services: Services, live: LocalTables) -> None:
        self._services = services
        self._live = live
        self._alarm: Alarm | None = None
        self._their_trouble_at = 0.0
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._answers: dict[tuple[str, int], _Answer] = {}
        services.writer.on_foreign_change.append(self._announce_change)

    def is_ours(self, guild_id: int) -> bool:
        return self._services.writer.sharding.owns(guild_id)

    async def join(self, on_back: Callable[[], None]) -> None:
        """Claim this process's shards. `on_back` follows any time when news may have been lost."""
        await self._services.database.join(self._services.writer.sharding, self.hear, on_back)

    async def _announce_change(self, transaction: Transaction, table: Table) -> None:
        await transaction.announce(Changed(table.guild_id, table.id, asker.get()).encoded())

    async def tell_rewritten(self, table_ids: Sequence[str]) -> None:
        await self.tell(Rewritten(tuple(table_ids)))

    async def tell_panel_used(
        self, table: Table, user_id: int, *, is_drawn: bool, repost: bool
    ) -> None:
        state = self._services.panel_states.get(table.id, user_id)
        news = PanelUsed(
            table.guild_id,
            table.id,
            user_id,
            at=state.at,
            language=state.language,
            prompt_id=state.prompt_id,
            step=msgspec.Raw(msgspec.json.encode(state.shown.step)),
            notice=state.shown.notice,
            lasting=state.shown.lasting,
            refusal=state.refusal,
            token=state.in_dm,
            seq=table.seq,
            is_drawn=is_drawn,
            repost=repost,
        )
        await self.tell(news)

    async def pass_on_pause(self, listing: Listing) -> bool:
        """Leave a pause to the table's own process, whose restart ends it. False if that is us."""
        if self.is_ours(listing.guild_id):
            return False
        self._services.writer.paused.discard(listing.id)
        await self.tell(Failed(listing.guild_id, listing.id))
        return True

    async def tell(self, news: News) -> None:
        """News may be lost with the database, after which everyone reads their tables again."""
        if not self._services.writer.sharding.is_alone:
            with suppress(StorageError):
                async with self._services.database.transaction() as transaction:
                    await transaction.announce(news.encoded())

    def start(self) -> None:
        sharding = self._services.writer.sharding
        if DM_SHARD not in sharding.ids:
            log.info("Clocks run only while the process with shard 0 is connected")
        elif not sharding.is_alone:
            self._services.tasks.spawn(self._beat())

    def stop(self) -> None:
        if self._alarm is not None:
            self._alarm.cancel()

    async def _beat(self) -> None:
        services = self._services
        # The others play time-outs on the strength of this.
        await services.gateway.check()
        if self._live.is_up(DM_SHARD):
            await self.tell(DmsHeard(services.writer.trouble_at))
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
            services.tasks.spawn(self._live.refresh_known(news.table_ids))
        elif self.is_ours(news.guild_id):
            services.tasks.spawn(self._take_in_turn(news))

    def _dms_heard(self, news: DmsHeard) -> None:
        clock = self._services.clock
        self.stop()
        self._alarm = clock.call_at(clock.now() + _SILENCE_SECONDS, self._dms_silent)
        had_trouble = news.trouble_at != self._their_trouble_at
        self._their_trouble_at = news.trouble_at
        if had_trouble:
            self._services.writer.downtime.add(clock.now() - _SILENCE_SECONDS, clock.now())
        if self._services.writer.downtime.has(DM_SHARD):
            self._live.shard_up(DM_SHARD)

    def _dms_silent(self) -> None:
        log.warning("Nothing is heard from the process with shard 0, so clocks are on hold")
        since = self._services.clock.now() - _SILENCE_SECONDS
        self._services.writer.downtime.begin(DM_SHARD, since)

    async def _take_in_turn(self, news: TableNews) -> None:
        async with self._queues.setdefault(news.table_id, asyncio.Lock()):
            if isinstance(news, Changed):
                await self._live.refresh(news.table_id)
                self._expect_answer(news.table_id, news.user_id)
            elif isinstance(news, PanelUsed):
                await self._follow(news)
                self._end_answer(news.table_id, news.user_id)
            elif isinstance(news, Failed):
                cause = RuntimeError("it was raised in another process: see the log there")
                self._services.writer.pause(news.table_id, cause)

    def _expect_answer(self, table_id: str, user_id: int) -> _Answer | None:
        """Leave a panel to the answer that is on its way, unless that process dies first."""
        live, clock = self._live.tables.get(table_id), self._services.clock
        panel = live.panel(user_id, in_dm=True) if live else None
        if panel is not None and (table_id, user_id) not in self._answers:
            ending, give_up = ExitStack(), partial(self._end_answer, table_id, user_id)
            ending.callback(clock.call_at(clock.now() + _ANSWER_SECONDS, give_up).cancel)
            write = ending.enter_context(panel.writing())
            self._answers[table_id, user_id] = _Answer(panel, write, ending)
        return self._answers.get((table_id, user_id))

    def _end_answer(self, table_id: str, user_id: int) -> None:
        if answer := self._answers.pop((table_id, user_id), None):
            own_write_at = answer.panel.written_at
            answer.ending.close()
            answer.panel.written_at = own_write_at

    def _adopt(self, news: PanelUsed, match: Match, state: PanelState) -> None:
        step_type = self._services.presenters[match.table.game].step_type | Leaving | str
        shown = Show(msgspec.json.decode(news.step, type=step_type), news.notice, news.lasting)
        state.show(shown, news.prompt_id, news.refusal)
        state.language, state.in_dm = news.language or state.language, news.token

    async def _follow(self, news: PanelUsed) -> None:
        """Take over a DM panel from the process that has just dealt with its player."""
        services, table_id, user_id = self._services, news.table_id, news.user_id
        live = self._live.tables.get(table_id)
        if live is None or live.match.table.seq < news.seq:
            await self._live.refresh(table_id)
        answer = self._expect_answer(table_id, user_id)
        live = self._live.tables.get(table_id)
        if live is None or answer is None:
            await self._mend_last_screen(news)
            return
        self._adopt(news, live.match, services.panel_states.touch(table_id, user_id))
        # A write of ours since the press may have landed over the answer, or under it.
        is_last = answer.panel.written_at < news.at - _SKEW_SECONDS
        if news.is_drawn and is_last and news.seq == live.match.table.seq:
            with suppress(RefusedError), services.writer.guard(table_id):
                _, answer.write.screen = answer.panel.render()
        if live.match.table.seq >= news.seq:
            live.mark_panels_stale(user_id, repost=news.repost)

    async def _mend_last_screen(self, news: PanelUsed) -> None:
        """A slow answer can land on a panel after its table has ended and been drawn for good."""
        services, state = self._services, PanelState()
        with suppress(RefusedError, StorageError, *errors.REQUEST_ERRORS):
            match = await services.writer.load(news.table_id)
            table, seat = match.table, match.table.seat_of(news.user_id)
            if news.token and seat is not None and table.has_started and table.seq > news.seq:
                self._adopt(news, match, state)
                presenter = services.presenters[table.game]
                screen = panel_screen(presenter, match, seat, state, in_dm=True)
                await services.api.edit_by_token(news.token, screen)
