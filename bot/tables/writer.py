"""The one write path: load a table, change it, store the change, and only then let it be seen."""

import asyncio
import base64
import logging
import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from weakref import WeakValueDictionary

import msgspec
from msgspec import structs

from bot.config.sharding import Sharding
from bot.store import words
from bot.store.database import Database, StorageError, Transaction
from bot.tables import absence, latecomers, queries
from bot.tables.log import Entry
from bot.tables.match import RECENT_ENTRIES, Change, Match, worth_keeping
from bot.tables.model import Table
from bot.timing.clock import Clock
from bot.timing.downtime import STORAGE, Downtime
from engine import saves
from engine.game import AnyGame, Outcome, RefusedError
from engine.rng import derive_seed

log = logging.getLogger(__name__)

TABLE_ID = re.compile("[a-z2-7]{10}")

Edit = Callable[[Match], Change | None]
Annotator = Callable[[Database, Match, Outcome], Awaitable[Table]]
FinishHook = Callable[[Transaction, Table, Outcome], Awaitable[None]]


def table_id_from(*labels: bytes | str | int) -> str:
    """The same labels give the same id, so a double tap cannot open two tables."""
    return base64.b32encode(derive_seed(*labels)).decode().lower()[:10]


class TableWriter:
    def __init__(self, database: Database, clock: Clock, sharding: Sharding) -> None:
        self.database = database
        self.clock = clock
        self.sharding = sharding
        self.games: dict[str, AnyGame] = {}
        self.before_finish: list[Annotator] = []
        """Each may add to a table what its result should say. It only reads, and may run twice."""
        self.on_finish: list[FinishHook] = []
        """Each runs inside the transaction that finishes a match, so exactly once."""
        self.on_foreign_change: list[Callable[[Transaction, Table], Awaitable[None]]] = []
        """Each runs inside the transaction that changes a table of another process's server."""
        self.on_change: list[Callable[[Match], None]] = []
        """Each is told of every stored change to a table of this process's servers."""
        self.on_doubt: list[Callable[[str], None]] = []
        """Each is told of such a table whose change may or may not have been stored."""
        self.on_pause: list[Callable[[str], None]] = []
        self.paused: set[str] = set()
        self.downtime = Downtime(clock, own=Downtime(clock))
        self._open: dict[str, Match] = {}
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def _lock(self, table_id: str) -> asyncio.Lock:
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def load(self, table_id: str) -> Match:
        if table_id in self.paused:
            raise RefusedError("paused")
        if match := self._open.get(table_id):
            return match
        if not TABLE_ID.fullmatch(table_id):
            raise RefusedError("unknown_control")
        with self.guard(table_id):
            table = await queries.load(self.database, table_id)
            if table is None:
                raise RefusedError("table_over")
            game = self.games[table.game]
            state = None
            if table.has_started:
                state = saves.decode_state(game, table.state, table.state_version)
            return await self._with_words(Match(table, game, state, await self._recent(table)))

    async def _recent(self, table: Table) -> tuple[Entry, ...]:
        recent: tuple[Entry, ...] = ()
        last, count = table.seq, RECENT_ENTRIES
        while last > 0 and sum(entry.is_public for entry in recent) < RECENT_ENTRIES:
            earlier = await queries.entries(self.database, table.id, last - count + 1, last)
            recent, last, count = worth_keeping((*earlier, *recent)), last - count, 2 * count
        return recent

    async def _with_words(self, match: Match) -> Match:
        """A server's words are read as a table is dealt or loaded. No snapshot holds them."""
        if match.table.status not in ("playing", "finished") or not match.game.uses_words:
            return match
        rulings = await words.rulings(self.database, match.table.guild_id)
        banned = tuple(sorted(key for key, is_allowed in rulings.items() if not is_allowed))
        return replace(match, state=match.game.with_bans(match.state, banned), rulings=rulings)

    async def create(self, table: Table, edit: Edit = lambda match: Change(match.table)) -> Match:
        """Store a new table, as `edit` leaves it. Raises `already_open` if its id is taken."""
        async with self._lock(table.id):
            blank = Match(table, self.games[table.game])
            match = self._after(blank, edit(blank) or Change(table))
            match = await self._with_words(match)
            if not await self._commit(match, None):
                raise RefusedError("already_open")
            return match

    async def change(self, table_id: str, edit: Edit) -> Match:
        """Store what `edit` makes of the current table. It may run twice: keep it pure."""
        async with self._lock(table_id):
            while True:
                old = await self.load(table_id)
                with self.guard(table_id):
                    change = edit(old)
                    if change is None:
                        return old
                    change = latecomers.seated_at_a_deal(old, change)
                    change = absence.call_a_lone_player(old, change, self.clock.now())
                    match = await self._annotated(self._after(old, change))
                    if not old.table.has_started:
                        match = await self._with_words(match)
                    if await self._commit(match, old.table):
                        return match

    def _after(self, old: Match, change: Change) -> Match:
        table = structs.replace(change.table, clock_ahead=self.clock.ahead)
        return old.after(structs.replace(change, table=table), self.clock.now())

    async def _annotated(self, match: Match) -> Match:
        if match.table.status == "finished" and (outcome := match.outcome):
            for annotate in self.before_finish:
                match = replace(match, table=await annotate(self.database, match, outcome))
        return match

    async def refresh(self, table_id: str) -> Match:
        """Read a table again, after it may have been changed by other means."""
        async with self._lock(table_id):
            self._open.pop(table_id, None)
            match = await self.load(table_id)
            self._keep(match)
            return match

    async def _write(self, match: Match, old: Table | None) -> bool:
        table, entry = match.table, match.recent[-1]
        outcome = match.outcome if table.status == "finished" else None
        is_ours = self.sharding.owns(table.guild_id)
        if is_ours and outcome is None:
            return await self.database.commit(queries.saving(table, entry, old))
        async with self.database.transaction() as transaction:
            if not await queries.save(transaction, table, entry, old):
                return False
            if outcome is not None:
                for finish in self.on_finish:
                    await finish(transaction, table, outcome)
            for announce in () if is_ours else self.on_foreign_change:
                await announce(transaction, table)
        return True

    async def _commit(self, match: Match, old: Table | None) -> bool:
        table = match.table
        try:
            saved = await self._write(match, old)
        except StorageError:
            self.downtime.no_move_since = self.downtime.no_move_since or self.clock.now()
            self.downtime.begin(STORAGE)
            # A lost connection can hide a commit that succeeded, so trust only the database.
            self._open.pop(table.id, None)
            for tell in self.on_doubt if self.sharding.owns(table.guild_id) else ():
                tell(table.id)
            raise
        if not saved:
            self._open.pop(table.id, None)
            return False
        self._keep(match)
        self.publish(match)
        self.downtime.no_move_since = None
        self.downtime.end(STORAGE)
        return True

    def publish(self, match: Match) -> None:
        """Let a stored table be seen, if its server is this process's."""
        if self.sharding.owns(match.table.guild_id):
            for tell in self.on_change:
                tell(match)

    def release(self, table_id: str) -> None:
        """Stop holding a table in memory."""
        self._open.pop(table_id, None)

    def _keep(self, match: Match) -> None:
        # Where another process can write the table too, a kept copy could be out of date.
        if self.sharding.is_alone and match.table.is_open:
            self._open[match.table.id] = match
        else:
            self._open.pop(match.table.id, None)

    @contextmanager
    def guard(self, table_id: str) -> Iterator[None]:
        """Pause a table whose rules or data raise, and leave every other table playing."""
        try:
            yield
        except RefusedError:
            raise
        except StorageError:
            self.downtime.begin(STORAGE)
            raise
        except Exception as error:
            self.pause(table_id, error)
            raise RefusedError("paused") from error

    def pause(self, table_id: str, error: Exception) -> None:
        """Stop a table until the next start-up tries it again. Nothing stored is touched."""
        if table_id in self.paused:
            return
        self.paused.add(table_id)
        self._open.pop(table_id, None)
        if isinstance(error, saves.UnreadableSaveError | msgspec.DecodeError):
            log.error("Table %s is paused, as it cannot be read: %s", table_id, error)
        else:
            log.error("Table %s is paused after an error", table_id, exc_info=error)
        for tell in self.on_pause:
            tell(table_id)

    async def shelve(self, table_id: str) -> None:
        """End a paused table and free its seats."""
        async with self._lock(table_id), self.database.transaction() as transaction:
            await queries.shelve(transaction, table_id)
        self.paused.discard(table_id)
