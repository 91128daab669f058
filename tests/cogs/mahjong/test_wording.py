"""A screen says only what applies to its table, and says it truly."""

import pytest

from bot.screens.table import public_scene
from cogs.mahjong import PRESENTER
from cogs.mahjong.coaching import hint_card
from engine.mahjong.hints import Hint
from engine.mahjong.model import Word
from tests.cogs.mahjong.support import LACKING_E, THEMED, Seated


@pytest.mark.parametrize(("preset", "is_numbered"), [("quick", False), ("full", True)])
async def test_only_a_full_match_numbers_its_hands(club, preset, is_numbered):
    table = await Seated.at(club, {0: THEMED}, humans=1, preset=preset)
    await table.type(0, f"ツモ {THEMED}")
    await table.tap(0, "declare")
    cards = PRESENTER.narrator.replay(
        await table.facts(), public_scene(PRESENTER, (await table.match()).table)
    )
    for shown in (club.public_text(), table.dm_text(0), cards[0].title):
        assert ("Round 1, hand 1" in shown) == is_numbered


@pytest.mark.parametrize(("humans", "mark"), [(1, "❓ Too rare"), (2, "📖 Dictionary")])
@pytest.mark.parametrize("is_tapped", [False, True])
async def test_a_rare_pair_is_marked_where_it_would_not_pass(club, humans, mark, is_tapped):
    table = await Seated.at(club, {0: "ほた"}, humans=humans)
    if is_tapped:
        await table.tap(0, "spell")
        await table.spell(0, "ほた")
    else:
        await table.type(0, "ほた")
    assert mark in table.panel(0).text


async def test_a_lone_player_is_not_told_of_a_rating(club):
    table = await Seated.at(club, {0: THEMED}, humans=1, themes=("学校にあるもの", "楽器"))
    await table.type(0, f"ツモ {THEMED}")
    await table.pick(0, "themed", 1)
    assert table.offers(0, "count")
    assert "unrated" not in table.panel(0).text + str(table.panel(0).components)


async def test_each_clock_says_what_then_happens(club):
    table = await Seated.at(club, {0: LACKING_E + "ぽ"})
    assert "→ ぽ goes" in table.panel(0).text
    await club.wait(45)
    assert (await table.state()).seats[0].discards == "ぽ"
    assert "→ you pass" in table.panel(1).text
    await table.tap(1, "call")
    assert "→ you back out" in table.panel(1).text


async def test_with_no_clock_nothing_is_said_to_happen_by_itself(club):
    table = await Seated.at(club, {0: THEMED}, humans=1)
    assert "You drew［え］" in table.panel(0).text
    assert "→" not in table.panel(0).text


async def test_a_panel_in_the_dm_does_not_send_its_reader_there(club):
    table = await Seated.at(club, {0: THEMED})
    assert "just send them" in table.panel(0).text
    in_channel = await (await club.slash(club.fox, "hand")).reply()
    assert "tap ✏️." in in_channel.text


async def test_a_hint_offers_the_waits_as_alternatives(club):
    table = await Seated.at(club, {0: THEMED})
    scene = public_scene(PRESENTER, (await table.match()).table)
    hint = Hint("one_away", (Word("ぼうし", "ぼうし"),), wanted="うー", aim="theme")
    assert "［う］or［ー］" in hint_card(hint, scene).text


@pytest.mark.parametrize("pictures", [True, False])
async def test_a_replay_tells_discards_from_the_hand(club, pictures):
    table = Seated(club, await club.table("mahjong", club.people[:4]), club.people[:4])
    state = await table.state()
    await table.discard_drawn(state.turn)
    scene = public_scene(PRESENTER, (await table.match()).table, pictures=pictures)
    card = PRESENTER.narrator.replay(await table.facts(), scene)[1]
    shown = card.picture.alt if pictures else card.text
    assert f"\nDiscards: {state.hands[state.turn].drawn}" in shown
    assert shown.count("Hand: ") == 4
