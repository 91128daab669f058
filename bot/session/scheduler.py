"""Keeps one table moving: CPU turns, time-outs and closing a table that nobody uses."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from typing import NamedTuple, cast

from bot.session.clocks import SeatClocks
from bot.session.core import Core
from bot.tables import absence, upkeep
from bot.tables.match import Change, Match
from bot.tables.model import CloseReason, Timer
from bot.tables.timers import Wait, wait_of
from bot.tables.writer import Edit
from bot.timing.downtime import Downtime
from bot.timing.jobs import Job
from bot.workers.cpus import CpuError
from engine.game import RefusedError
from engine.regulars import taste_of
from engine.rng import Rng, derive_seed

DELIVERY_GRACE_SECONDS = 1.5
"""Never shown. It covers the way from Discord to a phone, and back."""
DESERTED_SECONDS = 600.0
"""For a scheduled table, which never sleeps."""

# Less lost time than this is given back without a new deadline being shown.
_LEAST_LOSS_SHOWN_SECONDS, _LEAST_SHARE_SHOWN = 3.0, 0.01


class _Step(NamedTuple):
    moment: float
    edit: Edit
    timed_by: Downtime | None = None
    """Set for a time-out."""


class Scheduler:
    def __init__(self, core: Core, match: Match) -> None:
        self._core, self._downtime, self._match = core, core.downtime, match
        self.job = Job(core.tasks, self._take_step)
        self.is_running = False
        self.acted_at: dict[int, float] = {}
        """By user."""
        self.pending: dict[int, tuple[int, object | None]] = {}
        """By seat: a prompt's id, and the request that waits to be confirmed."""
        self._clocks = SeatClocks(core.clock, core.downtime)
        self._answers: dict[Timer, object | None] = {}
        self._thinking: set[Timer] = set()
        self._next: _Step | None = None

    def update(self, match: Match) -> None:
        self._match, self.is_running, timers = match, True, match.table.timers
        self._clocks.follow(match.table, self.is_on_page)
        self._answers = {timer: self._answers[timer] for timer in timers if timer in self._answers}
        self._plan()

    def is_on_page(self, seat: int) -> bool:
        table = self._match.table
        return (table.id, table.players[seat].user_id) in self._core.on_page

    def start_clock(self, timer: Timer) -> bool:
        if has_started := self._clocks.start(timer, on_page=self.is_on_page(timer.seat)):
            self._plan()
        return has_started

    def ends_at(self, timer: Timer) -> float | None:
        """None unless its clock is running."""
        table, clocks = self._match.table, self._clocks
        if table.is_asleep or table.waits_on(timer) or clocks.downtime_of(timer).is_on:
            return None
        return clocks.ends_at(timer) if clocks.is_running(timer) else None

    def _plan(self) -> None:
        if self.job.phase != "stopped":
            self._next = min(self._steps(), key=lambda step: step.moment, default=None)
            self.job.wake_at(self._next.moment if self._next else inf)

    async def _take_step(self) -> None:
        step, writer = self._next, self._core.writer
        if step and step.moment <= self._core.clock.now():
            if step.timed_by:
                await self._downtime.look(step.timed_by)
            try:
                match = await writer.change(self._match.table.id, step.edit)
            except RefusedError:
                self.job.stop()
                return
            if match.table.seq > self._match.table.seq:
                writer.publish(match)
        self._plan()

    def _steps(self) -> Iterator[_Step]:
        table = self._match.table
        running = [timer for timer in table.timers if timer.left is None]
        if upkeep.redate(self._match, self._core.clock.now()):
            yield _Step(0.0, lambda match: upkeep.redate(match, self._core.clock.now()))
        elif table.status == "playing" and table.clock_ahead != self._core.clock.ahead:
            # Any change brings the deadlines on screen in line with the system's time.
            yield _Step(0.0, lambda match: Change(match.table) if match.table.is_open else None)
        elif table.status == "lobby":
            lobby_seconds = 60.0 * self._core.config.limits.lobby_minutes
            yield from self._closing(Wait(table.changed_at, table.changed_at + lobby_seconds))
        elif wait := wait_of(table):
            yield from self._closing(wait)
        elif table.is_deserted and running:
            seconds = max(DESERTED_SECONDS, *(timer.allowed for timer in running))
            yield from self._closing(
                Wait(table.changed_at, table.changed_at + seconds), "abandoned"
            )
        else:
            for timer in running:
                if not table.players[timer.seat].is_present:
                    yield from self._cpu_step(timer)
                elif not self._clocks.downtime_of(timer).is_on and not table.waits_on(timer):
                    yield from self._clock_step(timer)

    def _closing(self, wait: Wait, reason: CloseReason = "expired") -> Iterator[_Step]:
        seq, lost = self._match.table.seq, self._downtime.lost_since(wait.since)

        def close(match: Match) -> Change | None:
            is_due = not self._downtime.is_on and self._downtime.lost_since(wait.since) == lost
            return upkeep.close(match, reason) if is_due and match.table.seq == seq else None

        if not self._downtime.is_on:
            yield _Step(wait.due + lost, close)

    def _clock_step(self, timer: Timer) -> Iterator[_Step]:
        core, clocks, record = self._core, self._clocks, self._clocks.downtime_of(timer)
        lost_since = record.lost_since
        downtime, is_running = lost_since(timer.started), clocks.is_running(timer)
        lost = clocks.lost(timer) if is_running else downtime
        is_shown_wrong = lost > max(_LEAST_LOSS_SHOWN_SECONDS, _LEAST_SHARE_SHOWN * timer.allowed)

        def ring(match: Match) -> Change | None:
            table = match.table
            if timer not in table.timers or record.is_on:
                return None
            if is_shown_wrong or lost_since(timer.started) != downtime:
                return upkeep.give_back(match, core.clock.now(), clocks.lost)
            active = [user_id for user_id, at in self.acted_at.items() if at > timer.started]
            pending = self._pending_action(match, timer)
            return absence.time_out(match, timer, core.clock.now(), active, pending)

        if is_shown_wrong:
            yield _Step(0.0, ring)
        elif is_running:
            yield _Step(timer.deadline + lost + DELIVERY_GRACE_SECONDS, ring, record)

    def _pending_action(self, match: Match, timer: Timer) -> object | None:
        prompt_id, request = self.pending.get(timer.seat, (0, None))
        if request is None or prompt_id != timer.prompt_id:
            return None
        with suppress(RefusedError):
            words = self._core.words_at(match)
            return cast(object, match.game.action_for(match.view(timer.seat), request, words))
        return None

    def _cpu_step(self, timer: Timer) -> Iterator[_Step]:
        core = self._core
        if timer in self._answers:
            pause = self._match.game.cpu_pause(timer.kind)
            moment, action = timer.started + pause * core.config.play.cpu_pace, self._answers[timer]
            yield _Step(
                moment, lambda match: absence.cpu_move(match, timer, action, core.clock.now())
            )
        elif timer not in self._thinking:
            self._thinking.add(timer)
            core.tasks.spawn(self._think(self._match, timer))

    async def _think(self, match: Match, timer: Timer) -> None:
        """Work out a CPU's answer during its pause. A failure leaves None: the default."""
        table, game, answer = match.table, match.game, None
        player = table.players[timer.seat]
        level, taste = player.level or "normal", taste_of(player.regular)
        # A lesson must go the same way however often its learner asks for a hint or rearranges.
        moment = timer.prompt_id if table.is_guided else table.seq
        rng = Rng(derive_seed(table.seed, "cpu", moment, timer.seat))
        with suppress(CpuError, RefusedError):
            with self._core.writer.guard(table.id):
                view = match.view(timer.seat)
                is_forced = game.is_forced(view)
                if table.is_guided:
                    answer = game.lesson_move(view)
            think = self._core.cpus.run_here if is_forced else self._core.cpus.run
            if answer is None:
                answer = await think(game.choose_with_taste, view, level, rng, taste)
        self._thinking.discard(timer)
        self._answers[timer] = answer
        self._plan()
