"""All the open pages, as a front end of every session."""

from collections import defaultdict
from contextlib import suppress
from functools import partial

from bot.inputs.rematches import Rematches
from bot.messages.services import Services
from bot.session.sessions import Sessions
from bot.store.database import StorageError
from bot.tables.latecomers import is_waiting
from bot.tables.match import Match
from bot.timing.jobs import Job
from bot.web import passes
from bot.web.visit import Visit
from engine.game import RefusedError

MOST_FOR_A_USER = 8
AWAY_SECONDS = 3.0
"""A page can be gone this long, as for a reload, before its player's panel takes over."""


class Pages:
    is_resting = True

    def __init__(self, services: Services, sessions: Sessions, rematches: Rematches) -> None:
        self._services, self._sessions, self._rematches = services, sessions, rematches
        self._at: defaultdict[str, set[Visit]] = defaultdict(set)
        self._ended: set[Visit] = set()
        """Those whose table is over, and which may go on to another."""
        self._checking = Job(services.tasks, self._check_passes)
        sessions.on_open.append(lambda session, places: session.subscribe(self))
        sessions.on_rewritten.append(self._checking.wake)
        services.writer.on_pause.append(self._end_all_at)

    def all(self) -> list[Visit]:
        return [visit for visits in self._at.values() for visit in visits]

    # As a front end

    def changed(self, match: Match) -> None:
        table = match.table
        for visit in self._at.get(table.id, ()):
            visit.follow(match)
            visit.drawing.wake()
            if not table.is_open:
                self._ended.add(visit)
        for visit in list(self._ended) if table.follows or table.night else ():
            self.go_on(visit, match)

    def clock_started(self, table_id: str, seat: int) -> None:
        for visit in self._at.get(table_id, ()):
            # A page that is in use has started that clock itself.
            if visit.seat == seat and not visit.session.is_on_page(visit.held.user_id):
                visit.drawing.wake()

    def close(self) -> None:
        """A page stays open while its table is out of memory."""

    # Coming and going

    async def enter(self, visit: Visit) -> None:
        """Raises RefusedError. Call `leave` in any case."""
        user_id, table_id = visit.held.user_id, visit.match.table.id
        if sum(other.held.user_id == user_id for other in self.all()) >= MOST_FOR_A_USER:
            raise RefusedError("too_many_pages")
        await visit.greet()
        self._at[table_id].add(visit)
        self._checking.wake_by(visit.held.expires_at)
        # It may have changed before this page was there to be told.
        visit.follow(await self._services.writer.load(table_id))
        table = visit.match.table
        await self._sessions.rouse(table)
        if not table.is_open:
            self._ended.add(visit)
            _, rematch = await self._rematches.next_match(table)
            others = await self._sessions.tables_of(user_id, lambda t: t.game == table.game)
            for match in filter(None, (rematch, *others)):
                self.go_on(visit, match)
        await visit.draw()

    def leave(self, visit: Visit) -> None:
        visit.drawing.stop()
        self._remove(visit)
        self.set_looking(visit, on=False)

    def _remove(self, visit: Visit) -> None:
        table_id = visit.match.table.id
        self._ended.discard(visit)
        self._at[table_id].discard(visit)
        if not self._at[table_id]:
            del self._at[table_id]

    def go_on(self, visit: Visit, match: Match) -> None:
        """Take a page to this table, if it is the rematch or the next round of the page's own."""
        old, new, user_id = visit.match.table, match.table, visit.held.user_id
        has_a_place = new.seat_of(user_id) is not None or is_waiting(new, user_id)
        is_next_round = old.night and old.night == new.night and has_a_place
        if old.is_open or not (new.follows == old.id or (is_next_round and new.is_open)):
            return
        visit.lobby = new if new.status == "lobby" else None
        if new.status == "playing" and (has_a_place or visit.held.only_watches):
            self._remove(visit)
            self._services.on_page.discard((old.id, user_id))
            visit.match, visit.held = match, visit.held._replace(table_id=new.id)
            self._at[new.id].add(visit)
            self.set_looking(visit, on=visit.is_looking)
            self._services.tasks.spawn(self.save(visit))
        visit.drawing.wake()

    async def save(self, visit: Visit) -> None:
        # A pass that stays behind finds the rematch again when its page next connects.
        with suppress(StorageError):
            await passes.save(self._services.database, visit.held)

    def set_looking(self, visit: Visit, *, on: bool) -> None:
        visit.is_looking, clock = on, self._services.clock
        if visit.seat is not None and on:
            visit.session.set_on_page(visit.held.user_id, on=True)
        elif visit.seat is not None:
            give_back = partial(self._return_to_the_panel, visit.match, visit.held.user_id)
            clock.call_at(clock.now() + AWAY_SECONDS, give_back)

    def _return_to_the_panel(self, match: Match, user_id: int) -> None:
        visits = self._at.get(match.table.id, ())
        if not any(
            v.is_looking and v.seat is not None and v.held.user_id == user_id for v in visits
        ):
            self._sessions.of(match).set_on_page(user_id, on=False)

    # When access ends

    def _end_all_at(self, table_id: str) -> None:
        for visit in self._at.get(table_id, ()):
            visit.end("paused")

    async def _check_passes(self) -> float | None:
        """An erasure has deleted its passes, and taken a name out of the tables that are over."""
        if not (visits := self.all()):
            return None
        valid, now = await passes.in_use(self._services.database), self._services.clock.now()
        for visit in visits:
            try:
                if visit.held.id not in valid or visit.held.expires_at <= now:
                    raise RefusedError("signed_out")
                if visit in self._ended:
                    visit.follow(await self._services.writer.load(visit.match.table.id))
                    visit.drawing.wake()
            except RefusedError:
                visit.end("signed_out")
        return min((v.held.expires_at for v in visits if v.held.expires_at > now), default=None)
