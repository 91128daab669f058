"""An erasure leaves nothing in the files, and no backup undoes it."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from bot.hosting.backups import Backups
from bot.store import words
from engine.words.wordlist import ListedWord
from tests.bot.hosting.support import running
from tests.cogs.night.support import signed_up
from tests.cogs.privacy.support import NAME, forget
from tests.cogs.records.support import answer, elsewhere, finish, holders_of, played

DAY = 86_400


def files_with(folder, *texts):
    ours = (folder / f"chabudai.db{ending}" for ending in ("", "-wal", ".erased"))
    holds = (file for file in ours if file.exists())
    return [file.name for file in holds if any(str(t).encode() in file.read_bytes() for t in texts)]


async def test_a_forgotten_name_is_in_no_file_of_the_database(club, leaver, tmp_path):
    await played(club, [club.fox, leaver])
    for _ in range(3):
        await club.table("tanen", [club.owl, leaver])
    # What a release before this one, or SQLite's own moving of rows, may have left behind.
    with closing(sqlite3.connect(tmp_path / "chabudai.db")) as connection:
        connection.executescript(
            f"PRAGMA secure_delete = OFF; CREATE TABLE gone AS SELECT '{NAME * 9999}';"
            "DROP TABLE gone"
        )
    assert files_with(tmp_path, NAME)
    await forget(club, leaver)
    assert files_with(tmp_path, NAME, leaver.id) == []


async def test_a_backup_that_is_being_made_only_delays_that(club, leaver, tmp_path):
    await played(club, [club.fox, leaver])
    with closing(sqlite3.connect(tmp_path / "chabudai.db")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM tables").fetchall()
        assert "is deleted" in (await forget(club, leaver)).text
    await club.wait(601)
    assert files_with(tmp_path, NAME) == []


async def test_a_forgotten_name_goes_from_a_sign_up(club, leaver):
    evening = await signed_up(club, [club.fox, leaver, club.owl])
    assert NAME in evening.message.text
    await forget(club, leaver)
    assert NAME not in evening.message.text and "owl" in evening.message.text


@pytest.mark.parametrize("lost", ["nothing", "the database", "its whole disk"])
async def test_restoring_brings_back_no_person_and_no_server(club, leaver, command, tmp_path, lost):
    guild, stranger = elsewhere(club)
    await played(club, [stranger], channel=guild.channel)
    await words.save(club.database, guild.id, [ListedWord("ぬへもら", "ぬへもら")])
    await played(club, [club.fox, leaver])
    in_play = await club.table("tanen", [club.owl, leaver], preset="quick")
    Backups(club.config.storage).make(date(2027, 1, 15))
    await forget(club, leaver)
    club.discord.remove_bot(guild)
    await club.wait(31 * DAY)
    await club.stop()
    gone = {"nothing": (), "the database": ("",), "its whole disk": ("", ".erased")}[lost]
    for ending in gone:
        (tmp_path / f"chabudai.db{ending}").unlink(missing_ok=True)

    assert (await command("restore")).status == 0
    assert files_with(tmp_path, NAME, "ぬへもら") == []
    await club.start()
    assert await holders_of(club.database, leaver.id, NAME, guild.id, stranger.id) == set()
    assert "fox" in (await answer(club, club.fox, "leaderboard")).text
    assert (await finish(club, in_play)).table.status == "finished"


async def test_what_someone_played_after_being_forgotten_is_restored(club, leaver, command):
    await played(club, [club.fox, leaver])
    await forget(club, leaver)
    await played(club, [club.fox, leaver])
    await command("backup", "copy.db")
    await club.stop()
    await command("restore", "copy.db")
    await club.start()
    assert "1 match" in (await answer(club, leaver, "stats")).text


async def test_a_backup_that_is_copied_back_by_hand_brings_nobody_back(
    club, leaver, command, configure, tmp_path
):
    await played(club, [club.fox, leaver])
    await command("backup", "copy.db")
    await forget(club, leaver)
    await club.stop()
    shutil.copy(tmp_path / "copy.db", tmp_path / "chabudai.db")
    configure(club.discord)
    async with running(club.discord, tmp_path):
        assert files_with(tmp_path, NAME) == []
