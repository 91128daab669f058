"""What each release stored still opens whole."""

import gzip
import sqlite3
from contextlib import closing

import pytest

from bot.config import StorageConfig
from bot.store.opening import open_database
from bot.store.schema import MIGRATIONS
from bot.store.servers import load_settings
from bot.tables import queries
from bot.tables.purpose import Guided, NightRound, Private, Public, Puzzle
from cogs.night import storage
from engine.catalog import NAMES, load_game
from tests.harness.club import Club, controls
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
        exhibits = await club.database.fetch("SELECT table_id FROM gallery WHERE game = 'tanen'")
        anywhere = (await club.slash(club.fox, "leaderboard")).message
        gallery = await (await club.force(club.fox, anywhere, "gallery:tanen")).reply()
        assert ("swing of" in str([a.description for a in gallery.attachments])) == bool(exhibits)
        assert await club.database.fetch("SELECT 1 FROM feats WHERE kind = 'streak'")

        for listing in await queries.live(club.database):
            channel = club.discord.channels[listing.channel_id]
            if not (await club.match(listing.id)).table.has_started:
                # As the menu on a lobby that was posted then would send it.
                menu = f"t:{listing.id}:0:preset:"
                anywhere = (await club.slash(club.fox, "leaderboard", channel)).message
                await club.force(club.fox, anywhere, menu, ["quick"])
                (lobby,) = (m for m in channel.messages if controls(m, "start"))
                await club.press(club.fox, lobby, "Start")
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


def stored_by_an_earlier_release(folder, *statements):
    file = folder / "chabudai.db"
    file.write_bytes(gzip.decompress(next(FIXTURES.glob("schema5-*")).read_bytes()))
    with closing(sqlite3.connect(file)) as connection, connection:
        for statement in statements:
            connection.execute(statement)
    return open_database(StorageConfig(url=str(file)))


@pytest.mark.parametrize(
    ("unlisted", "guided", "tag", "purpose"),
    [
        ("false", "false", "", Public()),
        ("true", "false", "", Private()),
        ("true", "true", "", Guided()),
        ("true", "false", "daily:2027-01-15:1800104400", Puzzle(1800104400)),
        ("false", "false", "night:abcdefghij", NightRound("abcdefghij")),
    ],
)
async def test_an_old_table_gets_its_purpose(tmp_path, unlisted, guided, tag, purpose):
    fields = f"'$.unlisted', json('{unlisted}'), '$.guided', json('{guided}'), '$.tag', '{tag}'"
    edit = f"UPDATE tables SET snapshot = json_set(snapshot, {fields})"
    async with await stored_by_an_earlier_release(tmp_path, edit) as database:
        tables = [await queries.load(database, t.id) for t in await queries.live(database)]
    assert {table.purpose for table in tables} == {purpose}


async def test_what_earlier_releases_left_unsaid_is_settled_once(tmp_path):
    async with await stored_by_an_earlier_release(
        tmp_path,
        """UPDATE tables SET snapshot = json_set(json_remove(snapshot, '$.clock_chosen'),
            '$.options.rules.turn_seconds', 60, '$.options.extras.banned_words', json('["ねこ"]'),
            '$.awaited', json('[77]')) WHERE status = 'lobby'""",
        """INSERT INTO servers (guild_id, settings) VALUES (5, '{"options": {
            "tanen": {"preset": "quick", "rules": {}, "extras": {}},
            "mahjong": {"preset": "full", "rules": {}, "extras": {"themes": ["猫"]}}}}')""",
        "INSERT INTO standings VALUES (1, 5, '', '', 'cpu_easy', 1, 1, 1, 0, 0)",
        "UPDATE tables SET snapshot = '{' WHERE status = 'finished' AND game = 'tanen'",
    ) as database:
        ((lobby_id,),) = await database.fetch("SELECT table_id FROM seats WHERE user_id = 77")
        lobby = await queries.load(database, lobby_id)
        assert lobby.clock_chosen and "banned_words" not in lobby.options.extras
        assert (await load_settings(database, 5)).chosen_for == ("tanen",)
        assert not await database.fetch("SELECT 1 FROM standings WHERE measure = 'cpu_easy'")
        assert await database.fetch("SELECT 1 FROM tables WHERE snapshot = '{'")
