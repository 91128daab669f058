"""The connection to PostgreSQL breaks while a move is being committed."""

import asyncio
from contextlib import asynccontextmanager, suppress

import pytest

from bot.store import postgres_link
from bot.timing.jobs import RETRY_SECONDS
from tests.cogs.tanen.support import keep_cards
from tests.harness.club import Club
from tests.harness.postgres import eventually


class Relay:
    """Passes bytes to PostgreSQL and back, until it is told to break at the next commit."""

    def __init__(self, port):
        self._port = port
        self.breaks = ""
        """`before` or `after` the commit reaches the server."""
        self.stays_down = self.is_down = False
        self.meanwhile = lambda: None
        """What happens before the bot finds its connection broken."""

    async def serve(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)

        async def pass_on(reader, writer):
            with suppress(ConnectionError):
                while (data := await reader.read(65536)) and not self.is_down:
                    if self.breaks and b"COMMIT" in data:
                        when, self.breaks = self.breaks, ""
                        self.is_down = self.stays_down
                        if when == "after":
                            writer.write(data)
                        self.meanwhile()
                        to_client.close()
                        await asyncio.sleep(0.1 * (when == "after"))
                        break
                    writer.write(data)
            to_client.close()
            to_server.close()

        with suppress(asyncio.CancelledError):
            await asyncio.gather(pass_on(from_client, to_server), pass_on(from_server, to_client))


@asynccontextmanager
async def at_a_table(postgres, tmp_path):
    relay = Relay(postgres.port)
    async with await asyncio.start_server(relay.serve, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        url = postgres.new_database().replace(f":{postgres.port}/", f":{port}/")
        async with Club(tmp_path, storage={"url": url}) as club:
            yield club, relay, await club.table("tanen", club.people[:3])


async def moves(club, table_id):
    return sum(entry.cause == "player" for entry in await club.log(table_id))


@pytest.mark.parametrize(("when", "is_stored"), [("after", True), ("before", False)])
async def test_the_player_is_told_what_became_of_it(postgres, tmp_path, when, is_stored):
    async with at_a_table(postgres, tmp_path) as (club, relay, table_id):
        relay.breaks = when
        await keep_cards(club, [club.fox])
        assert await moves(club, table_id) == is_stored
        assert ("did not count" in str(club.fox.sees(club.fox.dm))) != is_stored


async def test_or_that_it_cannot_be_known_yet(postgres, tmp_path, monkeypatch):
    async with at_a_table(postgres, tmp_path) as (club, relay, table_id):
        relay.breaks, relay.stays_down = "after", True
        with monkeypatch.context() as patched:
            patched.setattr(postgres_link, "PATIENCE_SECONDS", 0.5)
            await keep_cards(club, [club.fox])
        assert "can't tell yet" in str(club.fox.sees(club.fox.dm))
        relay.is_down = False
        assert await moves(club, table_id) == 1


@pytest.mark.parametrize("crash", ["restart", "crash_a_backend"])
@pytest.mark.parametrize(("when", "other_commits"), [("before", 0), ("before", 20), ("after", 0)])
async def test_a_crash_neither_confirms_a_lost_move_nor_pauses_the_table(
    postgres, tmp_path, crash, when, other_commits
):
    """A crash forgets the move's transaction id, and the next transaction is given it."""
    is_stored = when == "after"

    def meanwhile():
        # A transaction's lock on the table lasts until it has committed.
        postgres.run_sql("BEGIN; LOCK tables; END" if is_stored else "")
        getattr(postgres, crash)()
        postgres.run_sql("BEGIN; SELECT pg_current_xact_id(); COMMIT;" * other_commits)

    async with at_a_table(postgres, tmp_path) as (club, relay, table_id):
        relay.breaks, relay.meanwhile = when, meanwhile
        await keep_cards(club, [club.fox])
        assert "can't tell yet" in str(club.fox.sees(club.fox.dm))
        assert await moves(club, table_id) == is_stored

        async def is_back():
            await club.wait(RETRY_SECONDS)
            return not club.bot.services.writer.downtime.is_on

        await eventually(is_back)
        assert (":keep:" in str(club.panel(club.fox).components)) != is_stored
        await keep_cards(club, club.people[is_stored:3])
        assert await moves(club, table_id) == 3
