"""A page follows its player to the rematch, and to a night's next round."""

from tests.cogs.night.support import started
from tests.cogs.records.support import ends, finish
from tests.harness.club import control


async def finished(club):
    table_id = await club.table("tanen", club.people[:2], preset="quick")
    tabs = [await club.open(person, table_id) for person in club.people[:3]]
    await finish(club, table_id)
    return table_id, *tabs


async def test_a_rematch_begun_on_the_page_asks_the_panel_and_takes_every_page_along(club):
    table_id, fox, owl, onlooker = await finished(club)
    assert "final standings" in club.panel(club.fox).text
    await owl.disconnect()
    await club.do(fox.command("rematch"))
    await club.do(fox.command("rematch"))
    assert (fox.frame["ending"]["hasAsked"], fox.frame["ending"]["awaited"]) == (True, ["owl"])
    assert onlooker.frame["ending"]["ready"] == ["fox"]
    (offer,) = (message for message in club.owl.dm.messages if "wants a rematch" in message.text)
    await club.press(club.owl, offer, control(offer, "rematch"))
    assert fox.frame["table"] == onlooker.frame["table"] != table_id
    assert (fox.frame["seat"], onlooker.frame["seat"]) == (0, None)
    assert "touch table" in club.panel(club.fox).text

    await club.restart()
    for seat, tab in enumerate((fox, owl)):
        await tab.connect()
        assert (tab.frame["table"], tab.frame["seat"]) == (onlooker.frame["table"], seat)


async def test_a_player_who_is_left_behind_is_not_seated_unasked(club):
    table_id, fox, owl, _ = await finished(club)
    await club.do(owl.command("rematch"))
    await club.do(owl.command("no_rematch"))
    assert not fox.frame["ending"]["ready"]
    await club.do(fox.command("rematch"))
    assert (await owl.command("start"))["code"] == "join_first"
    await club.do(fox.command("start"))
    assert owl.frame["table"] == table_id != fox.frame["table"]
    await club.do(owl.command("rematch"))
    assert (owl.frame["table"], owl.frame["seat"]) == (fox.frame["table"], None)
    assert "owl" in owl.frame["halt"]


async def test_a_page_follows_a_night_to_its_next_round(club):
    evening = await started(club, club.people[:3], rounds=2)
    (first,) = await evening.tables()
    tab = await club.open(club.fox, first.id)
    await evening.play_round()
    assert tab.frame["ending"]["isInANight"] and not tab.frame["ending"]["mayRematch"]
    await evening.rest()
    await evening.look()
    (second,) = await evening.tables()
    assert (tab.frame["table"], tab.frame["seat"]) == (second.id, second.seat_of(club.fox.id))


async def test_the_page_has_the_winners_picture_and_the_next_regular(club):
    table_id = await club.table("tanen", [club.fox], preset="quick")
    fox = await club.open(club.fox, table_id)
    assert [player["regular"] for player in fox.frame["players"]] == ["", "kyusu", "chochin"]
    assert (await fox.get("picture"))[0] == 404
    assert (await fox.command("challenge"))["code"] == "stale"
    await ends(club, table_id, (9, 1, 5))
    ending = fox.frame["ending"]
    assert "Won by fox" in ending["picture"] and "first win" in ending["standings"]["text"]
    status, picture = await fox.get("picture")
    assert (status, picture[1:4]) == (200, b"PNG")
    assert ending["challenge"] == "Take on Kokeshi"
    await club.do(fox.command("challenge"))
    assert [player["regular"] for player in fox.frame["players"]] == ["", "kyusu", "kokeshi"]
