"""Each game played to its end by touch, against someone on a panel, and across a restart."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.bot.playground.browser import DESKTOP
from tests.cogs.mahjong.support import LACKING_E, THEMED, Seated
from tests.cogs.majoris.support import Seat
from tests.cogs.tanen.support import a_word, keep_cards
from tests.engine.majoris.support import position
from tests.harness.monkey import Monkey
from tests.harness.touch_phone import PHONE, phones


@pytest.fixture
async def open_phone(club):
    async with phones() as open_link:

        async def open_for(person, table_id, *size, **options):
            return await open_link((await club.links(person, table_id))[0], *size, **options)

        yield open_for


async def stored(club, table_id, holds):
    """The match, once a page has made this true of it."""
    async with asyncio.timeout(30):
        while not holds(match := await club.match(table_id)):
            await asyncio.sleep(0.01)
    await club.settle()
    return match


async def answered(club, table_id, gesture):
    asked = (await club.match(table_id)).prompts[0]
    await gesture
    return await stored(club, table_id, lambda match: match.prompts.get(0) != asked)


async def across_a_restart(club, phone, gesture):
    """It is made while the bot is down, and must arrive by itself."""
    await club.stop()
    await expect(phone("#offline")).to_contain_text("Reconnecting")
    await gesture
    await club.start()
    await expect(phone("#offline")).to_be_empty()


async def test_mad_tanen(club, open_phone):
    club.owl.name = "<img src=x>**"
    table_id = await club.table("tanen", club.people[:2], preset="quick")
    fox, owl = (
        await open_phone(club.fox, table_id, PHONE, is_new=True),
        Monkey(club, table_id, [club.owl]),
    )
    await expect(fox("dialog")).to_contain_text("tap the cards to keep")
    await fox.press("Got it")
    await expect(fox(".seats .name").first).to_have_text(club.owl.name)
    for place in range((await club.match(table_id)).view(0).keep_count):
        await fox.tap(fox("button.card").nth(place))
    await answered(club, table_id, across_a_restart(club, fox, fox.press("Keep these")))
    await keep_cards(club, [club.owl])

    turns = 0
    while (match := await owl.play(until=lambda match: 0 in match.prompts)).table.is_open:
        if match.prompts[0].kind != "speak":
            await answered(club, table_id, fox.tap(".actions .action:last-child"))
            continue
        await expect(fox(".send")).to_be_enabled()
        await fox.tap(".own input")
        await fox.page.set_viewport_size(PHONE | {"height": 332})
        await fox.page.keyboard.insert_text(word := a_word(match, 0))
        await expect(fox(".chart .lit").first).to_be_visible()
        await expect(fox(".card").last).to_be_in_viewport(ratio=1)
        assert await fox.overflows() == []
        after = await answered(club, table_id, fox.tap(".send"))
        assert word in str(after.state.history) + str(after.state.doubt)
        await fox.page.set_viewport_size(PHONE)
        turns += 1
    assert turns
    await expect(fox(".results")).to_contain_text(f"fox · {match.outcome.scores[0]}")
    await fox.page.reload()
    await expect(fox(".headline")).to_be_visible()
    assert not await fox("dialog[open]").count()


def loose(phone, kana):
    return phone(".tray .tile", kana)


def laid(phone, kana):
    return phone(".shelf .tile", kana).last


async def lay(phone, words):
    for word in words.split():
        await phone.tap(".spot")
        for kana in word:
            await phone.tap(loose(phone, kana))


async def test_mahjong(club, open_phone):
    hands = {0: "しじみ ひかり たぬき りん い ぽぺ", 1: "ごえあおけこさすせそはへほ"}
    table = await Seated.at(club, hands, "まむむめめももろろ", humans=2)
    fox = await open_phone(club.fox, table.id)
    await fox.drag(loose(fox, "り"), ".spot")
    await fox.drag(loose(fox, "ん"), laid(fox, "り"), by=(30, 0))
    await fox.tap(fox(".tools button", "Wanted"))
    await fox.tap(fox(".kinds .tile", "ご"))
    await lay(fox, "しじみ ひかり たぬき")
    await expect(fox(".word.theme")).to_contain_text("ひかり")
    await fox.drag(loose(fox, "い"), fox(".slot").first)
    rack = await fox(".own .slot, .own .word .tiles").all_text_contents()
    await fox.page.reload()
    await expect(fox(".own .slot, .own .word .tiles")).to_have_text(rack)

    # Carried past the shelf and onto the player's own discards, a tile is not yet discarded.
    await fox.drag(loose(fox, "ぽ"), fox(".seat").last)
    await answered(
        club,
        table.id,
        across_a_restart(club, fox, fox.drag(loose(fox, "ぺ"), ".heading", by=(0, 20))),
    )
    assert (await table.state()).seats[0].discards == "ぺ"

    async def owl_discards(kana):
        await Monkey(club, table.id, []).play(until=lambda match: match.view(1).asked == "turn")
        await table.tap(1, "discard", kana)

    await owl_discards("ご")
    await answered(club, table.id, fox.press("Call for りんご"))
    await club.wait(6)
    await expect(fox(".seat .open").last).to_have_text("りんご")
    await fox.tap(loose(fox, "ぽ"))
    await answered(club, table.id, fox.press("Discard ぽ"))
    await owl_discards("え")
    await fox.press("Ron")
    await expect(fox(".check")).to_contain_text("Spare tiles")
    await lay(fox, "いえ")
    await expect(fox(".check")).to_contain_text("You would gain")
    assert await fox.overflows() == []
    await answered(club, table.id, fox.press("Declare ron"))
    await club.wait(1)
    await table.tap(1, "accept")
    await expect(fox(".headline")).to_contain_text("You win")
    assert (await table.state()).result.winner == 0


async def test_mahjong_by_keyboard_with_an_onlooker_who_votes(club, open_phone):
    table = await Seated.at(club, {0: LACKING_E + "ぽ", 1: "えあおけこさすせそはへほま"}, humans=2)
    await table.type(0, THEMED.replace("たぬき", ""))
    fox = await open_phone(club.fox, table.id, DESKTOP, has_touch=False, is_new=True)
    keys = fox.page.keyboard
    await keys.press("Escape")
    await fox.page.get_by_role("button", name="Start a new word").press("Enter")
    for kana in "たきぬ":
        await (
            fox.page.get_by_role("group", name="Loose tiles")
            .get_by_role("button", name=kana)
            .press("Enter")
        )
    await keys.press("Shift+ArrowLeft")
    await expect(fox.page.get_by_role("group", name="たぬき ✓")).to_be_visible()
    await keys.press("ArrowLeft")
    await expect(laid(fox, "た")).to_be_focused()
    await fox(".action", "Riichi").press("Enter")
    await answered(club, table.id, fox(".action:enabled", "Declare riichi").press("Enter"))
    await expect(fox("#spoken")).to_contain_text("Riichi!")

    await Monkey(club, table.id, []).play(until=lambda match: match.view(1).asked == "turn")
    await table.tap(1, "discard", "え")
    await fox(".action.go", "Ron").press("Enter")
    await answered(club, table.id, fox(".action:enabled", "Declare ron").press("Enter"))
    await club.wait(1)
    cat = await open_phone(club.cat, table.id, DESKTOP)
    await cat.press("Accept")
    await stored(
        club, table.id, lambda match: not match.state.ballot or match.state.ballot.onlookers
    )
    await table.all_tap("accept")
    await expect(cat(".headline")).to_contain_text("fox")
    assert await cat.overflows() == await fox.overflows() == []


async def test_majoris(club, open_phone):
    table_id = await club.table("majoris", club.people[:2], preset="quick")
    owl = Seat(club, club.owl, table_id)
    await owl.face(position("MMM./SCFF", "KOM", "MFF", deck="MFMFF", preset="quick"))
    fox = await open_phone(club.fox, table_id)
    ground = await fox(".ground").evaluate("ground => getComputedStyle(ground).transform")
    await fox.tap(fox.page.get_by_role("button", name="skull"))
    await fox.tap(".spot[aria-label*=moth]")
    await fox.tap(".spot[data-cell='4,1']")
    await expect(fox(".question")).to_contain_text("Breaks up")
    assert await fox(".ground").evaluate("ground => getComputedStyle(ground).transform") == ground

    x, y = await fox.middle(".window")
    await fox.fingers("touchStart", (x - 20, y), (x + 20, y))
    await fox.fingers("touchMove", (x - 60, y), (x + 60, y))
    await fox.fingers("touchEnd")
    await fox.tap(fox.page.get_by_role("button", name="Whole board"))
    await answered(club, table_id, across_a_restart(club, fox, fox.press("Confirm")))
    assert await owl.board() == "KMM../SCFFM"

    while (match := await club.match(table_id)).table.is_open:
        if 1 in match.prompts:
            await owl.play_a_turn()
            continue
        await expect(fox(".prompt.asked")).to_contain_text("Pick a tile")
        cell = match.prompts[0].default.cell
        tile = fox(".hand .piece").nth(match.view(0).hand.index(match.prompts[0].default.tile))
        await fox.drag(tile, ".spot[data-cell='{},{}']".format(*cell))
        after = await answered(club, table_id, fox.tap(".actions .action:last-child:enabled"))
        assert after.state.table.board.at(cell) != "."
        assert await fox.overflows() == []
    await expect(fox(".results")).to_contain_text(f"fox · {match.outcome.scores[0]}")


async def test_a_spent_link_says_how_to_get_another(club):
    link = (await club.links(club.fox, await club.table("majoris", [club.fox])))[0]
    async with phones() as open_link:
        first = await open_link(link)
        assert link.rpartition(".")[2] not in first.page.url
        await first.page.goto("about:blank")
        await first.page.goto(link)
        await expect(first(".hand")).to_be_visible()
        second = await first.page.context.browser.new_page()
        await second.goto(link)
        await expect(second.locator("#door")).to_contain_text("tap 👆 Touch in Discord")
