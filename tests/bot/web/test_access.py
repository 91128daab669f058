"""Who gets a link, what it opens, and for how long."""

import re
import socket
from pathlib import Path

import aiohttp
import pytest

from bot.web import passes
from bot.web.pages import MOST_FOR_A_USER
from tests.cogs.records.support import finish
from tests.harness.club import Club
from tests.harness.pair import Pair
from tests.harness.tabs import Tab, TouchClub, free_port, links_in, web_settings


@pytest.fixture
async def table_id(club):
    return await club.table("tanen", club.people[:3])


async def opened_again(club, link):
    tab = club.new_tab(link)
    return (await tab.sign_in()).status, await tab.connect()


async def test_with_no_address_there_is_no_button_and_no_listener(tmp_path):
    async with Club(tmp_path, web={"listen": f"127.0.0.1:{(port := free_port())}"}) as club:
        table_id = await club.table("tanen", club.people[:3])
        assert "touch" not in str(
            [m.components for m in club.fox.dm.messages + club.channel.messages]
        )
        pressed = await club.force(club.fox, club.panel(club.fox), f"touch:{table_id}")
        assert "no touch table" in (await pressed.reply()).text
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", port))


async def test_a_tap_is_answered_privately_with_a_secret_that_is_not_stored(club, table_id):
    for message in (club.panel(club.fox), club.channel.messages[-1]):
        reply = await (await club.click(club.fox, message, f"touch:{table_id}")).reply()
        assert reply.ephemeral and reply.only_for is club.fox
        site, fragment = links_in(reply)[0].split("#")
        assert site == f"{club.config.web.public_url}/"
        assert re.fullmatch(r"[0-9a-f]{16}\.[\w-]{32}", fragment)
    tab = await club.open(club.fox, table_id)
    stored = b"".join(
        file.read_bytes() for file in Path(club.config.storage.url).parent.glob("*.db*")
    )
    assert tab.pass_id.encode() in stored
    assert tab.secret.encode() not in stored and tab.cookie.encode() not in stored


async def test_a_link_works_once_and_then_says_how_to_get_another(club, table_id):
    link = (await club.links(club.fox, table_id))[0]
    async with aiohttp.ClientSession() as preview, preview.get(link) as page:
        assert page.status == 200
    status, first = await opened_again(club, link)
    assert (status, first.frame["seat"]) == (204, 0)
    status, second = await opened_again(club, link)
    assert (status, second.frame) == (410, None)
    assert (
        "tap 👆 Touch in Discord" in second.goodbye["why"] and "タッチ卓" in second.goodbye["why"]
    )


async def test_a_link_is_no_cookie_and_a_wrong_secret_does_not_spend_it(club, table_id):
    link = (await club.links(club.fox, table_id))[0]
    tab = club.new_tab(link)
    tab.cookie = tab.secret
    assert (await tab.connect()).goodbye["code"] == "signed_out"
    assert (await opened_again(club, f"{link}x"))[0] == 410
    assert (await opened_again(club, link))[0] == 204


@pytest.mark.parametrize(("seconds", "status"), [(595, 204), (601, 410)])
async def test_a_link_lasts_ten_minutes(club, table_id, seconds, status):
    link = (await club.links(club.fox, table_id))[0]
    await club.wait(seconds)
    assert (await opened_again(club, link))[0] == status


async def test_the_cookie_is_guarded_and_is_for_one_pass(tmp_path):
    async with TouchClub(tmp_path, web={"public_url": "https://games.example/club"}) as club:
        link = (await club.links(club.fox, await club.table("majoris", [club.fox])))[0]
        tab = Tab(link, through=f"http://{club.config.web.listen}")
        cookie = (await tab.sign_in()).cookies["chabudai"]
        await tab.close()
    assert link.startswith("https://games.example/club/#")
    assert cookie["secure"] and cookie["httponly"] and cookie["samesite"] == "Strict"
    assert (cookie["path"], cookie["max-age"]) == (f"/club/pass/{tab.pass_id}/", str(30 * 86_400))


async def test_another_site_can_neither_sign_in_nor_use_the_cookie(club, table_id):
    tab = club.new_tab((await club.links(club.fox, table_id))[0])
    ours, tab.origin = tab.origin, "http://127.0.0.1:1"
    assert (await tab.sign_in()).status == 403
    tab.origin = ours
    assert (await tab.sign_in()).status == 204
    tab.origin = "null"
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await tab.connect()


async def test_a_browser_stays_signed_in_through_a_restart_until_its_pass_expires(club):
    table_id = await club.table("majoris", [club.fox])
    seat, shared = (
        await club.open(club.fox, table_id),
        await club.open(club.fox, table_id, shared=True),
    )
    await club.restart()
    assert not seat.is_open
    assert (await seat.connect()).is_open and (await shared.connect()).is_open
    await club.wait(passes.WATCHING_SECONDS)
    assert shared.goodbye["code"] == "signed_out" and seat.is_open
    await club.wait(passes.SEAT_SECONDS - passes.WATCHING_SECONDS)
    assert seat.goodbye["code"] == "signed_out"
    assert (await seat.connect()).goodbye["code"] == "signed_out"
    await club.wait(3600)
    assert not await club.database.fetch("SELECT 1 FROM passes")


@pytest.mark.parametrize("has_ended", [False, True])
async def test_forget_me_ends_access_and_takes_the_name_off_other_pages(club, table_id, has_ended):
    fox, owl, elk = [await club.open(each, table_id) for each in (club.fox, club.owl, club.elk)]
    if has_ended:
        await finish(club, table_id)
    for person, tab in ((club.fox, fox), (club.elk, elk)):
        await club.confirm(person, "forget-me")
        assert tab.goodbye["code"] == "signed_out" and not tab.is_open
        assert (await tab.connect()).goodbye["code"] == "signed_out"
    assert owl.is_open and "fox" not in str(owl.frame)


async def test_a_shared_screen_shows_no_hand_and_cannot_act_for_its_owner(club, table_id):
    shared = await club.open(club.fox, table_id, shared=True)
    onlooker = await club.open(club.elk, table_id)
    assert shared.frame["seat"] is None and shared.view == onlooker.view and not shared.view["hand"]
    before = await club.match(table_id)
    keep = {"type": "Keep", "cards": before.view(0).hand[: before.view(0).keep_count]}
    for tab in (shared, onlooker):
        answers = [await tab.act(keep), await tab.command("leave"), await tab.ask(keep)]
        answers += [await tab.command("pause"), await tab.send("Hint", prompt=0)]
        assert {done["code"] for done in answers} == {"not_seated"}
    assert await club.match(table_id) == before
    assert "touch table" not in club.panel(club.fox).text


async def test_nobody_gets_a_link_to_a_table_that_they_cannot_see(club):
    other = club.discord.add_guild("other")
    stranger = club.discord.add_person("stranger", other)
    public = await club.table("majoris", [club.fox])
    await club.slash(club.owl, "majoris", club.owl.dm)
    private = club.panel(club.owl).buttons[0]["custom_id"].split(":")[1]
    await club.force(club.owl, club.panel(club.owl), f"t:{private}:0:start:")
    for person, place, table_id in (
        (stranger, other.channel, public),
        (stranger, stranger.dm, public),
        (club.fox, club.channel, private),
        (club.fox, club.fox.dm, private),
    ):
        page = await (await club.slash(person, "help", place)).reply()
        assert "⚠️" in (await (await club.force(person, page, f"touch:{table_id}")).reply()).text
    assert not await club.database.fetch("SELECT 1 FROM passes")
    assert len(await club.links(club.owl, private)) == 1


async def test_one_person_has_only_so_many_pages_and_links(club, table_id):
    tabs = [await club.open(club.fox, table_id) for _ in range(MOST_FOR_A_USER + 1)]
    assert tabs[-1].goodbye["code"] == "too_many_pages" and tabs[0].is_open
    await tabs[0].disconnect()
    assert (await tabs[-1].connect()).is_open
    for _ in range(30):
        await club.links(club.fox, table_id)
    assert len(await club.database.fetch("SELECT 1 FROM passes WHERE is_link = 1")) == 50


async def test_with_several_processes_each_serves_its_own_tables(tmp_path, postgres):
    sites = [web_settings(), web_settings()]
    async with Pair(tmp_path, postgres.new_database(), sites=sites) as pair:
        table_id = await pair.table("tanen", pair.people[:3])
        pressed = await pair.click(pair.fox, pair.panel(pair.fox), f"touch:{table_id}")
        link = links_in(await pressed.reply())[0]
        assert link.startswith(sites[1]["public_url"])
        tab, astray = Tab(link), Tab(link.replace(sites[1]["listen"], sites[0]["listen"]))
        await tab.sign_in()
        astray.cookie = tab.cookie
        await pair.do(tab.connect())
        assert (await astray.connect()).goodbye["code"] == "signed_out"
        assert "touch table" in pair.panel(pair.fox).text

        await pair.press(pair.fox, pair.panel(pair.fox), "Play here")
        await pair.press(pair.fox, pair.panel(pair.fox), "High")
        await tab.catch_up()
        assert len(tab.view["hand"]) == tab.view["keep"]
        assert "touch table" not in pair.panel(pair.fox).text
        await tab.close()
        await astray.close()
