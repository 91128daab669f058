"""Making words by tapping tiles, and by typing in the DM."""

import asyncio

import pytest

from engine.mahjong.facts import Discarded
from tests.cogs.mahjong.support import LACKING_E, THEMED, Seated


async def test_a_hand_is_won_with_taps_alone(club):
    table = await Seated.at(club, {0: THEMED}, humans=1)
    await table.tap(0, "spell")
    await table.spell(0, *THEMED.split())
    await table.tap(0, "done")
    await table.tap(0, "tsumo")
    await table.tap(0, "declare")
    assert "Theme 2 + Tsumo 1 = **3**" in club.public_text()


async def test_a_second_two_tile_word_is_warned_of_as_it_is_laid(club):
    table = await Seated.at(club, {0: "いえおけりんごしじみひかりぽ"}, one_short_word=True)
    await table.type(0, "いえ りんご")
    assert "two-tile" not in table.panel(0).text
    await table.type(0, "いえ おけ りんご")
    assert "⚠️ One two-tile word at most" in table.panel(0).text


async def test_a_ron_with_no_words_yet_is_spelt_with_the_discard(club):
    table = await Seated.at(club, {0: "え", 1: LACKING_E}, humans=2)
    await table.tap(0, "discard", "え")
    await table.tap(1, "ron")
    await table.spell(1, *THEMED.split())
    await table.tap(1, "done")
    await table.tap(1, "declare")
    await club.wait(1)
    await table.tap(0, "accept")
    assert "owl wins by ron" in club.public_text()


async def test_a_call_is_spelt_with_taps(club):
    table = await Seated.at(club, {0: "ら", 1: "かしす"}, humans=2)
    await table.tap(0, "discard", "ら")
    await table.tap(1, "call")
    await table.spell(1, "からす", verb="call_tile")
    await table.tap(1, "call_tile", "")
    await table.tap(1, "call_tile", "し")
    await table.tap(1, "call", "からし")
    await club.wait(1)
    assert "for **からし**" in club.public_text()


async def test_three_kana_take_four_taps_and_outlast_a_restart(club):
    table = await Seated.at(club, {1: LACKING_E}, humans=2)
    for argument in ("", *"りんご"):
        await table.tap(1, "spell", argument)
    await club.restart()
    assert table.hand(1).startswith("［りんご］")


async def test_fast_taps_keep_their_order_and_never_discard(club):
    table = await Seated.at(club, {0: THEMED}, humans=2)
    panel = table.panel(0)
    taps = [table.control(0, "spell"), *(table.control(0, "discard", k) for k in "たぬぬき")]
    await asyncio.gather(*(club.fox.click(panel, custom_id) for custom_id in taps))
    await club.settle()
    assert await table.words(0) == ["たぬき"]
    assert not await table.facts(Discarded)


async def test_the_tiles_go_on_spelling_when_the_turn_arrives_and_none_moves(club):
    table = await Seated.at(club, {1: LACKING_E}, "あ", humans=2)
    await table.tap(1, "spell")
    await table.tap(1, "spell", "ひ")
    before = [button["custom_id"] for button in table.panel(1).buttons][:12]
    await table.discard_drawn(0)
    await club.wait(6)
    assert "Your turn" in table.panel(1).text
    assert [button["custom_id"] for button in table.panel(1).buttons][:12] == before
    assert not table.offers(1, "discard")
    await table.spell(1, "かり")
    await table.tap(1, "done")
    await table.tap(1, "discard", "あ")
    assert await table.words(1) == ["ひかり"]


async def test_one_word_is_broken_up_and_that_is_undone(club):
    table = await Seated.at(club, {0: THEMED}, humans=2)
    await table.type(0, "りんご 光 たぬき")
    await table.tap(0, "spell")
    await table.tap(0, "break")
    await table.tap(0, "break", "ひかり")
    assert await table.words(0) == ["りんご", "たぬき"]
    await table.tap(0, "undo")
    assert await table.words(0) == ["りんご", "光", "たぬき"]


async def test_a_slip_is_undone_and_the_word_goes_on(club):
    table = await Seated.at(club, {0: THEMED}, humans=2)
    await table.tap(0, "spell")
    await table.spell(0, "しじき")
    await table.tap(0, "undo")
    await table.spell(0, "み", "え")
    assert await table.words(0) == ["しじみ"], "a single tile is no word"


async def test_a_kana_that_is_lacking_becomes_a_wanted_tile(club):
    table = await Seated.at(club, {0: "え", 1: LACKING_E}, humans=2)
    await table.tap(1, "spell")
    await table.tap(1, "spell", "い")
    await table.tap(1, "missing")
    await club.select(club.owl, table.panel(1), "え", menu=table.control(1, "missing"))
    await table.tap(0, "discard", "え")
    assert "a wanted tile" in table.panel(1).text
    assert table.offers(1, "call")


@pytest.mark.parametrize(("humans", "doubt"), [(2, "Needs a vote"), (1, "Not in the dictionary")])
async def test_each_word_is_marked_as_it_is_laid(club, humans, doubt):
    table = await Seated.at(club, {0: THEMED}, humans=humans)
    await table.tap(0, "spell")
    await table.spell(0, "ひかり", "りんご", "ぬじえみ")
    for mark in ("Theme: ひかり", "Dictionary: りんご", f"{doubt}: ぬじえみ"):
        assert mark in table.panel(0).text


async def test_typing_adds_words_until_it_gives_a_whole_hand(club):
    table = await Seated.at(club, {0: THEMED}, humans=2)
    for line in ("りんご", "しじみ・光", "林檎"):
        await table.type(0, line)
    assert await table.words(0) == ["林檎", "しじみ", "光"]
    await table.type(0, "たぬき いえ ごみ しんり ひじ")
    assert await table.words(0) == ["たぬき", "いえ", "ごみ", "しんり", "ひじ"]


async def test_chat_in_the_dm_is_never_published(club):
    table = await Seated.at(club, {0: "ぽ", 1: LACKING_E}, humans=2, left=0)
    for line in ("りんご", "ちょっとトイレいってくる", "ぬしたきみ", "きたない"):
        await table.type(1, line)
    assert "ちょっとトイレいってくる" not in await table.words(1)
    await table.tap(0, "discard", "ぽ")
    await club.wait(21)
    seen = club.public_text() + table.dm_text(0)
    seen += "".join(f.description for m in club.channel.messages for f in m.attachments)
    assert "りんご" in seen
    assert not [chat for chat in ("トイレ", "ぬしたきみ", "きたない") if chat in seen]


async def test_commands_are_typed_in_any_script(club):
    table = await Seated.at(club, {0: "ら", 1: "かし", 2: LACKING_E}, "え")
    await table.type(1, "ロン")
    assert "No discard is on offer" in table.panel(1).text
    await table.tap(0, "discard", "ら")
    await table.type(1, "ちょうだい からし")
    await table.type(2, "パス")
    await table.type(3, "ぱす！")
    await table.tap(1, "discard")
    await table.all_tap("pass")
    await table.type(2, f"リーチ {THEMED}")
    assert "Check your riichi" in table.panel(2).text
    await table.type(2, f"ツモ {THEMED}")
    await table.type(2, "つも")
    assert "cat claims tsumo" in club.public_text()
    assert [await table.words(seat) for seat in (1, 3)] == [[], []]


async def test_the_drawn_tile_joins_either_end_of_a_word_in_two_taps(club):
    table = await Seated.at(club, {0: "あいうかきくけさしすりんごえ"}, humans=2)
    await table.type(0, "りんご かき")
    await table.tap(0, "attach")
    assert table.offers(0, "attach") == ["え+りんご", "りんご+え", "え+かき", "かき+え"]
    twice = table.control(0, "attach", "え+かき")
    await table.tap(0, "attach", "え+かき")
    await club.force(club.fox, table.panel(0), twice)
    assert await table.words(0) == ["りんご", "えかき"]
    assert table.offers(0, "discard")


async def test_any_spare_tile_joins_a_word_while_spelling(club):
    table = await Seated.at(club, {0: "あいうかきくけさしすりんごえ"}, humans=2)
    await table.type(0, "かき りんご")
    await table.tap(0, "spell")
    await table.tap(0, "spell", "う")
    await table.tap(0, "attach")
    await table.tap(0, "attach", "う+かき")
    assert await table.words(0) == ["うかき", "りんご"]
    assert table.offers(0, "done")


async def test_a_tile_has_one_place_for_discarding_spelling_and_calling(club):
    def tiles(seat):
        rows = [[b["label"] for b in row["components"]] for row in table.panel(seat).components]
        return rows[:-2]

    table = await Seated.at(club, {0: "あいうかきくけさしすりんごい", 1: "りん"}, humans=2)
    await table.type(0, "りんご かき")
    discarding = tiles(0)
    await table.tap(0, "spell")
    assert tiles(0) == discarding
    await table.tap(0, "done")
    await table.tap(1, "spell")
    spelling = tiles(1)
    await table.tap(1, "done")
    await table.tap(0, "discard", "ご")
    await table.tap(1, "call")
    await table.spell(1, "りん", verb="call_tile")
    assert tiles(1) == [*spelling[:-1], [*spelling[-1][:-1], "ご"]]
    assert "✏️ りん…" in table.panel(1).text
    assert table.hand(1).startswith("［りん］")
