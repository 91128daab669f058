"""The files that belong to a database: itself, what lies beside it, and its daily backups."""

import glob
import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from bot.config import StorageConfig

PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700
COMPANIONS = ("-wal", "-shm", "-journal")
"""SQLite would apply any of these to whichever file has the database's name."""

_A_DATE = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"
_A_TIME = "[0-9]" * 6


def make_private(paths: Iterable[Path]) -> None:
    """Leave each to its owner alone. One that is another user's stays as it is."""
    for path in paths:
        with suppress(OSError):
            if (mode := stat.S_IMODE(path.stat().st_mode)) & ~stat.S_IRWXU:
                path.chmod(mode & stat.S_IRWXU)


def flush_to_disk(file: Path) -> None:
    with file.open("rb+") as stream:
        os.fsync(stream.fileno())


class SqliteFiles:
    def __init__(self, storage: StorageConfig) -> None:
        self.database = Path(storage.url).resolve()
        self.usual_folder = self.beside(".backups")
        self.folder = Path(storage.backup_folder or self.usual_folder)
        self.erasure_lists = (self.beside(".erased"), self.folder / f"{self.database.stem}.erased")
        """The second outlasts the database's disk, and goes wherever the backups are taken."""

    def beside(self, ending: str) -> Path:
        return Path(f"{self.database}{ending}")

    def _all_beside(self, *endings: str) -> list[Path]:
        name, folder = glob.escape(self.database.name), self.database.parent
        return sorted({path for ending in endings for path in folder.glob(name + ending)})

    def of_day(self, day: date) -> Path:
        return self.folder / f"{self.database.stem}-{day.isoformat()}.db"

    def of_moment(self, moment: datetime) -> Path:
        """For a backup that the host asks for without naming it. The bot never deletes one."""
        return self.folder / f"{self.database.stem}-{moment:%Y-%m-%d-%H%M%S}.db"

    def newest_backup(self) -> Path | None:
        asked_for = self.folder.glob(f"{glob.escape(self.database.stem)}-{_A_DATE}-{_A_TIME}.db")
        newest = (*self.daily()[-1:], *sorted(asked_for)[-1:])
        return max(newest, key=lambda file: file.stat().st_mtime, default=None)

    def daily(self, folder: Path | None = None, ending: str = "") -> list[Path]:
        """Oldest first."""
        pattern = f"{glob.escape(self.database.stem)}-{_A_DATE}.db{ending}"
        return sorted((folder or self.folder).glob(pattern))

    def set_aside(self) -> list[Path]:
        """The copies from before an upgrade or a restore."""
        return self._all_beside(".schema-[0-9]*-backup", f".replaced-{_A_DATE}-[0-9]*")

    def half_made(self, folders: Iterable[Path]) -> list[Path]:
        beside = self._all_beside(".schema-[0-9]*-backup.partial*", ".restoring*")
        return beside + [path for folder in folders for path in self.daily(folder, ".partial*")]

    def signs_of_use(self) -> list[Path]:
        """Whatever shows that there has been a database here."""
        lists = [file for file in self.erasure_lists if file.exists()]
        return [*self.daily(), *self.set_aside(), *lists]

    def make_private(self) -> None:
        """Not a folder that the host has named, as it may hold other things."""
        own = map(self.beside, ("", *COMPANIONS, ".lock", ".health", ".health.lock", ".backups"))
        make_private([*own, *self.signs_of_use(), *self.half_made([self.folder])])


def erasure_lists(storage: StorageConfig, application_id: int) -> tuple[Path, ...]:
    if not storage.is_postgres:
        return SqliteFiles(storage).erasure_lists
    name = f"chabudai-{application_id}.erased"
    return (Path(storage.backup_folder, name),) if storage.backup_folder else ()
