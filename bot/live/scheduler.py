"""Keeps one table moving: CPU turns, time-outs and closing a table that nobody uses."""

import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.clock import Alarm
from bot.live.clocks import SeatClocks
from bot.refusals import RefusedError
from bot.services import Services
from bot.store.database import StorageError
from bot.tables import play
from bot.tables.match import Change, Match
from bot.tables.model import CloseReason, Timer
from bot.tables.timers import warning_seconds
from bot.tables.waiting import Wait, wait_of
from bot.tables.writer import Edit
from bot.workers.cpus import CpuError
from engine.rng import Rng, derive_seed

log = logging.getLogger(__name__)

DELIVERY_GRACE_SECONDS = 1.5
"""Never shown. It covers the way from Discord to a phone, and back."""
DESERTED_SECONDS = 600.0
"""For a tagged table, which never sleeps."""
_RETRY_SECONDS = 2.0

# Less lost time than this is given back without a new deadline being shown.
_LEAST_LOSS_SHOWN_SECONDS, _LEAST_SHARE_SHOWN = 3.0, 0.01


class _Job(NamedTuple):
    moment: float
    edit: Edit
    is_time_out: bool = False


class Scheduler:
    def __init__(
        self,
        services: Services,
        match: Match,
        is_online: Callable[[], bool],
        unconfirmed: Callable[[int], object | None] = lambda seat: None,
    ) -> None:
        """`unconfirmed` gives the move that a seat has chosen, and has only to confirm."""
        self._downtime = services.writer.downtime
        self._unconfirmed = unconfirmed
        self._services = services
        self._match = match
        self._is_online = is_online
        self._clocks = SeatClocks(services.clock, self._downtime)
        self._answers: dict[Timer, object | None] = {}
        self._thinking: set[Timer] = set()
        self._alarm: Alarm | None = None
        self._not_before = 0.0
        self._busy = False
        self._stopped = False

    def update(self, match: Match) -> None:
        self._match = match
        timers = match.table.timers
        self._clocks.follow(match.table)
        self._answers = {timer: self._answers[timer] for timer in timers if timer in self._answers}
        self._plan()

    def delivered(self, match: Match, seat: int | None) -> bool:
        """Start a seat's clock, as a screen of this match has reached it. False if none started."""
        has_started = seat is not None and self._clocks.start(match.table, seat)
        if has_started:
            self._plan()
        return has_started

    def warning_time(self, seat: int) -> float | None:
        """When a seat's turn nears its end, if its clock is running."""
        table = self._match.table
        timer = table.timer_of(seat)
        if timer is None or not timer.required or table.is_asleep or table.waits_on(timer):
            return None
        if not (self._is_online() and self._clocks.is_running(timer)):
            return None
        return self._clocks.ends_at(timer) - warning_seconds(timer)

    def stop(self) -> None:
        self._stopped = True
        self._plan()

    def _plan(self) -> None:
        if self._alarm is not None:
            self._alarm.cancel()
            self._alarm = None
        if self._busy or self._stopped:
            return
        if job := min(self._jobs(), key=lambda job: job.moment, default=None):
            start = partial(self._start, job)
            self._alarm = self._services.clock.call_at(max(job.moment, self._not_before), start)

    def _jobs(self) -> Iterator[_Job]:
        table = self._match.table
        running = [timer for timer in table.timers if timer.left is None]
        if play.redate(self._match, self._services.clock.now()):
            yield _Job(0.0, lambda match: play.redate(match, self._services.clock.now()))
        elif table.status == "playing" and table.clock_ahead != self._services.clock.ahead:
            # Any change brings the deadlines on screen in line with the system's time.
            yield _Job(0.0, lambda match: Change(match.table) if match.table.is_open else None)
        elif table.status == "lobby":
            lobby_seconds = 60.0 * self._services.config.limits.lobby_minutes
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
                    yield from self._cpu_job(timer)
                elif self._is_online() and not table.waits_on(timer):
                    yield from self._clock_job(timer)

    def _closing(self, wait: Wait, reason: CloseReason = "expired") -> Iterator[_Job]:
        seq, lost = self._match.table.seq, self._downtime.lost_since(wait.since)

        def close(match: Match) -> Change | None:
            is_due = self._is_online() and self._downtime.lost_since(wait.since) == lost
            return play.close_if_unchanged(match, seq, reason) if is_due else None

        if self._is_online():
            yield _Job(wait.due + lost, close)

    def _clock_job(self, timer: Timer) -> Iterator[_Job]:
        services, clocks, lost_since = self._services, self._clocks, self._downtime.lost_since
        downtime, is_running = lost_since(timer.started), clocks.is_running(timer)
        lost = clocks.lost(timer) if is_running else downtime
        is_shown_wrong = lost > max(_LEAST_LOSS_SHOWN_SECONDS, _LEAST_SHARE_SHOWN * timer.allowed)

        def ring(match: Match) -> Change | None:
            table = match.table
            if timer not in table.timers or not self._is_online():
                return None
            if is_shown_wrong or lost_since(timer.started) != downtime:
                return play.give_back(match, services.clock.now(), clocks.lost)
            acted_at = services.panel_states.get(table.id, table.players[timer.seat].user_id).at
            return play.time_out(
                match,
                timer,
                was_active=acted_at > timer.started,
                unconfirmed=self._unconfirmed(timer.seat),
            )

        if is_shown_wrong:
            yield _Job(0.0, ring)
        elif is_running:
            yield _Job(timer.deadline + lost + DELIVERY_GRACE_SECONDS, ring, is_time_out=True)

    def _cpu_job(self, timer: Timer) -> Iterator[_Job]:
        services, table = self._services, self._match.table
        if timer in self._answers:
            pause = services.presenters[table.game].cpu_pause(timer.kind)
            answer = partial(play.cpu_move, timer=timer, action=self._answers[timer])
            yield _Job(timer.started + pause * services.config.play.cpu_pace, answer)
        elif timer not in self._thinking:
            self._thinking.add(timer)
            services.tasks.spawn(self._think(self._match, timer))

    async def _think(self, match: Match, timer: Timer) -> None:
        """Work out a CPU's answer during its pause. A failure leaves None: the default."""
        table, game, answer = match.table, match.game, None
        level = table.players[timer.seat].level or "normal"
        # A lesson must go the same way however often its learner asks for a hint or rearranges.
        moment = timer.prompt_id if table.guided else table.seq
        rng = Rng(derive_seed(table.seed, "cpu", moment, timer.seat))
        with suppress(CpuError, RefusedError):
            with self._services.writer.guard(table.id):
                view = match.view(timer.seat)
                is_forced = game.is_forced(view)
                if table.guided:
                    answer = self._services.presenters[table.game].lesson_move(view)
            think = self._services.cpus.run_here if is_forced else self._services.cpus.run
            answer = answer if answer is not None else await think(game.choose, view, level, rng)
        self._thinking.discard(timer)
        self._answers[timer] = answer
        self._plan()

    def _start(self, job: _Job) -> None:
        self._alarm, self._busy = None, True
        self._services.tasks.spawn(self._run(job))

    async def _run(self, job: _Job) -> None:
        writer, table_id = self._services.writer, self._match.table.id
        if job.is_time_out:
            # The silence may be the gateway's, and not the player's.
            await self._services.gateway.check()
        if writer.failing_since is not None:
            self._downtime.add(writer.failing_since, self._services.clock.now())
        try:
            match = await writer.change(table_id, job.edit)
            if match.table.seq > self._match.table.seq:
                writer.publish(match)
        except StorageError as error:
            log.log(logging.DEBUG if self._not_before else logging.WARNING, "Waiting: %s", error)
            self._not_before = self._services.clock.now() + _RETRY_SECONDS
        except RefusedError:
            self._stopped = True
        else:
            self._not_before = 0.0
        finally:
            self._busy = False
        self._plan()
