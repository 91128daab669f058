"""What each release stored still opens whole."""

import gzip

import pytest

from bot.nights import storage
from bot.store.schema import MIGRATIONS
from bot.tables import queries
from engine.catalog import NAMES, load_game
from tests.harness.club import Club
from tests.harness.monkey import Monkey
from tests.tools.make_database_fixture import FIXTURES, channels

DATABASES = sorted(FIXTURES.glob("schema*.db.gz"))


def test_todays_format_has_a_fixture():
    versions = "".join(f"-{game}{load_game(game).version}" for game in NAMES)
    assert FIXTURES / f"schema{len(MIGRATIONS)}{versions}.db.gz" in DATABASES


@pytest.mark.parametrize("fixture", DATABASES, ids=lambda path: path.name)
async def test_every_stored_table_can_be_played_to_the_end_and_replayed(fixture, tmp_path):
    (tmp_path / "chabudai.db").write_bytes(gzip.decompress(fixture.read_bytes()))
    club = Club(tmp_path, seed="later")
    club.clock.time += 86_400
    channels(club)
    async with club:
        before = await queries.counts(club.database)
        assert (before["tables"], before["matches"]) == (4, 3)
        assert "owl" in (await club.slash(club.fox, "leaderboard")).message.text

        for listing in await queries.live(club.database):
            channel = club.discord.channels[listing.channel_id]
            if not (await club.match(listing.id)).table.has_started:
                # As the menu on a lobby that was posted then would send it.
                menu = f"t:{listing.id}:0:preset:"
                anywhere = (await club.slash(club.fox, "leaderboard", channel)).message
                await club.force(club.fox, anywhere, menu, ["quick"])
                await club.press(club.fox, channel.messages[-1], "Start")
            # CPUs finish for all but one, who plays through the buttons.
            for person in club.people[1:4]:
                if (await club.match(listing.id)).table.seat_of(person.id) is not None:
                    await club.confirm(person, "leave", channel)
        monkeys = [Monkey(club, t.id, [club.fox]) for t in await queries.live(club.database)]
        while monkeys := [monkey for monkey in monkeys if (await monkey.match()).table.is_open]:
            for monkey in monkeys:
                await monkey.play(1)

        after = await queries.counts(club.database)
        assert (after["tables"], after["matches"]) == (0, 7)
        for (night_id,) in await club.database.fetch("SELECT id FROM nights"):
            night = await storage.load(club.database, night_id)
            assert (night.stage, len(night.entrants)) == ("called_off", 2)
        for (table_id,) in await club.database.fetch("SELECT id FROM tables"):
            replay = await club.slash(club.fox, "replay", match=table_id)
            assert replay.message.embeds
            assert replay.message.buttons
