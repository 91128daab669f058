import base64
import csv
import io
import json

import pytest
from msgspec.structs import replace

from bot.cli import main
from bot.records.replay_viewer import _jumps
from bot.tables import lobby
from bot.tables.model import Player
from bot.tables.purpose import Puzzle
from bot.ui.screen import Card
from tests.cogs.records.support import (
    answer,
    clicked,
    elsewhere,
    finish,
    given,
    pick,
    played,
    result,
)


@pytest.mark.parametrize("game", ["tanen", "mahjong", "majoris"])
async def test_a_match_is_picked_stepped_through_and_exported(club, game, tmp_path, capsys):
    match = await played(club, [club.fox, club.owl], game)
    replay = await answer(club, club.cat, "replay")
    await pick(club, club.cat, replay, "replays", match.table.id)
    assert replay.ephemeral
    assert "replay 1/" in replay.text
    for button, expected in [("Next", "replay 2/"), ("⏭️", "final standings"), ("⏮️", "replay 1/")]:
        await club.press(club.cat, replay, button)
        assert expected in replay.text
    steps = [option["label"].partition(": ")[2] for option in replay.selects[0]["options"]]
    assert len(set(steps)) > 0.7 * len(steps) and not any("**" in step for step in steps)
    await pick(club, club.cat, replay, "jump", "4")
    await club.press(club.cat, replay, "Back")
    assert "replay 4/" in replay.text

    (file,) = (await (await club.press(club.cat, replay, "Export")).reply()).attachments
    secrets = (club.fox.id, club.guild.id, base64.b64encode(match.table.seed).decode(), "seed")
    assert not [secret for secret in secrets if str(secret) in file.data.decode()]
    assert [seat["score"] for seat in json.loads(file.data)["seats"]] == list(match.outcome.scores)
    (tmp_path / file.filename).write_bytes(file.data)
    assert main(["replay", str(tmp_path / file.filename), "--json"]) == 0
    assert f"/{len(capsys.readouterr().out.splitlines())} ·" in replay.text


async def test_the_button_on_a_final_screen_opens_a_replay_beside_it(club):
    club.owl.locale = "ja"
    table_id = (await played(club, [club.fox, club.owl])).table.id
    dealt = [e.fact for entry in await club.log(table_id) for e in entry.events if e.audience]
    for final in (club.panel(club.owl, club.channel), club.panel(club.owl)):
        shown = final.text
        replay = await (await club.press(club.owl, final, f"replay:{table_id}:0")).reply()
        assert final.text == shown
        assert "のリプレイ 1/" in replay.text
        for fact, field in zip(dealt, replay.embeds[0]["fields"], strict=False):
            assert all(card in field["value"] for card in json.loads(bytes(fact))["cards"])


async def test_only_a_finished_match_of_ones_own_server_can_be_seen(club):
    guild, stranger = elsewhere(club)
    club.elk.locale = "ja"
    assert "No match has finished" in (await answer(club, club.fox, "replay")).text
    table_id = await club.table("tanen", [club.fox], preset="quick")
    post = club.channel.messages[-1]
    controls = (f"replay:{table_id}:0", f"replay-file:{table_id}")
    for control in controls:
        assert "still going" in (await clicked(club, club.fox, post, control)).text
        assert "まだ終わっていません" in (await clicked(club, club.elk, post, control)).text
    await finish(club, table_id)
    for person, channel in ((stranger, guild.channel), (club.owl, club.owl.dm)):
        listing = await answer(club, person, "replay", channel)
        assert not listing.selects
        for control in controls:
            assert "can't find" in (await clicked(club, person, listing, control)).text
    assert (
        "replay 1/" in (await answer(club, club.owl, "replay", match=f" {table_id.upper()}")).text
    )
    for unknown in ("aaaaaaaaaa", "@everyone", "\x00"):
        assert "can't find" in (await answer(club, club.owl, "replay", match=unknown)).text
    assert "standings" in (await clicked(club, club.fox, post, f"replay:{table_id}:9999")).text
    assert "not valid" in (await clicked(club, club.fox, post, f"replay:{table_id}:x")).text

    await club.database.execute("UPDATE log SET entry = '{' WHERE seq = 4")
    assert "cannot be read" in (await clicked(club, club.fox, post, controls[1])).text


async def test_an_abandoned_match_has_a_replay_but_no_export(club):
    table_id = await club.table("tanen", [club.fox])
    await club.confirm(club.fox, "leave")
    replay = await answer(club, club.fox, "replay", match=table_id)
    refused = await club.click(club.fox, replay, f"replay-file:{table_id}")
    assert "not played to its end" in (await refused.reply()).text


async def test_a_puzzle_is_unranked_and_locked_until_its_day_is_over(club):
    model = (await club.match(await club.table("tanen", [club.owl], preset="quick"))).table
    purpose, players = Puzzle(club.clock.now() + 5), (Player(club.fox.id, "fox"),)
    table = replace(model, id="a" * 10, purpose=purpose, seq=0, players=players)
    await club.bot.services.writer.create(table, lambda new: lobby.deal(new.game, new.table))
    await finish(club, table.id)
    assert not await club.database.fetch("SELECT * FROM matches")
    assert "once its day is over" in (await answer(club, club.fox, "replay", match=table.id)).text
    await club.wait(6)
    assert "replay 1/" in (await answer(club, club.fox, "replay", match=table.id)).text
    del club.bot.services.presenters["tanen"]
    assert "has no replay" in (await answer(club, club.fox, "replay", match=table.id)).text


@pytest.mark.parametrize("steps", [1, 2, 26, 124, 125, 126, 999])
@pytest.mark.parametrize("chapter", [1, 7, 41, 5000])
def test_the_jumps_fit_one_menu_and_reach_both_ends(steps, chapter):
    jumps = _jumps([Card(title=str(n // chapter)) for n in range(steps)])
    assert (jumps[0], jumps[-1]) == (0, steps - 1)
    assert len(jumps) <= 25


async def test_only_a_manager_gets_the_results_as_csv(club):
    guild, stranger = elsewhere(club)
    names = {club.fox.id: '=cmd|"a",b', club.owl.id: "ふくろう"}
    await given(club, result(club.fox.id, "hard", club.owl.id), names=names)
    post = await answer(club, club.fox, "leaderboard")
    assert "Manage Server" in (await clicked(club, club.owl, post, "results-csv:")).text
    theirs = await answer(club, stranger, "leaderboard", guild.channel)
    assert not (await clicked(club, stranger, theirs, "results-csv:")).attachments
    reply = await clicked(club, club.fox, post, "results-csv:")
    assert reply.ephemeral
    text = reply.attachments[0].data.decode()
    assert text.startswith("\ufeffmatch,")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [(row["name"], row["user_id"], row["cpu"], row["place"]) for row in rows] == [
        ('\'=cmd|"a",b', f"'{club.fox.id}", "", "1"),
        ("", "", "hard", "2"),
        ("ふくろう", f"'{club.owl.id}", "", "3"),
    ]
    assert rows[0]["finished"] == "2027-01-15 17:00:00"
    club.discord.deny(club.channel, "attach_files")
    assert "Attach Files" in (await clicked(club, club.fox, post, "results-csv:")).text


async def test_the_menu_shows_a_name_without_its_escapes(club):
    club.fox.name = "_fox*"
    await played(club, [club.fox], "mahjong")
    replay = await answer(club, club.fox, "replay")
    options = [option for menu in replay.selects for option in menu["options"]]
    shown = [option["label"] + option.get("description", "") for option in options]
    assert any("_fox*" in line for line in shown) and not any("\\" in line for line in shown)
