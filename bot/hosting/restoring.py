"""Puts a backup in a SQLite database's place. At any moment, that holds the old one or the new."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bot.privacy.erasures import Erasures, listed_marks, stored_marks
from bot.store.database import StorageError
from bot.store.files import COMPANIONS, PRIVATE_FILE, SqliteFiles, flush_to_disk
from bot.store.schema import MIGRATIONS, migrate
from bot.store.sqlite import FOLD_IN_THE_LOG, SqliteDatabase, claim_file
from bot.store.sqlite_file import (
    DamagedError,
    check_file,
    copy_file,
    is_blank,
    read_only_uri,
    stored_schema,
)
from bot.terminal import say
from bot.terminal.errors import BadInputError

_DROPPED = """SELECT
    (SELECT COUNT(*) FROM main.log own WHERE cause <> 'table' AND NOT EXISTS (
        SELECT 1 FROM backup.log WHERE table_id = own.table_id AND seq = own.seq
    )),
    (SELECT COUNT(*) FROM main.tables own WHERE status = 'finished' AND NOT EXISTS (
        SELECT 1 FROM backup.tables WHERE id = own.id AND status = 'finished'
    )),
    (SELECT COUNT(*) FROM main.daily_tries own WHERE points IS NOT NULL AND NOT EXISTS (
        SELECT 1 FROM backup.daily_tries
        WHERE (user_id, day, game, points) = (own.user_id, own.day, own.game, own.points)
    ))"""


class Dropped(NamedTuple):
    """What the database has, and a backup lacks."""

    moves: int = 0
    matches: int = 0
    puzzles: int = 0


def _check(backup: Path, database: Path) -> None:
    if not backup.is_file():
        raise BadInputError(say("restore.missing", path=backup))
    if database.exists() and backup.samefile(database):
        raise BadInputError(say("backup.itself", path=backup))
    try:
        check_file(backup)
        version = stored_schema(backup)
    except DamagedError as error:
        raise BadInputError(say("restore.damaged", path=backup, cause=error.cause)) from None
    if not version:
        raise BadInputError(say("restore.foreign", path=backup))
    if version > len(MIGRATIONS):
        raise BadInputError(say("restore.newer", path=backup))


class Restoring:
    def __init__(self, files: SqliteFiles, backup: Path) -> None:
        self._files, self._database, self._backup = files, files.database, backup
        self._incoming = files.beside(".restoring")

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Check the backup, and keep any bot off the database."""
        _check(self._backup, self._database)
        claim = claim_file(self._database)
        try:
            yield
        except OSError as error:
            cause = error.strerror
            raise StorageError(say("sqlite.unwritable", path=self._database, cause=cause)) from None
        finally:
            with suppress(OSError):
                self._clear_away()
            claim.release()

    def _clear_away(self) -> None:
        for file in self._files.half_made(()):
            file.unlink()

    def dropped(self) -> Dropped | None:
        """None if the database cannot be read."""
        with suppress(StorageError, sqlite3.Error):
            if not is_blank(self._database):
                with closing(sqlite3.connect(read_only_uri(self._database), uri=True)) as both:
                    both.execute("ATTACH ? AS backup", (read_only_uri(self._backup),))
                    return Dropped(*both.execute(_DROPPED).fetchone())
        return None

    async def put_back(self) -> Path | None:
        """Returns where the database that it replaced is kept, if there was one."""
        self._clear_away()
        copy_file(self._backup, self._incoming)
        await self._erase_again()
        self._give_to_host(self._incoming)
        replaced = self._keep_aside() if self._database.exists() else None
        self._shed_companions()
        self._incoming.replace(self._database)
        return replaced

    async def _erase_again(self) -> None:
        """Otherwise the backup keeps its schema, so that an earlier release can open it."""
        incoming, lists = SqliteDatabase(self._incoming), self._files.erasure_lists
        try:
            if listed_marks(lists) - await stored_marks(incoming):
                await migrate(incoming)
                erasures = Erasures.with_no_bot(incoming, lists)
                await erasures.redo()
                await erasures.scrub()
        finally:
            await incoming.close()

    def _give_to_host(self, file: Path) -> None:
        """Under sudo, the user who runs the bot could not open the copy."""
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            model = (self._database if self._database.exists() else self._database.parent).stat()
            os.chown(file, model.st_uid, model.st_gid)

    def _keep_aside(self) -> Path:
        """Byte for byte, as it may be damaged. The file itself comes last, and so comes whole."""
        name = f"{self._database}.replaced-{datetime.now():%Y-%m-%d}"
        taken = {str(file) for file in self._files.set_aside()}
        names = (f"{name}-{n}" for n in count(1))
        aside = next(each for each in names if not {each, f"{each}-wal"} & taken)
        partial = self._files.beside(".restoring.aside")
        for ending in ("-wal", "-journal", ""):
            if (file := self._files.beside(ending)).exists() and (
                file.stat().st_size or not ending
            ):
                partial.touch(PRIVATE_FILE)
                shutil.copyfile(file, partial)
                flush_to_disk(partial)
                self._give_to_host(partial)
                partial.replace(f"{aside}{ending}")
        return Path(aside)

    def _shed_companions(self) -> None:
        """The latest moves may be in the log alone, so they go into the file first."""
        with suppress(sqlite3.DatabaseError, DamagedError):
            if not is_blank(self._database):
                with closing(sqlite3.connect(self._database)) as connection:
                    if connection.execute(FOLD_IN_THE_LOG).fetchone()[0]:
                        raise StorageError(say("sqlite.being_read", path=self._database))
        for ending in COMPANIONS:
            self._files.beside(ending).unlink(missing_ok=True)
