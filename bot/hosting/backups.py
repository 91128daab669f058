"""The daily backups of a SQLite database, and putting one back."""

import glob
import os
from contextlib import suppress
from datetime import date, datetime
from itertools import count
from pathlib import Path

from bot.config import StorageConfig
from bot.errors import BadInputError
from bot.store.database import StorageError
from bot.store.schema import MIGRATIONS
from bot.store.sqlite import claim_file
from bot.store.sqlite_file import DamagedError, Stop, check_file, copy_file, stored_schema
from bot.terminal import say

_A_DATE = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"
# SQLite would apply any of these to whichever file has the database's name.
_COMPANIONS = ("-wal", "-shm", "-journal")


class Backups:
    def __init__(self, storage: StorageConfig) -> None:
        self.database = Path(storage.url).resolve()
        self.folder = Path(storage.backup_folder or f"{self.database}.backups")
        self._kept = storage.backups_kept

    def of_day(self, day: date) -> Path:
        return self.folder / f"{self.database.stem}-{day.isoformat()}.db"

    def _named(self, ending: str) -> list[Path]:
        return sorted(self.folder.glob(f"{glob.escape(self.database.stem)}-{_A_DATE}{ending}"))

    def all(self) -> list[Path]:
        """Oldest first."""
        return self._named(".db")

    def make(self, day: date, stop: Stop | None = None) -> Path:
        """Old ones go only once the database has proved sound and its copy is whole."""
        check_file(self.database, stop)
        new = self.of_day(day)
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            copy_file(self.database, new, stop)
            others = [file for file in reversed(self.all()) if file != new]
            for file in (*others[max(0, self._kept - 1) :], *self._named(".db.partial")):
                file.unlink()
        except OSError as error:
            cause = error.strerror
            raise StorageError(say("backups.unwritable", folder=self.folder, cause=cause)) from None
        return new

    def restore(self, backup: Path) -> Path | None:
        """Returns where the database that it replaced has gone, if there was one."""
        if self.database.exists() and backup.is_file() and backup.samefile(self.database):
            raise BadInputError(say("backup.itself", path=backup))
        _check_backup(backup)
        claim, incoming = claim_file(self.database), Path(f"{self.database}.restoring")
        try:
            copy_file(backup, incoming)
            self._give_to_host(incoming)
            replaced = self._set_aside()
            incoming.replace(self.database)
        except OSError as error:
            cause = error.strerror
            raise StorageError(say("sqlite.unwritable", path=self.database, cause=cause)) from None
        finally:
            with suppress(OSError):
                incoming.unlink()
            claim.release()
        return replaced

    def _give_to_host(self, file: Path) -> None:
        """Under sudo, the user who runs the bot could not open the copy."""
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            model = (self.database if self.database.exists() else self.database.parent).stat()
            os.chown(file, model.st_uid, model.st_gid)

    def _set_aside(self) -> Path | None:
        name = f"{self.database}.replaced-{datetime.now():%Y-%m-%d}"
        aside = next(path for n in count(1) if not (path := Path(f"{name}-{n}")).exists())
        for ending in (*_COMPANIONS, ""):
            with suppress(FileNotFoundError):
                Path(f"{self.database}{ending}").replace(f"{aside}{ending}")
        return aside if aside.exists() else None


def _check_backup(backup: Path) -> None:
    if not backup.is_file():
        raise BadInputError(say("restore.missing", path=backup))
    try:
        check_file(backup)
        version = stored_schema(backup)
    except DamagedError as error:
        raise BadInputError(say("restore.damaged", path=backup, cause=error.cause)) from None
    if not version:
        raise BadInputError(say("restore.foreign", path=backup))
    if version > len(MIGRATIONS):
        raise BadInputError(say("restore.newer", path=backup))
