import sqlite3
from contextlib import closing, contextmanager

import pytest

from bot.hosting.upkeep import OwnerAlerts
from engine.saves import UnreadableSaveError
from tests.harness.club import control


@pytest.fixture
async def told(club):
    club.discord.owner = owner = club.people[-1]
    await club.restart()
    OwnerAlerts(club.bot)
    return lambda: [message.text for message in owner.dm.messages]


@contextmanager
def locked(club):
    with closing(sqlite3.connect(club.database.path, isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.logs_errors
async def test_tables_that_pause_together_make_one_message(club, told):
    ids = [await club.table("tanen", [person]) for person in club.people[:3]]
    for table_id in (*ids[:2], ids[0]):
        club.bot.services.writer.pause(table_id, UnreadableSaveError("spoilt"))
    await club.wait(5)
    (text,) = told()
    assert f"2 tables ({ids[0]}, {ids[1]})" in text and "一時停止" in text
    club.bot.services.writer.pause(ids[2], UnreadableSaveError("spoilt"))
    await club.wait(5)
    assert len(told()) == 1
    await club.wait(3600)
    assert [ids[2] in text for text in told()] == [False, True]


async def test_storage_that_fails_again_and_again_is_one_fault(club, told, monkeypatch):
    monkeypatch.setattr("bot.store.sqlite._BUSY_SECONDS", 0.01)
    await club.database._close_writer()

    async def fail_and_recover():
        lobby = await club.lobby("tanen", [club.fox])
        with locked(club):
            for person in club.people[1:3]:
                await club.press(person, lobby, control(lobby, "join"))
        await club.wait(60)

    await fail_and_recover()
    await fail_and_recover()
    assert ["can't save" in text for text in told()] == [True]
    await club.wait(7200)
    await fail_and_recover()
    assert len(told()) == 2


async def test_an_outage_delays_the_message_and_closed_dms_end_it(club, told):
    alerts, owner = OwnerAlerts(club.bot), club.discord.owner
    club.discord.faults.fail_next("POST /users/@me/channels", 503)
    alerts.tell("storage")
    await club.wait(120)
    assert len(told()) == 1
    owner.dms_closed = True
    alerts.tell("backup")
    await club.wait(3600)
    assert club.discord.traffic.statuses[403] == 1


async def test_of_a_team_its_owner_is_told(club, told):
    team = {"id": "1", "name": "team", "icon": None, "members": []}
    club.discord.application["team"] = team | {"owner_user_id": str(club.owl.id)}
    await club.restart()
    OwnerAlerts(club.bot).tell("storage")
    await club.settle()
    assert (len(club.owl.dm.messages), told()) == (1, [])
