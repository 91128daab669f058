import json
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from engine.catalog import NAMES, load_game
from engine.game import RefusedError
from engine.tanen.actions import Say
from engine.tanen.requests import SayWord
from engine.words.verdict import Verdict
from tests.harness.club import controls
from tests.harness.monkey import Monkey


@pytest.mark.parametrize("game", NAMES)
def test_a_whole_match_needs_no_discord(game, tmp_path):
    command = [sys.executable, "-m", "tests.bot.session.alone", game, tmp_path]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True)
    assert done.stderr == ""
    told = json.loads(done.stdout)
    assert told.pop("causes").keys() == {"table", "player", "cpu", "timeout"}
    assert told == {
        "status": "finished",
        "missed": 1,
        "has_kept_its_turn": True,
        "still_running": [],
        "discord": [],
    }


@pytest.mark.parametrize("game", NAMES)
def test_no_request_has_room_for_a_verdict(game):
    rules = load_game(game)
    assert "Verdict" not in msgspec.json.schema(rules.request_type)["$defs"]
    assert ("Verdict" in msgspec.json.schema(rules.action_type)["$defs"]) == rules.uses_words


async def test_a_session_takes_no_action_and_asks_the_referee_itself(club):
    people = club.people[:3]
    table = Monkey(club, await club.table("tanen", people), people)
    await table.play(3)
    await table.until_turn_of(club.fox)
    match = await table.match()
    session, nonsense = club.bot.sessions.of(match), match.state.kana + "ぬへもら"
    forged = Say(Verdict("accept", spelling=nonsense, reading=nonsense, familiar=True))
    for user in (club.fox, club.elk):
        with pytest.raises(RefusedError, match="unknown_control"):
            await session.act(user.id, match.prompt_id(0), forged)
    with pytest.raises(RefusedError, match="not_seated"):
        await session.act(club.elk.id, match.prompt_id(0), SayWord(nonsense))
    assert (await table.match()).table == match.table
    asked = await session.act(club.fox.id, match.prompt_id(0), SayWord(nonsense))
    assert asked.state.phase == "vote"


async def test_a_control_that_no_longer_exists_gets_the_panel(club):
    table_id = await club.table("majoris", [club.fox])
    panel = club.panel(club.fox)
    for prefix in "tg":
        pressed = await club.force(club.fox, panel, f"{prefix}:{table_id}:0:retired:")
        assert pressed.message is panel and "not valid" in panel.text and controls(panel, "pick")
