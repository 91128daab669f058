import os
import sqlite3
import stat
from contextlib import closing
from datetime import date

import pytest
from msgspec.structs import replace

from bot.hosting.backups import Backups
from bot.hosting.upkeep import Upkeep
from bot.store.database import StorageError
from bot.store.sqlite_file import Stop
from tests.harness.monkey import Monkey

HOUR, DAY = 3600, 86_400


def scribble(path):
    with path.open("rb+") as file:
        file.seek(8192)
        file.write(b"\xff" * 8192)


async def look_after(club):
    club.discord.owner = club.fox
    await club.restart(downtime=0)
    Upkeep(club.bot).copies.wake()
    await club.settle()
    return Backups(club.config.storage)


async def test_one_is_made_each_day_and_the_last_seven_are_kept(club):
    backups = await look_after(club)
    (first,) = backups.daily()
    assert stat.S_IMODE(first.stat().st_mode) == 0o600
    (mine := backups.folder / "chabudai-before-the-party.db").touch()
    await club.wait(9 * DAY)
    days = [date.fromtimestamp(club.clock.now() - n * DAY) for n in reversed(range(7))]
    assert sorted(backups.folder.iterdir()) == [*map(backups.of_day, days), mine]
    assert not club.fox.dm.messages


@pytest.mark.parametrize("game", ["tanen", "mahjong", "majoris"])
async def test_a_daily_backup_replaces_a_ruined_file_and_its_game_resumes(club, command, game):
    table = Monkey(club, await club.table(game, club.people[:3], preset="quick"), club.people)
    await table.play(4)
    backups = await look_after(club)
    saved = await table.match()
    assert (await table.play(3)).state != saved.state
    refused = await command("restore")
    assert (refused.status, "Stop it first" in refused.err) == (1, True)

    stale_log = backups.database.with_name("chabudai.db-wal").read_bytes()
    await club.stop()
    backups.database.with_name("chabudai.db-wal").write_bytes(stale_log)
    scribble(backups.database)
    ruined = backups.database.read_bytes()
    (line,) = (await command("restore", "--json")).lines
    assert backups.database.with_name(line["replaced"].rpartition("/")[2]).read_bytes() == ruined

    await club.start()
    # A CPU whose pause has run out moves at once.
    since = (await club.log(table.table_id))[saved.table.seq :]
    assert [entry for entry in since if entry.cause == "player"] == []
    assert since or (await table.match()).state == saved.state
    assert (await table.play()).table.status == "finished"


def run_sql(script):
    def run(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)

    return run


UNFIT = {
    "no file": lambda path: path.unlink(),
    "is damaged": scribble,
    "not a database": lambda path: path.write_text("Dear diary\n" * 500),
    "not a chabudai database": run_sql("DROP TABLE schema_version"),
    "newer release": run_sql("INSERT INTO schema_version VALUES (999)"),
    "itself": lambda path: (path.unlink(), path.symlink_to("chabudai.db")),
}


@pytest.mark.parametrize("why", UNFIT)
async def test_an_unfit_backup_is_refused_and_changes_nothing(club, command, tmp_path, why):
    await command("backup", "copy.db")
    await club.stop()
    UNFIT[why](tmp_path / "copy.db")
    before = (tmp_path / "chabudai.db").read_bytes()
    result = await command("restore", "copy.db")
    assert (result.status, why in result.err) == (2, True)
    assert (tmp_path / "chabudai.db").read_bytes() == before
    assert not list(tmp_path.glob("*.re*"))


async def test_a_backup_can_be_restored_on_a_new_machine(club, command, tmp_path):
    await club.lobby("tanen", [club.fox])
    await command("backup", "copy.db")
    (tmp_path / "new.toml").write_text('[storage]\nurl = "new/games.db"')
    assert "no backup" in (await command("restore", "--config", "new.toml")).err
    (line,) = (await command("restore", "copy.db", "--config", "new.toml", "--json")).lines
    assert line["replaced"] is None
    assert (await command("status", "--config", "new.toml", "--json")).lines[0]["tables"] == 1


async def test_a_restored_database_keeps_its_owner(club, command):
    await command("backup", "copy.db")
    await club.stop()
    database = Backups(club.config.storage).database
    owner = os.geteuid() or 12345
    os.chown(database, owner, -1)
    assert (await command("restore", "copy.db")).status == 0
    assert database.stat().st_uid == owner


async def test_damage_keeps_the_old_backups_and_the_owner_is_told_once(club):
    backups = await look_after(club)
    await look_after(club)
    before = backups.daily()
    with closing(sqlite3.connect(backups.database)) as connection:
        ((page,),) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'feats'")
    with backups.database.open("rb+") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    await club.wait(2 * DAY)
    assert backups.daily() == before
    (told,) = club.fox.dm.messages
    assert "damaged" in told.text and "chabudai restore" in told.text


async def test_a_failed_backup_is_reported_once_and_tried_again(club):
    backups = Backups(club.config.storage)
    backups.folder.write_text("in the way")
    await look_after(club)
    await club.wait(3 * HOUR)
    (told,) = club.fox.dm.messages
    assert "today's backup" in told.text
    backups.folder.unlink()
    await club.wait(HOUR)
    assert len(backups.daily()) == 1


async def test_a_clock_that_was_set_back_does_not_cost_the_new_backup(club):
    backups = Backups(replace(club.config.storage, backups_kept=1))
    backups.make(date(2030, 1, 1))
    new = backups.make(date(2020, 1, 1))
    assert backups.daily() == [new]


async def test_stopping_cuts_a_backup_short(club, monkeypatch):
    backups, stop, connect = Backups(club.config.storage), Stop(), sqlite3.connect

    def stopping_in_mid_query(*args, **options):
        connection = connect(*args, **options)
        connection.set_progress_handler(stop.set, 50)
        return connection

    monkeypatch.setattr(sqlite3, "connect", stopping_in_mid_query)
    for _ in ("while it runs", "before it begins"):
        with pytest.raises(StorageError, match="interrupted"):
            backups.make(date(2030, 1, 1), stop)
    assert not list(backups.folder.glob("*"))
