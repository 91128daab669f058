"""A fourth game needs its rules, a cog and its text, and no change to `bot`."""

from tests.harness.club import controls


async def test_a_new_game_gets_a_lobby_cpus_rules_records_and_replays(club):
    await club.bot.load_extension("tests.model_game.cog")
    await club.bot.tree.sync()
    assert "Add one or two" in (await club.slash(club.fox, "rules", game="race")).message.text

    table_id = await club.table("race", [club.fox], rules=["goal=10"])
    panel = club.panel(club.fox)
    await club.force(club.fox, panel, f"g:{table_id}:1:add:9")
    assert "no more" in panel.text
    while (match := await club.match(table_id)).table.is_open:
        await club.press(club.fox, panel, controls(panel, "add")[1])
        await club.wait(3)

    assert match.state.goal == 10
    assert match.state.total >= 10 or match.state.total in match.state.traps
    assert "sets a trap" not in club.public_text()
    assert "fox counts to 2." in club.public_text()
    assert "Kyusu🤖 counts to" in club.public_text()
    assert "Race: final standings" in panel.text
    assert "fox" in (await club.slash(club.fox, "leaderboard", game="race")).message.text
    await club.press(club.fox, panel, "Replay")
    replay = club.fox.find(club.fox.dm, "Kyusu🤖 sets a trap")
    await club.press(club.fox, replay, "Next")
    assert "fox counts to 2." in replay.text
