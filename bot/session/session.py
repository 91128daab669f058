"""One table, as any front end plays it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any, NamedTuple, Protocol

from bot.session.core import Core
from bot.session.scheduler import Scheduler
from bot.store import people
from bot.store.database import StorageError
from bot.tables import play
from bot.tables.match import Change, Match
from bot.tables.model import Timer
from bot.tables.timers import wait_of, warning_seconds
from bot.tables.writer import Edit
from bot.timing.jobs import Job
from bot.workers.cpus import CpuError
from engine.game import RefusedError

IDLE_SECONDS = 16 * 60.0
"""A table that only waits leaves memory after this. By then Discord's tokens have expired."""


class FrontEnd(Protocol):
    """A way to see a table and to play at it."""

    @property
    def is_resting(self) -> bool:
        """Whether it has nothing left to deliver."""

    def changed(self, match: Match) -> None:
        """The table has changed, or how its clocks run."""

    def clock_started(self, table_id: str, seat: int) -> None: ...

    def close(self) -> None: ...


class Advice(NamedTuple):
    view: Any
    found: Any


class Session:
    """It takes requests in any process, but runs only in the one that calls `update`."""

    def __init__(self, core: Core, match: Match, on_done: Callable[["Session"], None]) -> None:
        """`on_done` is called once the table has ended and been shown, or has long only waited."""
        self._core, self.match, self._on_done = core, match, on_done
        self._scheduler = Scheduler(core, match)
        self._front_ends: list[FrontEnd] = []
        self._idling = Job(core.tasks, self._leave_if_idle)
        self._advice: dict[int, Advice] = {}

    # What a person does. Each raises RefusedError, and then changes nothing.

    async def change(self, edit: Edit) -> Match:
        return await self._core.writer.change(self.match.table.id, edit)

    async def act(self, user_id: int, prompt_id: int, request: object) -> Match:
        """The only way to move. A `prompt_id` of 0 is tied to no prompt."""

        def move(match: Match) -> Change:
            game = match.game
            if not isinstance(request, game.request_type):
                raise RefusedError("unknown_control")
            if match.table.seat_of(user_id) is None and isinstance(request, game.action_type):
                return play.onlooker_move(match, user_id, prompt_id, request)
            view = match.view(play.acting_seat(match, user_id, prompt_id))
            action = game.action_for(view, request, self._core.words_at(match))
            return play.move(match, user_id, prompt_id, action)

        return await self.change(move)

    async def prefer(self, user_id: int, flag: str, *, on: bool) -> Match:
        """At this table and at later ones."""
        match = await self.change(partial(play.prefer, user_id=user_id, flag=flag, on=on))
        await people.set_preference(self._core.database, user_id, flag, on=on)
        return match

    async def hint(self, user_id: int, prompt_id: int) -> tuple[Match, Advice]:
        """It is paid for before it is given."""
        match = await self._core.writer.load(self.match.table.id)
        view = match.view(play.acting_seat(match, user_id, prompt_id))
        if not match.table.hints_allowed:
            raise RefusedError("hints_off")
        advice = self._advice.get(user_id)
        if advice is None or advice.view != view:
            advice = self._advice[user_id] = Advice(view, await self._advise(user_id, view))
        use = partial(play.use_hint, user_id=user_id, prompt_id=prompt_id)
        return await self.change(use), advice

    async def _advise(self, user_id: int, view: object) -> object:
        core, advise = self._core, self.match.game.adviser(view)
        if advise is None or user_id in core.awaiting_advice:
            raise RefusedError("hint_on_its_way" if advise else "no_hint")
        core.awaiting_advice.add(user_id)
        try:
            return await core.cpus.run_when_free(advise, view)
        except CpuError:
            raise RefusedError("no_hint") from None
        finally:
            core.awaiting_advice.remove(user_id)

    # What a front end tells it, and asks.

    def subscribe(self, front_end: FrontEnd) -> None:
        self._front_ends.append(front_end)

    def shown(self, timer: Timer | None) -> None:
        """This prompt has reached its seat. The first call starts its clock."""
        if timer and self._scheduler.start_clock(timer):
            for front_end in self._front_ends:
                front_end.clock_started(self.match.table.id, timer.seat)

    def active(self, user_id: int) -> None:
        """A player has done something, which also clears their missed turns."""
        self._scheduler.acted_at[user_id] = self._core.clock.now()
        self._put_off_idling()
        if play.show_presence(self.match, user_id):
            self._core.tasks.spawn(self._show_presence(user_id))

    async def _show_presence(self, user_id: int) -> None:
        with suppress(StorageError, RefusedError):
            await self.change(partial(play.show_presence, user_id=user_id))

    def pending(self, seat: int, prompt_id: int, request: object | None) -> None:
        """What a seat has chosen and has only to confirm. It is played if time runs out."""
        self._scheduler.pending[seat] = prompt_id, request

    def ends_at(self, timer: Timer) -> float | None:
        """None unless its clock is running."""
        return self._scheduler.ends_at(timer)

    def warning_time(self, seat: int) -> float | None:
        """When a seat's turn nears its end, if its clock is running."""
        timer = self.match.table.timer_of(seat)
        if timer is None or not timer.required or (end := self.ends_at(timer)) is None:
            return None
        return end - warning_seconds(timer)

    def is_on_page(self, user_id: int) -> bool:
        return (self.match.table.id, user_id) in self._core.on_page

    def set_on_page(self, user_id: int, *, on: bool) -> None:
        """Say where a player is playing: on the touch table, or else on their panel."""
        if on != self.is_on_page(user_id):
            self._core.on_page ^= {(self.match.table.id, user_id)}
            if self._scheduler.is_running:
                self.update(self.match)

    def rested(self) -> None:
        """A front end may have nothing left to deliver."""
        if not self.match.table.is_open and self._is_resting:
            self._on_done(self)

    # Running

    def update(self, match: Match) -> None:
        if match.table.seq >= self.match.table.seq:
            self.match = match
        self._scheduler.update(self.match)
        for front_end in self._front_ends:
            front_end.changed(self.match)
        self._put_off_idling()
        self.rested()

    def close(self) -> None:
        self._scheduler.job.stop()
        self._idling.stop()
        for front_end in self._front_ends:
            front_end.close()

    @property
    def _is_resting(self) -> bool:
        return all(front_end.is_resting for front_end in self._front_ends)

    def _put_off_idling(self) -> None:
        is_waiting = self._scheduler.is_running and wait_of(self.match.table)
        self._idling.wake_at(self._core.clock.now() + IDLE_SECONDS if is_waiting else inf)

    async def _leave_if_idle(self) -> None:
        if wait_of(self.match.table) and self._is_resting:
            self._on_done(self)
        self._put_off_idling()
