"""Every cog's queries, on each database: a tour from a first match to the purge."""

import pytest

from bot.records.keeping import rebuild
from bot.store import servers, words
from bot.tables import queries
from engine.catalog import NAMES
from engine.words.wordlist import ListedWord
from tests.cogs.daily import support as daily
from tests.cogs.records.support import answer, clicked, dump, finish, holders_of, pick, played
from tests.harness.club import Club


@pytest.fixture
async def club(tmp_path, storage):
    async with Club(tmp_path, storage={"url": storage.url}) as running:
        yield running


async def try_every_control(club, person, command):
    """Each button and each menu's every option, on a fresh answer to a command."""
    page = await answer(club, person, command)
    for found in list(page.controls):
        if found.get("disabled") or ("options" not in found and found["type"] != 2):
            continue
        for option in found.get("options", [None])[:8]:
            pressed = await club.force(
                person, page, found["custom_id"], option and [option["value"]]
            )
            assert pressed.modal or "⚠️" not in (await pressed.reply()).text, found


async def test_from_a_match_to_the_purge(club):
    fox, owl, database = club.fox, club.owl, club.database
    matches = [await played(club, [fox, owl], game) for game in NAMES]
    assert (await queries.counts(database))["matches"] == len(NAMES)
    assert "owl" in (await answer(club, fox, "leaderboard")).text
    assert "owl" in (await answer(club, fox, "stats")).text
    replay = await answer(club, fox, "replay")
    assert "replay 1/" in (await pick(club, fox, replay, "replays", matches[0].table.id)).text
    (file,) = (await clicked(club, fox, replay, "results-csv:")).attachments
    assert file.data.count(b"owl") == len(NAMES)
    recorded = await dump(database)
    await rebuild(database, club.guild.id)
    assert await dump(database) == recorded

    await database.execute("INSERT INTO daily_secret VALUES (1, 'known')")
    await daily.solved(club, owl, daily.tanen_answers(club)[-1].reading)
    await finish(club, (await daily.dealt(club, owl))[1])
    assert len([points for points in await daily.scores(club) if points is not None]) == 2

    await words.save(database, club.guild.id, [ListedWord("ぽよよ", "ぽよよ", True)])
    assert "server" in (await answer(club, fox, "word", word="ぽよよ")).text
    for command in ("leaderboard", "stats", "daily", "settings"):
        await try_every_control(club, fox, command)
    assert await servers.load_settings(database, club.guild.id) != servers.ServerSettings()

    question = await answer(club, owl, "forget-me")
    await club.press(owl, question, f"forget:{owl.id}")
    assert await holders_of(database, owl.id, owl.dm.id) == set()

    assert await holders_of(database, club.guild.id) >= {"matches", "servers", "server_words"}
    club.discord.remove_bot(club.guild)
    await club.wait(31 * daily.DAY)
    assert await holders_of(database, club.guild.id, fox.id) == set()
