"""The database fails under a running table, and a table's own data or rules fail."""

import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from bot.store import sqlite
from bot.tables import queries
from tests.harness.monkey import Monkey, game_controls


@asynccontextmanager
async def locked(database):
    with closing(sqlite3.connect(database.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def on_every_connection(pragma):
    """Root ignores file modes and a test cannot fill a disk, so SQLite is told to fail so."""

    @asynccontextmanager
    async def fault(database):
        open_writer = database._open_writer

        async def open_faulty_writer():
            writer = await open_writer()
            await writer.executescript(pragma)
            return writer

        database._open_writer = open_faulty_writer
        yield
        del database._open_writer

    return fault


# The log row needs more pages than the file may grow by, after the snapshot has been written.
FULL_DISK = """
    CREATE TEMP TRIGGER IF NOT EXISTS fill AFTER INSERT ON log BEGIN
        INSERT INTO surfaces VALUES ('ballast', random(), zeroblob(500000));
    END;
    PRAGMA max_page_count = 1;"""
FAULTS = {
    "locked": locked,
    "read-only": on_every_connection("PRAGMA query_only = ON"),
    "full": on_every_connection(FULL_DISK),
}


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(sqlite, "_BUSY_SECONDS", 0.01)


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_move_is_refused_whole_and_play_resumes(club, seat, fault):
    table = await seat()
    before = await table.until_turn_of(club.fox)
    public, log = club.public_text(), await club.log(table.table_id)

    def was_told():
        return any("can't save" in message.text for message in club.fox.sees(club.fox.dm))

    async with FAULTS[fault](club.database):
        while not was_told():
            await table.press(club.fox)
        await club.wait(before.prompts[0].seconds + 5)
        assert await queries.load(club.database, table.table_id) == before.table
        assert (await club.log(table.table_id), club.public_text()) == (log, public)

    await club.wait(5)
    assert (await table.match()).state == before.state
    await table.answer(club.fox)
    await club.wait(30)
    await table.assert_told_once_and_in_order()


async def assert_paused_alone(club, table, bystander):
    assert f"Table `{table.table_id}` is paused" in club.public_text()
    panel = table.panel(club.fox)
    reply = await club.click(club.fox, panel, game_controls(panel)[0]["custom_id"])
    assert "paused" in reply.message.text
    seq = (await bystander.match()).table.seq
    assert (await bystander.play(3)).table.seq > seq


@pytest.fixture
async def bystander(club):
    people, channel = club.people[4:7], club.discord.add_channel(club.guild, "other")
    return Monkey(club, await club.table("tanen", people, channel=channel), people)


@pytest.mark.logs_errors
async def test_a_table_that_raises_is_paused_until_a_restart(club, seat, bystander, monkeypatch):
    table = await seat()
    before = await table.until_turn_of(club.fox)
    apply = type(before.game).apply

    def broken(game, state, seat, action):
        if state == before.state:
            raise ZeroDivisionError
        return apply(state, seat, action)

    with monkeypatch.context() as patched:
        patched.setattr(type(before.game), "apply", broken)
        while not club.bot.services.writer.paused:
            await table.press(club.fox)
        await assert_paused_alone(club, table, bystander)
    await club.restart()
    assert (await table.match()).state == before.state
    await table.answer(club.fox)


@pytest.mark.logs_errors
@pytest.mark.parametrize("damage", [('"state":{', '"state":{"x":1,'), ('"players"', "?")])
async def test_a_table_that_will_not_load_is_kept_and_can_be_ended(club, seat, bystander, damage):
    table = await seat()
    await table.until_turn_of(club.fox)
    query = "UPDATE tables SET snapshot = replace(snapshot, $1, $2) WHERE id = $3"
    await club.database.execute(query, *damage, table.table_id)
    await club.restart()
    await assert_paused_alone(club, table, bystander)

    await club.confirm(club.fox, "end-table")
    assert not await queries.tables_of(club.database, club.fox.id)
    query = "SELECT snapshot FROM tables WHERE id = $1"
    assert damage[1] in (await club.database.fetch(query, table.table_id))[0][0]


@pytest.mark.logs_errors
@pytest.mark.every_game
async def test_a_cpu_that_fails_plays_the_default(club, seat, monkeypatch):
    table = await seat([club.fox], cpus=1)
    monkeypatch.setattr(type((await table.match()).game), "choose_with_taste", lambda *args: 1 / 0)
    await table.play(10)
    assert sum(entry.cause == "cpu" for entry in await club.log(table.table_id)) > 2
    assert not club.bot.services.writer.paused


async def test_nothing_of_a_finished_table_stays_in_memory(club, seat):
    await (await seat([club.fox], preset="quick")).play(5)
    await club.confirm(club.fox, "leave")
    writer, bot = club.bot.services.writer, club.bot
    kept = (
        writer._open,
        writer._locks,
        bot.sessions.running,
        bot.messages.public._by_home,
        bot.services.panel_states,
    )
    assert [len(collection) for collection in kept] == [0] * len(kept)
    assert not await queries.places(
        club.database, (await club.database.fetch("SELECT id FROM tables"))[0][0]
    )
