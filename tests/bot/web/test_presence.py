"""The page beside the panel: clocks, reminders, outages and changing between the two."""

import random

import pytest

from bot.timing.downtime import REQUESTS
from bot.web.pages import AWAY_SECONDS
from engine.catalog import NAMES
from tests.cogs.mahjong.support import THEMED, Seated, snapshot
from tests.harness.monkey import Monkey
from tests.harness.page_play import answer_prompt, is_asked, play_on


async def timeouts(club, table_id):
    return [
        n.seat for entry in await club.log(table_id) for n in entry.notes if n.kind == "timeout"
    ]


def dm_of(person):
    return [(message.id, message.edited, snapshot(message)) for message in person.dm.messages]


async def at_majoris(club):
    """Both people's tabs, with the first on turn."""
    table_id = await club.table("majoris", club.people[:2])
    tabs = [await club.open(person, table_id) for person in club.people[:2]]
    if not is_asked(tabs[0]):
        await club.do(answer_prompt(tabs[1], random.Random(0)))
    return table_id, *tabs


@pytest.mark.parametrize("game", NAMES)
async def test_the_panel_says_where_its_player_is_and_no_move_redraws_it(club, game):
    table_id = await club.table(game, club.people[:3])
    tabs = [await club.open(person, table_id) for person in club.people[:3]]
    assert "playing on the touch table" in club.panel(club.fox).text
    assert not club.panel(club.fox).attachments
    before, rng = dm_of(club.fox), random.Random(0)
    for _ in range(14):
        await club.wait(26 if tabs[0].view.get("phase") in (None, "speak") else 0)
        await play_on(club, tabs, rng, steps=1)
    assert dm_of(club.fox) == before and not await timeouts(club, table_id)


async def test_the_clock_starts_from_the_page_and_runs_out_when_it_says(club):
    table_id, fox, owl = await at_majoris(club)
    countdown = fox.frame["countdown"]
    assert countdown["isMine"] and countdown["seconds"] == 45
    assert not owl.frame["countdown"]["isMine"]
    await club.wait(countdown["endsAt"] - club.clock.now() - 1)
    assert not await timeouts(club, table_id) and "⏰" not in str(dm_of(club.fox))
    await club.wait(2)
    assert await timeouts(club, table_id) == [0]


async def test_a_page_that_is_put_away_gives_the_turn_back_to_the_panel_and_its_reminders(club):
    _, fox, _ = await at_majoris(club)
    before = dm_of(club.fox)
    await fox.disconnect()
    await club.wait(AWAY_SECONDS - 1)
    await fox.connect()
    await club.wait(AWAY_SECONDS)
    assert dm_of(club.fox) == before

    await fox.look(on=False)
    await club.wait(AWAY_SECONDS + 1)
    assert "Your turn" in club.panel(club.fox).text
    await club.wait(32)
    assert "your time runs out" in club.fox.dm.messages[-1].text


async def test_a_player_changes_between_page_and_panel_in_mid_turn(club):
    table = await Seated.at(club, {0: THEMED})
    tab = await club.open(club.fox, table.id)
    deadline = tab.frame["countdown"]["endsAt"]
    await tab.act({"type": "LayTiles", "rows": ["りんご"]}, prompt=0)
    await club.press(club.fox, table.panel(0), "Play here")
    assert "［りんご］" in table.hand(0)
    await table.type(0, "光")
    assert [word["tiles"] for word in tab.view["hand"]["words"]] == ["りんご", "ひかり"]
    await club.do(tab.act({"type": "LayTiles", "rows": ["ひかり", "たぬき"]}, prompt=0))
    assert await table.words(0) == ["光", "たぬき"]
    assert "touch table" in table.panel(0).text and tab.frame["countdown"]["endsAt"] == deadline


async def test_a_time_out_plays_the_move_that_waited_on_the_page_unless_it_was_given_up(club):
    table_id, fox, owl = await at_majoris(club)
    for tab, gives_up in ((fox, False), (owl, True)):
        tile, option = next(pair for pair in tab.view["options"].items() if pair[0] in "MFCO")
        await tab.ask(
            {"type": "Draft", "tile": tile, "cell": (cell := option["spots"][-1]["cell"])}
        )
        if gives_up:
            await tab.ask(None)
        await club.wait(46)
        placed = (await club.match(table_id)).state.table.recent[-1]
        assert placed.seat == tab.frame["seat"]
        assert ((placed.tile, list(placed.cell)) == (tile, cell)) != gives_up


async def until_down(club):
    club.discord.faults.is_down = True
    club.bot.services.downtime.begin(REQUESTS)
    await club.settle()


async def test_an_outage_of_discord_does_not_stop_people_on_the_page(club):
    table_id, fox, owl = await at_majoris(club)
    await until_down(club)
    await play_on(club, [fox, owl], random.Random(0), steps=3)
    assert is_asked(owl) and owl.frame["countdown"]
    await club.wait(46)
    assert await timeouts(club, table_id) == [1]
    await play_on(club, [fox, owl], random.Random(0))
    await club.do(fox.command("rematch"))
    await club.do(owl.command("rematch"))
    assert fox.frame["table"] == owl.frame["table"] != table_id
    assert club.bot.services.downtime.has(REQUESTS)


async def test_that_outage_still_holds_the_clock_of_someone_on_a_panel(club):
    table_id = await club.table("majoris", club.people[:2])
    await club.open(club.owl, table_id)
    await club.press(club.owl, club.panel(club.owl), "Play here")
    await Monkey(club, table_id, club.people[:2]).until_turn_of(club.fox)
    fox = club.new_tab((await club.links(club.fox, table_id))[0])
    await until_down(club)
    await club.wait(300)
    await fox.sign_in()
    await club.do(fox.connect())
    await club.wait(20)
    assert not await timeouts(club, table_id)
    assert "code" not in await answer_prompt(fox, random.Random(0))


async def test_a_page_wakes_a_table_that_has_left_memory(club):
    table_id = await club.table("majoris", [club.fox], cpus=1)
    tab = await club.open(club.fox, table_id)
    await club.wait(3600)
    assert table_id not in club.bot.sessions.running and tab.frame["countdown"] is None
    moves = (await club.match(table_id)).state.table.moves
    await play_on(club, [tab], random.Random(0), steps=3)
    assert (await club.match(table_id)).state.table.moves == moves + 3


async def test_breaks_stamps_hints_and_leaving_work_as_on_the_panel(club):
    table_id, fox, owl = await at_majoris(club)
    await club.do(owl.send("Stamp", name="wow"))
    assert fox.frame["news"][-1]["stampFrom"] == 1 and "owl: What?!" in club.public_text()
    hint = await club.do(fox.send("Hint", prompt=fox.frame["prompt"]))
    assert hint["answer"][0]["draft"]["tile"] in fox.view["hand"]
    assert "fox used a hint" in club.public_text() and "free_hint" in fox.frame["may"]
    await club.do(fox.command("pause"))
    assert "fox called a break" in owl.frame["halt"] and "wake" in owl.frame["may"]
    await club.do(owl.command("back"))
    assert not fox.frame["halt"]
    await club.do(owl.command("leave"))
    assert fox.frame["players"][1]["isCpu"] and "come_back" in owl.frame["may"]
    await club.do(owl.command("back"))
    assert (await club.match(table_id)).table.players[1].is_present


async def test_a_page_changes_its_language_for_good(club):
    _, fox, _ = await at_majoris(club)
    await fox.send("Speak", language="ja")
    await club.restart()
    await fox.connect()
    assert "あなたの番" in fox.view["question"]


async def test_a_page_that_is_not_in_use_still_counts_down_with_the_panel(club):
    _, fox, owl = await at_majoris(club)
    await club.press(club.owl, club.panel(club.owl), "Play here")
    await club.do(answer_prompt(fox, random.Random(0)))
    assert owl.frame["countdown"]["isMine"]
