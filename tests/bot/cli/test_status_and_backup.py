import asyncio
import json
import re
import shutil
from datetime import date

import pytest

from bot.cli import main
from bot.hosting.backups import Backups
from tests.harness.monkey import Monkey


@pytest.fixture
def chabudai(tmp_path, capsys, monkeypatch):
    """Runs a command beside the club's database, as its host would."""
    monkeypatch.chdir(tmp_path)

    async def run(*arguments):
        status = await asyncio.to_thread(main, [*arguments, "--json"])
        output = capsys.readouterr()
        return json.loads(output.out) if status == 0 else (status, output.err)

    return run


async def test_status_before_the_first_start_is_zero_and_creates_nothing(chabudai, tmp_path):
    assert await chabudai("status") == {"tables": 0, "moves": 0, "matches": 0, "schema": 0}
    assert not list(tmp_path.iterdir())


async def test_status_counts_moves_but_not_lobby_changes_while_the_bot_runs(club, chabudai):
    table = Monkey(club, await club.table("tanen", club.people[:3], preset="quick"), club.people)
    assert (await chabudai("status")).items() >= {"tables": 1, "moves": 0, "matches": 0}.items()
    await table.answer(club.fox)
    await club.wait(31)
    assert (await chabudai("status"))["moves"] == 3
    await table.play()
    assert (await chabudai("status")).items() >= {"tables": 0, "matches": 1}.items()


async def test_a_backup_made_in_mid_game_can_be_restored_and_played_out(club, chabudai, tmp_path):
    table = Monkey(club, await club.table("tanen", club.people[:3], preset="quick"), club.people)
    saved = await table.play(4)
    assert (await chabudai("backup", "copy.db"))["bytes"] > 0
    assert (await table.play(2)).state != saved.state

    await club.stop()
    for leftover in tmp_path.glob("chabudai.db-*"):
        leftover.unlink()
    shutil.copy(tmp_path / "copy.db", tmp_path / "chabudai.db")
    await club.start()

    assert (await table.match()).state == saved.state
    assert (await table.play()).table.status == "finished"


@pytest.mark.parametrize(
    ("destination", "why"),
    [("chabudai.db", "itself"), (".", "itself"), ("missing/copy.db", "does not exist")],
)
async def test_a_bad_destination_is_named(club, chabudai, destination, why):
    status, message = await chabudai("backup", destination)
    assert status == 2
    assert why in message


async def test_there_is_nothing_to_back_up_before_the_first_start(chabudai):
    status, message = await chabudai("backup", "copy.db")
    assert status == 2
    assert "no database" in message


async def test_a_bare_backup_picks_a_name_that_a_bare_restore_finds(club, chabudai, tmp_path):
    backups = Backups(club.config.storage)
    daily = backups.make(date.today())
    await club.table("tanen", [club.fox])
    made = (await chabudai("backup"))["backup"]
    assert re.fullmatch(rf"{re.escape(str(daily.with_suffix('')))}-\d{{6}}\.db", made)
    backups.delete_copies([backups.folder], before=float("inf"))
    await club.stop()
    assert (await chabudai("restore"))["restored"] == made
    assert (await chabudai("status"))["tables"] == 1
