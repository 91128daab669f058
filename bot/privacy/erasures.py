"""Makes an erasure last: it leaves no trace in the file, and no backup undoes it.

Each is noted in the database and in lists outside it, as a mark that names nobody. A database that
lacks a listed mark is from before that erasure, which is then done again.
"""

import asyncio
import logging
import os
import re
import secrets
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from bot.config.sharding import Sharding
from bot.privacy import erasure
from bot.records.keeping import record_match
from bot.store.database import Database
from bot.store.files import PRIVATE_FILE, PRIVATE_FOLDER
from bot.tables.writer import TableWriter
from bot.timing.clock import Clock
from engine import catalog
from engine.rng import derive_seed

log = logging.getLogger(__name__)

_MARK = re.compile(rb"[0-9a-f]{16}:[0-9a-f]{32}")
_ERASERS = {"user_id": erasure.forget, "guild_id": erasure.purge}


def _mark(column: str, erased_id: int, salt: str = "") -> str:
    salt = salt or secrets.token_hex(8)
    return f"{salt}:{derive_seed(salt, column, erased_id).hex()[:32]}"


def _marks_in(file: Path) -> set[str]:
    with suppress(FileNotFoundError, NotADirectoryError):
        return {mark.decode() for mark in _MARK.findall(file.read_bytes())}
    return set()


def listed_marks(lists: Sequence[Path]) -> set[str]:
    return set().union(*map(_marks_in, lists))


def _add_to(file: Path, marks: Collection[str]) -> None:
    if new := set(marks) - _marks_in(file):
        file.parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        file.touch(PRIVATE_FILE)
        with file.open("a", encoding="ascii") as stream:
            stream.write("".join(f"{mark}\n" for mark in new))
            stream.flush()
            os.fsync(stream.fileno())


async def stored_marks(database: Database) -> set[str]:
    if "erasures" not in await database.table_names():
        return set()
    return {mark for (mark,) in await database.fetch("SELECT mark FROM erasures")}


class Erasures:
    def __init__(self, writer: TableWriter, lists: Sequence[Path]) -> None:
        self._writer, self._database, self._lists = writer, writer.database, lists

    @classmethod
    def with_no_bot(cls, database: Database, lists: Sequence[Path]) -> "Erasures":
        writer = TableWriter(database, Clock(), Sharding())
        writer.games |= {name: catalog.load_game(name) for name in catalog.NAMES}
        # Whoever leaves a match may have been all that it was waiting for.
        writer.on_finish.append(record_match)
        return cls(writer, lists)

    async def forget(self, user_id: int) -> list[str]:
        """Says at which tables."""
        return await erasure.forget(self._writer, user_id, _mark("user_id", user_id))

    async def purge(self, guild_id: int) -> None:
        await erasure.purge(self._writer, guild_id, _mark("guild_id", guild_id))

    async def write_lists(self) -> None:
        """A list that cannot be written is brought up to date the next time."""
        marks = await stored_marks(self._database)
        for file in self._lists:
            try:
                await asyncio.to_thread(_add_to, file, marks)
            except OSError as error:
                log.warning("Cannot add to the list of erasures %s: %s", file, error.strerror)

    async def redo(self) -> None:
        """Erase again whatever was erased after this database was backed up."""
        database = self._database
        if missing := listed_marks(self._lists) - await stored_marks(database):
            for column, erase in _ERASERS.items():
                for each in await erasure.ids_in(database, column):
                    for mark in missing:
                        if mark == _mark(column, each, mark.partition(":")[0]):
                            await erase(self._writer, each, mark)
            async with database.transaction() as transaction:
                for mark in missing:
                    await erasure.note(transaction, mark)

    async def scrub(self) -> bool:
        """Rewrite the file. False if nothing has been erased since that was last done."""
        if marks := await self._database.fetch("SELECT mark FROM erasures WHERE scrubbed = 0"):
            await self._database.scrub()
            async with self._database.transaction() as transaction:
                query = "UPDATE erasures SET scrubbed = 1 WHERE mark = $1"
                await transaction.execute_many(query, marks)
        return bool(marks)
