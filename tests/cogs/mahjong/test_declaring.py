"""Wins, riichi, ballots and draws."""

import asyncio

import pytest
from msgspec.structs import replace

from tests.cogs.mahjong.support import LACKING_E, THEMED, Seated, prefilled

LIGHT, TANUKI = 2, 3


async def test_wrong_words_are_refused_privately_and_kept(club):
    table = await Seated.at(club, {0: THEMED}, humans=2, themes=("甘い", "高い"))
    public = club.public_text()
    await table.tap(0, "tsumo")
    await table.fill(0, "arrange", "たぬき")
    for typed, why in (
        ("りんご しじみ ひかり たぬき いす", "Missing: ［す］ Spare: ［え］"),
        ("りんご しじみ ひかり たぬき", "Spare tiles: ［い］［え］"),
        ("りんご しじみ ひかり たぬき いえ ねこ", "Missing tiles: ［ね］［こ］"),
        ("りんご しじみ ひかり たぬき い え", "い is a single tile"),
        (THEMED, "There is no yaku"),
    ):
        await table.fill(0, "arrange", typed)
        await table.pick(0, "themed")
        assert why in table.panel(0).text
        assert not table.offers(0, "declare")
        assert prefilled(await table.tap(0, "arrange")) == typed
    await table.tap(0, "back")
    assert table.offers(0, "discard")
    assert club.public_text() == public
    assert (await table.state()).seats[0].lost_votes == 0


async def test_a_lone_player_wins_by_the_theme_list(club):
    table = await Seated.at(club, {0: THEMED}, humans=1)
    await table.type(0, THEMED)
    assert "⭐ Theme: ひかり" in table.panel(0).text
    await table.tap(0, "tsumo")
    await table.pick(0, "themed", 0, LIGHT)
    assert "❌ Theme word “りんご” (not on the theme's list)" in table.panel(0).text
    await table.tap(0, "declare")
    for text in (club.public_text(), table.dm_text(0)):
        assert "Theme 2 + Tsumo 1 = **3**" in text
        assert "fox · **+6** → 56" in text


async def test_a_partly_lost_ballot_wins_on_what_survives(club):
    table = await Seated.at(club, {0: THEMED})
    await table.type(0, THEMED)
    await table.tap(0, "tsumo")
    await table.pick(0, "themed", LIGHT, TANUKI)
    await table.pick(0, "conversation", 0, 1)
    await table.fill(0, "connect", "@everyone **saw** them")
    assert "Theme 4 + Conversation 4 + Connection 6 + Tsumo 1 = **15" in table.panel(0).text
    assert "saw" not in club.public_text() + table.panel(1).text

    await table.tap(0, "declare")
    lines = (await table.state()).ballot.claim.lines
    doubted = [i for i, line in enumerate(lines) if line.words in ((TANUKI,), (0, 1))]
    await table.tap(1, "accept")
    for seat in (2, 3):
        await table.pick(seat, "reject", *doubted)
    result = club.public_text()
    assert "Theme 2 + Connection 6 + Tsumo 1 = **9**" in result
    assert "❌ Theme word “たぬき” (1 for, 2 against)" in result
    assert "⭕ Connection “@\u200beveryone \\*\\*saw\\*\\* them” (3 for, 0 against)" in result
    assert not any(message.pinged for message in club.channel.messages)


async def test_a_wholly_lost_ballot_shows_the_hand_and_play_goes_on(club):
    table = await Seated.at(club, {0: THEMED}, humans=2)
    await table.type(0, THEMED)
    await table.tap(0, "tsumo")
    await table.tap(0, "declare")
    assert not table.offers(0, "accept")
    await table.tap(1, "reject")
    assert "The tsumo by fox is voted down" in club.public_text()
    assert "fox showed りんご · しじみ" in table.panel(1).text
    assert [seat.points for seat in (await table.state()).seats] == [50] * 4
    assert table.offers(0, "discard")
    assert not table.offers(0, "tsumo")


async def test_riichi_keeps_its_ticks_and_wins_with_ippatsu(club):
    table = await Seated.at(club, {0: LACKING_E + "ぽ"}, "ぱぴぷえ")
    await table.type(0, THEMED)
    await table.tap(0, "riichi")
    await table.pick(0, "themed", LIGHT, TANUKI)
    assert "You discard［ぽ］and wait for［え］" in table.panel(0).text
    await table.tap(0, "declare")
    assert "fox **Riichi!** ▸［ぽ］" in club.public_text()
    assert "りんご" not in club.public_text()
    await table.type(0, "ねこ")
    for seat in (1, 2, 3):
        await table.all_tap("pass")
        await table.discard_drawn(seat)
        assert not table.offers(0, "call")
    await table.all_tap("pass")

    assert table.offers(0, "discard") == ["え"]
    await table.tap(0, "tsumo")
    await table.tap(0, "declare")
    await table.tap(1, "accept")
    await club.wait(31)
    assert "Theme 4 + Riichi 1 + Ippatsu 1 + Tsumo 1 = **7**" in club.public_text()


@pytest.mark.parametrize("proves", [True, False])
async def test_the_dealer_stays_after_a_draw_only_in_tenpai(club, proves):
    hands = {0: LACKING_E + "ぽ", 1: "ねこ"}
    table = await Seated.at(club, hands, humans=2, preset="full", left=0)
    await table.fill(1, "arrange", "猫 ぱんだ")
    await table.tap(0, "discard", "ぽ")
    await club.wait(6)
    if proves:
        await table.tap(0, "tenpai")
        await table.type(0, THEMED)
        await table.tap(0, "declare")
        await table.tap(1, "accept")
    else:
        await table.tap(0, "pass")
    for text in (club.public_text(), table.dm_text(1)):
        assert ("with fox in tenpai on［え］" if proves else "the wall ran out") in text
        assert "猫 · ぱんだ" in text
    await table.all_tap("next_hand")
    deal = (await table.state()).deal
    assert (deal.dealer, deal.repeats) == ((0, 1) if proves else (1, 0))


async def test_words_sent_after_the_turn_has_gone_are_kept(club):
    table = await Seated.at(club, {0: THEMED}, humans=2)
    await table.tap(0, "tsumo")
    opened = await table.tap(0, "arrange")
    await club.wait(61)
    await club.submit(club.fox, opened, THEMED)
    assert "your words are kept" in table.panel(0).text
    assert (await table.state()).hands[0].typed == THEMED


async def test_a_tsumo_has_time_of_its_own(club):
    table = await Seated.at(club, {0: THEMED}, humans=2)
    await table.type(0, THEMED)
    await club.wait(40)
    await table.tap(0, "tsumo")
    opened = await table.tap(0, "connect")
    await club.wait(50)
    await club.submit(club.fox, opened, "all in a folk tale")
    await table.tap(0, "declare")
    await table.tap(1, "accept")
    assert "Connection 6" in club.public_text()


async def test_that_time_is_given_once_a_turn(club):
    table = await Seated.at(club, {0: THEMED}, humans=2)
    await table.type(0, THEMED)
    for _ in range(2):
        await table.tap(0, "tsumo")
        await table.tap(0, "back")
        await club.wait(31)
    assert (await table.state()).seats[0].discards == "え"


async def test_a_called_word_keeps_its_place_in_a_chain(club):
    hands = {0: "そら", 1: "りんす すいか かし しじみ み ぽ"}
    table = await Seated.at(club, hands, "ぱぴそ", humans=4)
    await table.type(1, "りんす すいか からし しじみ みそ")
    await table.tap(0, "discard", "ら")
    await table.tap(1, "call")
    await table.tap(1, "call", "からし")
    await table.all_tap("pass")
    await table.tap(1, "discard", "ぽ")
    for seat in (2, 3, 0):
        await table.all_tap("pass")
        await table.discard_drawn(seat)
    await table.tap(1, "ron")
    await table.tap(1, "declare")
    await table.all_tap("pass")
    assert "Shiritori 1 = **1**" in club.public_text()


async def test_words_that_chain_in_another_order_are_put_in_it(club):
    table = await Seated.at(club, {0: "りんす すいか からし しじみ みそ"}, humans=1)
    await table.type(0, "みそ からし りんす しじみ すいか")
    await table.tap(0, "tsumo")
    assert "Shiritori 2" in table.panel(0).text


async def test_a_ron_that_only_fits_a_call_becomes_one_at_no_cost(club):
    table = await Seated.at(club, {0: "ら", 1: "かし"}, humans=2)
    await table.type(1, "からし")
    await table.tap(0, "discard", "ら")
    await table.tap(1, "ron")
    assert not table.offers(1, "declare")
    await table.tap(1, "call")
    await table.tap(1, "call", "からし")
    await club.wait(1)
    state = await table.state()
    assert (state.seats[1].open_words[0].reading, state.hands[1].backouts) == ("からし", 0)


async def test_a_last_dealer_who_is_joint_first_is_not_asked_for_tenpai(club):
    table = await Seated.at(club, {0: LACKING_E + "ぽ"}, humans=1, preset="full", left=0)
    state = await table.state()
    await table.stage(replace(state, deal=replace(state.deal, moved=7)))
    await table.tap(0, "discard", "ぽ")
    await club.wait(1)
    assert (await table.match()).outcome
    assert "stay dealer" not in table.dm_text(0)


async def test_a_drawn_match_has_no_winner(club):
    table = await Seated.at(club, {0: "ぽ"}, humans=2, left=0)
    await table.tap(0, "discard", "ぽ")
    await table.all_tap("pass")
    await club.wait(1)
    assert (await table.match()).outcome
    assert "🥇" not in club.public_text() + table.dm_text(0)
    stats = await (await club.slash(club.fox, "stats")).reply()
    assert "**0–0** (1 tied)" in stats.text


async def test_in_riichi_useless_draws_go_by_themselves_and_are_no_missed_turns(club):
    table = await Seated.at(club, {0: LACKING_E + "ぽ"}, "ぱぴぷぺがぎげざずぜぞだ", humans=2)
    await table.type(0, THEMED)
    await table.tap(0, "riichi")
    await table.tap(0, "declare")
    while len((await table.state()).seats[0].discards) < 4:
        if table.offers(1, "discard"):
            await table.discard_drawn(1)
        await club.wait(3)
    match = await table.match()
    assert match.state.seats[0].discards == "ぽぺざだ"
    assert (match.table.players[0].misses, match.table.players[0].absence) == (0, None)
    assert "ran out of time" not in club.public_text()


async def test_a_useless_draw_can_be_stopped(club):
    table = await Seated.at(club, {0: LACKING_E + "ぽ"}, "ぱぴぷぺ")
    await table.type(0, THEMED)
    await table.tap(0, "riichi")
    await table.tap(0, "declare")
    for seat in (1, 2, 3):
        await table.all_tap("pass")
        await table.discard_drawn(seat)
    await table.all_tap("pass")
    await table.tap(0, "wait")
    await club.wait(30)
    assert table.offers(0, "discard") == ["ぺ"]


async def test_a_double_tap_on_a_discard_just_works(club):
    table = await Seated.at(club, {0: LACKING_E + "ぽ"})
    panel, discard = table.panel(0), table.control(0, "discard", "ぽ")
    await asyncio.gather(*(club.fox.click(panel, discard) for _ in range(2)))
    await club.force(club.fox, panel, discard)
    assert (await table.state()).seats[0].discards == "ぽ"
    assert "⚠️" not in table.dm_text(0)


async def test_a_double_tap_on_tsumo_is_stored_once(club):
    table = await Seated.at(club, {0: THEMED})
    panel, tsumo, seq = table.panel(0), table.control(0, "tsumo"), (await table.match()).table.seq
    await asyncio.gather(*(club.fox.click(panel, tsumo) for _ in range(2)))
    await club.settle()
    assert (await table.match()).table.seq == seq + 1
