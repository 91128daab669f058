"""The database is never lost, replaced or left for others to read without the host knowing."""

import asyncio
import os
import shutil
import stat
import subprocess
import sys
from datetime import date
from itertools import count

import pytest
from msgspec.structs import replace

from bot.hosting.backups import Backups
from bot.hosting.upkeep import Upkeep
from tests.bot.hosting.support import HERE, refusal, rows, running
from tests.cogs.records.support import played
from tests.harness.club import Club
from tests.harness.monkey import Monkey
from tests.harness.postgres import eventually

DAY = 86_400
TABLES = "SELECT COUNT(*) FROM tables"


async def open_a_lobby(discord):
    guild = discord.add_guild()
    await (await discord.add_person("fox", guild).slash(guild.channel, "tanen")).reply()


@pytest.mark.parametrize("loss", ["missing", "empty"])
async def test_a_lost_database_stops_the_start_and_the_evening_can_be_restored(
    discord, command, tmp_path, loss
):
    database = tmp_path / "chabudai.db"
    async with running(discord, tmp_path):
        await eventually(lambda: list(tmp_path.glob("*.backups/*.db")))
        await open_a_lobby(discord)
    database.unlink() if loss == "missing" else database.write_bytes(b"")
    status, message = await refusal(tmp_path)
    assert (status, "chabudai restore" in message) == (1, True)
    assert not (database.exists() and database.read_bytes())
    assert (await command("doctor", "--json")).failures == ["database"]
    assert (await command("backup", "copy.db")).status == 2

    assert (await command("restore")).status == 0
    assert rows(database, TABLES) == [(1,)]


async def test_moving_away_what_the_refusal_names_starts_afresh(discord, configure, tmp_path):
    configure(discord, "[storage]\nbackups_kept = 0")
    async with running(discord, tmp_path):
        pass
    (tmp_path / "chabudai.db").unlink()
    _, message = await refusal(tmp_path)
    for path in message.strip().partition("move these away: ")[2].split(", "):
        shutil.move(path, tmp_path / "away")
    async with running(discord, tmp_path):
        await open_a_lobby(discord)


_KILLED_AT_A_STEP = """
import os, sys
from bot.cli import main
steps = iter(range(int(sys.argv[1]), -1, -1))
def hook(event, args):
    is_step = event in ("os.rename", "os.remove", "sqlite3.connect")
    if is_step and "chabudai.db" in str(args) and not next(steps):
        os._exit(9)
sys.addaudithook(hook)
sys.exit(main(["restore", "copy.db"]))
"""


async def test_a_restore_that_is_killed_leaves_one_database_whole(club, command, tmp_path):
    await club.lobby("tanen", [club.fox])
    await command("backup", "copy.db")
    await club.lobby("tanen", [club.owl])
    # As a killed bot leaves it, with the latest changes in the log alone.
    left = {name: (tmp_path / name).read_bytes() for name in ("chabudai.db", "chabudai.db-wal")}
    await club.stop()
    found = []
    for step in count():
        folder = tmp_path / str(step)
        folder.mkdir()
        shutil.copy(tmp_path / "copy.db", folder)
        for name, data in left.items():
            (folder / name).write_bytes(data)
        arguments = [sys.executable, "-c", _KILLED_AT_A_STEP, str(step)]
        ended = await asyncio.to_thread(
            subprocess.run, arguments, cwd=folder, env=os.environ | HERE, capture_output=True
        )
        found += rows(folder / "chabudai.db", TABLES)[0]
        if ended.returncode != 9:
            break
    assert (ended.returncode, found) == (0, [2] * found.count(2) + [1] * found.count(1))
    assert found.count(2) > 4
    (kept,) = folder.glob("*.replaced-*-1")
    assert rows(kept, TABLES) == [(2,)]


async def test_restore_says_what_it_drops_and_asks_at_a_terminal(club, command, monkeypatch):
    await command("backup", "copy.db")
    await played(club, [club.fox])
    moves = (await command("status", "--json")).lines[0]["moves"]
    await club.stop()
    with monkeypatch.context() as terminal:
        terminal.setattr("sys.stdin", type("", (), {"isatty": lambda: 1, "readline": lambda: "\n"}))
        declined = await command("restore", "copy.db")
    assert f"drops {moves} moves, 1 finished match," in declined.out
    assert (declined.status, (await command("status", "--json")).lines[0]["matches"]) == (1, 1)
    (line,) = (await command("restore", "copy.db", "--json")).lines
    assert line["dropped"] == {"moves": moves, "matches": 1, "puzzles": 0}


def open_to_others(folder):
    return [path.name for path in folder.rglob("*") if stat.S_IMODE(path.stat().st_mode) & 0o077]


async def test_every_file_is_its_owners_alone_also_those_already_there(discord, tmp_path):
    before = os.umask(0o022)
    try:
        for _ in ("new", "existing"):
            async with running(discord, tmp_path):
                await open_a_lobby(discord)
                await eventually(lambda: list(tmp_path.glob("*.backups/*.db")))
                assert (tmp_path / "chabudai.db-wal").exists()
                assert open_to_others(tmp_path) == []
            (tmp_path / "chabudai.db.replaced-2026-01-01-1").touch()
            for path in tmp_path.rglob("*"):
                path.chmod(0o755 if path.is_dir() else 0o644)
    finally:
        os.umask(before)


async def look_after(club, **storage):
    club.config = replace(club.config, storage=replace(club.config.storage, **storage))
    await club.restart(downtime=0)
    Upkeep(club.bot).copies.wake()
    await club.settle()


async def test_every_copy_that_the_bot_makes_has_a_life(club, tmp_path):
    await look_after(club, backup_folder=str(tmp_path / "first"))
    (earlier_setting,) = (tmp_path / "first").iterdir()
    names = ("schema-5-backup", "replaced-2027-01-15-1", "replaced-2027-01-15-1-wal")
    copies = [earlier_setting, *(tmp_path / f"chabudai.db.{name}" for name in names)]
    half_made = [
        *(tmp_path / f"chabudai.db.{name}" for name in ("restoring", "schema-5-backup.partial")),
        tmp_path / "first" / "chabudai-2027-01-14.db.partial",
    ]
    hosts_own = [tmp_path / "chabudai.db.before-the-party", tmp_path / "first" / "other.db"]
    for file in (*copies, *half_made, *hosts_own):
        file.touch()
        os.utime(file, (club.clock.now(),) * 2)

    await look_after(club, backup_folder=str(tmp_path / "second"))
    assert not any(file.exists() for file in half_made)
    await club.wait(13 * DAY)
    assert all(file.exists() for file in copies)
    await club.wait(2 * DAY)
    assert [file for file in (*copies, *hosts_own) if file.exists()] == hosts_own
    assert len(list((tmp_path / "second").iterdir())) == 7

    await look_after(club, backups_kept=0)
    for file in (tmp_path / "second").iterdir():
        os.utime(file, (club.clock.now(),) * 2)
    await club.wait(15 * DAY)
    assert not list((tmp_path / "second").iterdir())


async def test_the_copy_before_an_upgrade_of_postgresql_has_a_life(postgres, tmp_path):
    copies = "SELECT 1 FROM pg_namespace WHERE nspname = 'schema-5-backup'"
    async with Club(tmp_path, storage={"url": postgres.new_database()}) as club:
        await club.database.keep_copy("schema-5-backup")
        Upkeep(club.bot).copies.wake()
        await club.wait(13 * DAY)
        assert await club.database.fetch(copies)
        await club.wait(2 * DAY)
        assert not await club.database.fetch(copies)


async def test_a_database_emptied_under_the_bot_replaces_no_backup(club):
    backups = Backups(replace(club.config.storage, backups_kept=1))
    good = backups.make(date(2027, 1, 1))
    await Monkey(club, await club.table("tanen", [club.fox]), [club.fox]).play(1)
    backups.database.unlink()
    backups.database.touch()
    Upkeep(club.bot).copies.wake()
    await club.settle()
    assert list(backups.folder.iterdir()) == [good]
