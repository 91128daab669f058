"""Seeing, arranging and discarding."""

import asyncio
import re

import pytest

from engine.mahjong.facts import Discarded
from tests.cogs.mahjong.support import LACKING_E, THEMED, Seated, prefilled, snapshot
from tests.harness.club import Club


async def test_each_hand_comes_as_a_picture_that_only_its_player_sees(club):
    table = await Seated.at(club, {0: THEMED}, humans=2)
    panel = table.panel(0)
    assert all(shown in panel.text for shown in ("速い", "賢い", "83 in the wall", "owl: 50"))

    await table.discard_drawn(0)
    (hand_picture,) = table.panel(0).attachments
    assert sorted(hand_picture.description.split()) == sorted(LACKING_E.replace(" ", ""))
    assert not club.channel.messages[-1].attachments
    assert hand_picture.data not in [file.data for file in table.panel(1).attachments]


@pytest.mark.parametrize(
    "tiles", ["あいうえおかきくけこさしすせ", "いいいいううううかかかばぱん"], ids=["all", "twins"]
)
async def test_every_kind_of_tile_is_one_tap_away_and_the_drawn_one_is_marked(club, tiles):
    table = await Seated.at(club, {0: tiles}, humans=2)
    assert set(table.offers(0, "discard")) == set(tiles)
    marked = [b["label"] for b in table.panel(0).buttons if b.get("emoji", {}).get("name") == "✨"]
    assert marked == [tiles[-1]]
    assert table.offers(0, "leaving")
    labels = {button["label"] for button in table.panel(0).buttons}
    assert ({"ば ba", "ぱ pa"} <= labels) == ("ぱ" in tiles)

    await table.tap(0, "discard", "い")
    assert (await table.state()).hands[0].tiles.count("い") == tiles.count("い") - 1
    assert "fox ▸［い］" in club.public_text()


async def test_the_same_discard_twice_takes_one_tile(club):
    table = await Seated.at(club, {0: "いいいい"}, humans=2)
    panel, custom_id = table.panel(0), table.control(0, "discard", "い")
    await asyncio.gather(*(club.fox.click(panel, custom_id) for _ in range(2)))
    await club.settle()
    assert (await table.state()).hands[0].tiles.count("い") == 3
    assert len(await table.facts(Discarded)) == 1
    assert not table.offers(0, "discard")
    assert table.offers(0, "arrange")


async def test_words_in_any_script_are_arranged_out_of_turn_and_tell_nobody(club):
    table = await Seated.at(club, {1: LACKING_E}, humans=2)
    others = [snapshot(table.panel(0)), snapshot(club.channel.messages[-1])]
    await table.type(1, "林檎　シジミ 光、ぱんだ")
    assert table.hand(1) == ("［りんご］ ［しじみ］ ［ひかり］ ［（ぱ）（ん）（だ）］ い き た ぬ")
    assert prefilled(await table.tap(1, "arrange")) == "林檎 シジミ 光 ぱんだ"
    assert [snapshot(table.panel(0)), snapshot(club.channel.messages[-1])] == others


async def test_kanji_take_the_reading_that_the_tiles_fit(club):
    table = await Seated.at(club, {0: "いちば", 1: "しじよう"}, humans=2)
    for seat, reading in enumerate(["いちば", "しじょう"]):
        await table.fill(seat, "arrange", "市場")
        assert (await table.state()).hands[seat].layout[0].reading == reading


async def test_a_form_opened_before_other_moves_still_arranges(club):
    table = await Seated.at(club, {1: LACKING_E}, humans=2)
    opened = await table.tap(1, "arrange")
    await table.discard_drawn(0)
    await club.wait(6)
    await club.submit(club.owl, opened, "たぬき")
    assert "［たぬき］" in table.hand(1)


async def test_what_cannot_be_laid_out_is_named_and_kept(club):
    table = await Seated.at(club, {0: THEMED}, humans=1)
    for extra in ("ーあ", "あ" * 15, " ".join(kana * 7 for kana in "あいうえおかきくけこ")):
        await table.fill(0, "arrange", f"りんご {extra}")
        assert extra[-2:] in table.panel(0).text.partition("Not laid out")[2]
        assert table.hand(0).startswith("［りんご］")
        assert prefilled(await table.tap(0, "arrange")) == f"りんご {extra}"


async def test_a_complete_hand_is_not_announced(club):
    def panel_but_for_marks():
        lines = [
            line for line in table.panel(0).text.splitlines() if not re.match("-# [⭐📖🗳]", line)
        ]
        return lines, [(b["label"], b["style"]) for b in table.panel(0).buttons][-7:]

    table = await Seated.at(club, {0: THEMED}, humans=2)
    await table.type(0, THEMED)
    winning = panel_but_for_marks()
    await table.type(0, "ごんり みじし りかひ きぬた えい")
    assert panel_but_for_marks() == winning


async def test_a_time_out_discards_the_drawn_tile(club):
    table = await Seated.at(club, {0: THEMED}, humans=2)
    await club.wait(46)
    assert (await table.state()).seats[0].discards == "え"
    assert "fox ran out of time" in club.public_text()


async def test_text_stands_in_where_files_are_denied(tmp_path):
    async with Club(tmp_path, locale="ja") as club:
        club.discord.deny(club.channel, "attach_files")
        table = await Seated.at(club, {0: THEMED}, humans=2)
        await table.type(0, "りんご ねこ")
        await table.tap(0, "discard", "え")
        post = club.channel.messages[-1]
        hand = (await club.slash(club.fox, "hand")).message
        assert "親 ▸ ［**え**］" in post.text
        assert "［りんご］ ［（ね）（こ）］ い か き し じ た ぬ ひ み り" in hand.text
        assert "ほしい牌：**こ ね**" in hand.text
        assert not post.attachments + hand.attachments


async def test_an_altered_control_is_refused_and_changes_nothing(club):
    table = await Seated.at(club, {0: THEMED}, humans=1)
    before = await table.match()
    for forged in (
        "discard:ぽぽ",
        "reject:x",
        "declare:ron",
        "arrange:x",
        "call:ねこ",
        "spell:x",
        "x:",
    ):
        await club.force(club.fox, table.panel(0), f"g:{table.id}:0:{forged}")
        assert "⚠️" in table.panel(0).text
        await club.force(club.fox, table.panel(0), f"g:{table.id}:0:back:")
        assert "⚠️" not in table.panel(0).text
    assert (await table.match()).table == before.table
