"""Silence, onlookers and a lone player's way on, through the real controls."""

import pytest
from msgspec.structs import replace

from bot.tables import play
from engine.mahjong.actions import Win
from engine.mahjong.model import Declaration
from tests.cogs.mahjong.support import LACKING_E, THEMED, Seated
from tests.engine.mahjong.support import word
from tests.engine.mahjong.test_yaku import PUBLISHED
from tests.harness.club import control

JUNK = ("まんま ばこ をに ほめ なで がわり", "みーぜを とまと たぬき いえ ねこ")
TANUKI = 3


async def in_channel(club, person, verb):
    post = club.channel.messages[-1]
    return await club.press(person, post, control(post, verb))


async def on_the_sheet(club, hand, **table):
    table = await Seated.at(club, {0: hand}, **table)
    await table.type(0, hand)
    await table.tap(0, "tsumo")
    return table


@pytest.mark.parametrize(("hand", "claims", "key"), [example[:3] for example in PUBLISHED])
async def test_each_published_hand_can_be_played_alone(club, hand, claims, key):
    table = await on_the_sheet(club, hand, humans=1)
    if talk := claims.get("conversation"):
        await table.pick(0, "conversation", *range(talk))
    if claims.get("connection"):
        await table.fill(0, "connect", "they go together")
    is_counted = bool(table.offers(0, "count"))
    await table.tap(0, "count" if is_counted else "declare")
    match = await table.match()
    assert key in dict(match.state.result.score.yaku)
    assert match.outcome.helped == (0,) * is_counted


@pytest.mark.parametrize("hand", JUNK)
async def test_junk_wins_no_rated_match_on_silence(club, hand):
    table = await on_the_sheet(club, hand)
    await table.tap(0, "declare")
    await club.wait(31)
    assert "Nobody voted on the claim by fox" in club.public_text()
    assert not (await table.state()).result and table.offers(0, "tsumo")
    assert "remember:" not in str(club.channel.messages[-1].components)


@pytest.mark.parametrize("hand", JUNK)
async def test_alone_junk_is_refused_unless_it_is_counted(club, hand):
    table = await on_the_sheet(club, hand, humans=1)
    assert not table.offers(0, "declare")
    await table.tap(0, "count")
    assert (await table.match()).outcome.helped
    assert "remember:" not in str(club.channel.messages[-1].components)


async def test_a_refusal_gives_its_real_reason(club):
    club.fox.locale = "ja"
    table = await on_the_sheet(club, THEMED, humans=1)
    await table.pick(0, "themed", 1)
    assert "❌ それ正解「しじみ」（お題のリストにありません）" in table.panel(0).text
    assert not table.offers(0, "declare") and table.offers(0, "count")


async def test_alone_an_unknown_word_can_be_called_by_counting_it(club):
    table = await Seated.at(club, {0: "へもら"}, "ぬ", humans=1, turn=3)
    state = await table.state()
    await table.stage(
        replace(
            state,
            phase="window",
            tile="ぬ",
            hands=(replace(state.hands[0], standing="call"), *state.hands[1:]),
        )
    )
    await table.type(0, "ぬへもら")
    assert "can't vouch for ぬへもら" in table.panel(0).text
    await table.tap(0, "count")
    state = await table.state()
    assert (state.seats[0].open_words[0].reading, state.self_counted) == ("ぬへもら", (0,))


async def test_alone_a_riichi_that_will_need_counting_stays_rated_until_then(club):
    table = await Seated.at(club, {0: LACKING_E + "ぽ"}, humans=1)
    await table.type(0, THEMED)
    await table.tap(0, "riichi")
    await table.pick(0, "themed", 1)
    assert not table.offers(0, "declare") and not table.offers(0, "ask")
    await table.tap(0, "count")
    state = await table.state()
    assert state.seats[0].riichi and not state.self_counted
    assert not state.hands[0].registered.appeal


async def test_an_onlooker_decides_a_lone_players_claim_after_their_argument(club):
    table = await on_the_sheet(club, THEMED, humans=1)
    await table.pick(0, "themed", 1)
    await table.tap(0, "ask")
    await table.fill(0, "argue", "they snap shut")
    assert "fox: “they snap shut”" in club.channel.messages[-1].embeds[0]["description"]
    await in_channel(club, club.owl, "accept")
    assert "⭕ Theme word “しじみ” (1 for, 0 against)" in club.public_text()
    assert not (await table.match()).outcome.helped


async def test_one_tap_in_the_channel_rejects_a_whole_claim(club):
    table = await on_the_sheet(club, THEMED, humans=2)
    await table.pick(0, "themed", 2, TANUKI)
    await table.tap(0, "declare")
    await in_channel(club, club.elk, "refuse")
    assert "1 onlooker has voted" in club.public_text()
    await in_channel(club, club.owl, "refuse")
    assert "❌ Theme word “ひかり” (0 for, 2 against)" in club.public_text()
    assert (await table.state()).seats[0].lost_votes == 1


async def test_a_rare_word_shows_what_was_matched_on_the_ballot_and_in_the_result(club):
    table = await Seated.at(club, {0: THEMED}, humans=2)
    words = [word(reading) for reading in THEMED.split()]
    words[1] = replace(words[1], familiar=False, written="蜆")
    win = Win(Declaration(tuple(words), themed=(2,)))
    await club.bot.services.writer.change(table.id, lambda m: play.move(m, club.fox.id, 0, win))
    await club.settle()
    assert "[蜆](<https://" in table.panel(1).text
    await club.wait(31)
    assert "⭕ Word “しじみ”\n-# 📖 [蜆](<https://" in club.public_text()


async def test_a_hand_ends_with_the_same_examples_for_everyone(club):
    table = await on_the_sheet(club, THEMED, humans=1)
    await table.tap(0, "declare")
    shown = [line for line in club.public_text().splitlines() if "for example" in line]
    assert [line.split(",")[0] for line in shown] == ["-# 速い", "-# 賢い"]
    assert all(line in table.dm_text(0) and line.count(" · ") == 2 for line in shown)
