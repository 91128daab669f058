"""The guided game, taken through the real cog."""

from collections import Counter

import pytest
from msgspec.structs import replace

from bot.screens.table import public_scene
from bot.tables.match import Change
from bot.tables.purpose import Guided
from cogs.mahjong import PRESENTER
from engine.mahjong.tiles import TILES
from engine.mahjong.yaku import POINTS
from tests.cogs.mahjong.learner import Learner


async def assert_full_marks(learner):
    result = (await learner.state()).result
    assert dict(result.score.yaku) == {
        **{"theme": 6, "palindrome": 2, "shiritori": 2},
        **{"riichi": 1, "ippatsu": 1, "tsumo": 1, "last_tile": 1},
    }
    assert result.points == (80, 40, 40, 40)


@pytest.mark.parametrize("locale", ["ja", "en-US"])
async def test_following_the_advice_wins(club, locale):
    club.fox.locale = locale
    learner = await Learner.begin(club)
    state = await learner.state()
    assert Counter(state.wall + "".join(hand.tiles for hand in state.hands)) <= Counter(TILES)
    read = await learner.follow()
    await assert_full_marks(learner)
    assert len(read) == len(set(read)) <= 36
    assert all(said in learner.advice for said in ("14", "30", "さくら", "こねこ"))
    assert not club.channel.messages


async def test_each_yaku_is_explained_no_later_than_it_is_shown(club):
    club.fox.locale = "ja"
    learner, text = await Learner.begin(club), PRESENTER.catalog["ja"]
    unexplained = {text(f"yaku.{key}") for key in POINTS} - {"２語", "１語"}
    unexplained |= {"2語だけ", "1語の手", "半分", "2倍"}

    async def look():
        unexplained.difference_update([name for name in unexplained if name in learner.advice])
        cards = "".join(card.get("description", "") for card in learner.panel(0).embeds)
        assert not [name for name in unexplained if name in cards]

    await learner.follow(look=look)
    assert not unexplained


async def test_nothing_runs_out_and_only_one_discard_needs_a_pass(club):
    learner, passes = await Learner.begin(club), []

    async def look():
        assert "⏳" not in learner.panel(0).text
        if learner.offers(0, "pass"):
            passes.append(learner.advice)
            await club.wait(300)
            assert learner.advice == passes[-1]

    await learner.follow(look=look)
    assert len(passes) == 1


async def test_ignoring_the_advice_ends_in_four_turns_and_says_why(club):
    learner, read = await Learner.begin(club), []
    while not learner.is_over:
        if tiles := learner.offers(0, "discard"):
            read.append(learner.advice)
            await learner.tap(0, "discard", tiles[0])
        else:
            await club.wait(1.3)
    state = await learner.state()
    assert state.result.winner is None
    assert len(state.seats[0].discards) == 4
    assert len(read) == len(set(read))
    assert "no points moved" in learner.advice
    assert f"It needed［{state.seats[0].discards[0]}］" in learner.advice


async def test_a_tile_tapped_before_spell_is_not_lost(club):
    learner = await Learner.begin(club)
    await learner.tap(0, "discard", "い")
    assert "needs［い］" in learner.advice
    assert not (await learner.state()).seats[0].discards
    await learner.tap(0, "spell")
    await learner.follow()
    await assert_full_marks(learner)


async def test_the_winning_tile_is_not_thrown_away_by_one_tap(club):
    learner = await Learner.begin(club)
    await learner.follow(until=lambda: "Ippatsu" in learner.advice)
    await learner.discard_drawn(0)
    assert "throw away a win" in learner.advice
    await learner.follow()
    await assert_full_marks(learner)


@pytest.mark.parametrize("tapped", ["いるかさ", "いぬ", "ぬ", "さる", "こ", "かさ"])
async def test_the_advice_leads_back_from_a_slip_in_spelling(club, tapped):
    learner = await Learner.begin(club)
    await learner.tap(0, "spell")
    for tile in tapped:
        await learner.tap(0, "spell", tile)
    await learner.follow()
    await assert_full_marks(learner)


@pytest.mark.parametrize("typed", ["猿 いくら", "イルカ 傘 桜 ラッコ 子猫", "ツモ", "リーチ"])
async def test_the_advice_leads_on_from_a_typed_line(club, typed):
    learner = await Learner.begin(club)
    await learner.type(0, typed)
    await learner.follow()
    await assert_full_marks(learner)


async def test_a_learner_who_calls_wins_half_by_ron(club):
    learner = await Learner.begin(club)
    await learner.follow(until=lambda: learner.offers(0, "pass"))
    await learner.type(0, "ちょうだい らっこ")
    await learner.follow()
    result = (await learner.state()).result
    assert (result.winner, result.claim.purpose, result.score.points) == (0, "ron", 5)
    assert "halved" in learner.advice
    assert "pays double: 10" in learner.advice


async def test_the_replay_counts_the_short_wall(club):
    learner, presenter = await Learner.begin(club), PRESENTER
    await learner.type(0, "いるか かさ さくら らっこ こねこ")
    await learner.follow()
    scene = public_scene(presenter, (await learner.match()).table)
    assert "13 in the wall" in presenter.narrator.replay(await learner.facts(), scene)[0].title


async def test_a_guided_game_on_a_random_deal_has_advice_to_its_end(club):
    club.discord.deny(club.channel, "attach_files")
    learner = Learner(club, await club.table("mahjong", [club.fox], preset="quick"), [club.fox])
    await club.bot.services.writer.change(
        learner.id, lambda match: Change(replace(match.table, purpose=Guided()))
    )
    await learner.type(0, (await learner.state()).hands[0].tiles[:2])
    read = set()
    while not learner.is_over:
        read.add(learner.advice)
        if learner.offers(0, "discard"):
            await learner.discard_drawn(0)
        elif learner.offers(0, "pass"):
            await learner.tap(0, "pass")
        else:
            await club.wait(4)
    assert len(read) >= 2
    assert all(read)
    assert not any("model" in advice for advice in read)
    assert "scored" in learner.advice or "no points moved" in learner.advice
