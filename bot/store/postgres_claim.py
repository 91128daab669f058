"""The session that holds a process's shards and hears the other processes.

Nothing announced is missed while it lives. While it is down the process writes nothing, and once
it is back the process reads its tables afresh.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import asyncpg

from bot.config.sharding import Sharding
from bot.store.database import Reader, StorageError
from bot.store.postgres_link import FAULTS, Link, Locks, explained, options
from bot.terminal import say

log = logging.getLogger(__name__)

CHANNEL = "chabudai"
_PING_SECONDS = 0.5
# Frees the shards of a machine that vanished without closing its connections.
_SILENCE_ALLOWED = "20s"
# A NOTIFY takes under 8,000 bytes, and a character up to four.
_CHARACTERS_IN_A_PART = 1900


def in_parts(sender: str, message: str) -> list[str]:
    """Each says how many follow. One transaction's notifications arrive together and in order."""
    size = _CHARACTERS_IN_A_PART
    parts = [message[start : start + size] for start in range(0, len(message), size)]
    return [f"{sender} {len(parts) - number} {part}" for number, part in enumerate(parts, 1)]


async def shard_counts(reader: Reader) -> set[int]:
    """The `shard_count` of every process that is running on this database."""
    query = """SELECT objid::bigint FROM pg_locks JOIN pg_database ON pg_database.oid = database
        WHERE locktype = 'advisory' AND datname = current_database() AND classid::bigint = $1"""
    return {count for (count,) in await reader.fetch(query, Locks.SHARD_COUNT)}


async def _let_go(link: Link) -> None:
    """The server would free the locks by itself, but perhaps not before the next start."""
    with suppress(*FAULTS):
        await link.execute("SELECT pg_advisory_unlock_all()")
    link.cut()


class Claim:
    def __init__(
        self,
        url: str,
        sender: str,
        sharding: Sharding,
        on_message: Callable[[str], None],
        on_back: Callable[[], None],
    ) -> None:
        self._url = url
        self._sender = sender
        self._sharding = sharding
        self._on_message = on_message
        self._on_back = on_back
        self._parts: list[str] = []
        self._trouble = ""

    async def start(self) -> None:
        self._link = await self._open()
        self._keeping = asyncio.create_task(self._keep())

    async def stop(self) -> None:
        self._keeping.cancel()
        await asyncio.gather(self._keeping, return_exceptions=True)
        await _let_go(self._link)

    def check(self) -> None:
        """Raise unless the shards are still this process's."""
        if self._link.connection.is_closed():
            raise StorageError(self._trouble or say("postgres.lost"))

    async def _open(self) -> Link:
        try:
            link = Link(await asyncpg.connect(self._url, **options()))
            try:
                await link.execute(f"SET idle_session_timeout = '{_SILENCE_ALLOWED}'")
                await self._take_shards(link)
                self._parts.clear()
                await link.answer(link.connection.add_listener(CHANNEL, self._hear))
            except StorageError:
                await _let_go(link)
                raise
            except BaseException:
                link.cut()
                raise
        except FAULTS as error:
            raise explained(error) from error
        return link

    async def _take_shards(self, link: Link) -> None:
        count = self._sharding.count
        await link.execute("SELECT pg_advisory_lock_shared($1, $2)", Locks.SHARD_COUNT, count)
        if others := await shard_counts(link) - {count}:
            raise StorageError(say("postgres.other_count", theirs=min(others), ours=count))
        for shard_id in self._sharding.ids:
            query = "SELECT pg_try_advisory_lock($1, $2)"
            if not (await link.fetch(query, Locks.SHARD, shard_id))[0][0]:
                raise StorageError(say("postgres.shard_taken", shard=shard_id))

    def _hear(self, connection: object, pid: int, channel: str, payload: object) -> None:
        sender, _, rest = str(payload).partition(" ")
        following, _, part = rest.partition(" ")
        if sender == self._sender or not following.isdigit():
            return
        self._parts.append(part)
        if following == "0":
            message, self._parts = "".join(self._parts), []
            self._on_message(message)

    async def _keep(self) -> None:
        while True:
            await asyncio.sleep(_PING_SECONDS)
            try:
                await self._link.execute("SELECT 1")
            except FAULTS:
                self._link.cut()
                await self._reopen()

    async def _reopen(self) -> None:
        try:
            self._link = await self._open()
        except StorageError as error:
            if str(error) != self._trouble:
                log.warning("Play is on hold: %s", error)
            self._trouble = str(error)
        else:
            log.info("Reconnected to PostgreSQL")
            self._trouble = ""
            self._on_back()
