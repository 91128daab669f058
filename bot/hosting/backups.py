"""The daily backups of a SQLite database, and the end of every other copy that the bot makes."""

from collections.abc import Collection
from datetime import date
from pathlib import Path

from bot.config import StorageConfig
from bot.store.database import Database, StorageError
from bot.store.files import PRIVATE_FOLDER, SqliteFiles, make_private
from bot.store.sqlite_file import DamagedError, Stop, check_file, copy_file, is_blank
from bot.terminal import say

COPY_DAYS = 14
"""The life of a copy that is not one of the daily backups now being kept."""


class Backups(SqliteFiles):
    def __init__(self, storage: StorageConfig) -> None:
        super().__init__(storage)
        self.kept = storage.backups_kept

    def make(self, day: date, stop: Stop | None = None) -> Path:
        """Old ones go only once the database has proved sound and its copy is whole."""
        if is_blank(self.database):
            raise DamagedError(self.database, say("sqlite.blank"))
        check_file(self.database, stop)
        new = self.of_day(day)
        try:
            self.folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
            copy_file(self.database, new, stop)
            others = [file for file in reversed(self.daily()) if file != new]
            for file in others[max(0, self.kept - 1) :]:
                file.unlink()
        except OSError as error:
            cause = error.strerror
            raise StorageError(say("backups.unwritable", folder=self.folder, cause=cause)) from None
        return new

    async def every_folder(self, database: Database) -> set[Path]:
        """Today's, and those of earlier settings. A copy of the database elsewhere has its own."""
        query = "SELECT folder FROM backup_folders WHERE database_path = $1"
        known = {Path(folder) for (folder,) in await database.fetch(query, str(self.database))}
        if self.folder not in known:
            query = "INSERT INTO backup_folders VALUES ($1, $2) ON CONFLICT DO NOTHING"
            await database.execute(query, str(self.database), str(self.folder))
        return {*known, self.folder, self.usual_folder}

    def delete_copies(self, folders: Collection[Path], before: float) -> None:
        """Half-made ones at once, and the others if they are from before this."""
        in_use = {file.resolve() for file in self.daily()} if self.kept else set()
        left = [
            file for each in folders for file in self.daily(each) if file.resolve() not in in_use
        ]
        make_private(left)
        old = [file for file in (*left, *self.set_aside()) if file.stat().st_mtime < before]
        for file in (*old, *self.half_made(folders)):
            file.unlink(missing_ok=True)
