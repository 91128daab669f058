"""The guided game, taken as a learner would take it."""

import re

import pytest
from msgspec.structs import replace

from bot.store import words
from bot.tables.match import Change
from bot.tables.purpose import Guided
from bot.ui.text import LANGUAGES
from engine.kana import to_hiragana
from engine.tanen.facts import LapBonus, WordPlayed
from tests.cogs.tanen.support import Learner
from tests.harness.club import Club, control, controls
from tests.harness.phone import club_on_a_phone

RULES = {
    "ja": [
        ("1枚5点", "札の数字", "4枚", "手札がなくなる"),
        ("「ん」", "一周ボーナス"),
        ("「ず」",),
        ("「ー」",),
    ],
    "en": [("5 points", "its number", "4 cards", "empty"), ("ん", "Lap bonus"), ("ず",), ("ー",)],
}


@pytest.mark.parametrize("language", LANGUAGES)
async def test_following_the_advice_meets_every_rule_and_wins(tmp_path, language):
    async with club_on_a_phone(tmp_path, language) as (club, phone):
        learner = await Learner.begin(club)

        async def follow():
            await phone.assert_fits(learner.panel)
            await learner.follow()
            await phone.assert_fits(learner.panel)

        match = await learner.finish(follow)
        assert match.outcome.scores == (44, 35, 29)
        for said, rules in zip(learner.lessons, RULES[language], strict=True):
            assert all(rule in said for rule in rules), said
        lines = [line for said in learner.heard for line in said.splitlines()]
        assert len(lines) == len(set(lines))
        played = [move for move in match.state.history if isinstance(move, WordPlayed)]
        assert ["".join(word.taken) for word in played] == ["ん", "ら", "", "す", "", "", "よえ"]
        assert sum(isinstance(move, LapBonus) for move in match.state.history) == 2
        assert re.findall(r"\d+", learner.guide)[:6] == ["1", "9", "20", "15", "24", "20"]
        assert controls(learner.panel, "another") and not club.channel.messages
        await phone.assert_fits(learner.panel)


@pytest.mark.parametrize("language", LANGUAGES)
async def test_ignoring_the_advice_still_finishes(tmp_path, language):
    async with club_on_a_phone(tmp_path, language) as (club, phone):
        learner = await Learner.begin(club)

        async def go_astray():
            if controls(learner.panel, "keep"):
                await club.press(club.fox, learner.panel, controls(learner.panel, "keep")[-1])
                return
            kana = (await learner.match()).state.kana
            for slip in (kana + "ーめん", kana + "ぬへもら"):
                await club.type(club.fox, slip)
                await phone.assert_fits(learner.panel)
            await club.press(club.fox, learner.panel, control(learner.panel, "pass"))

        match = await learner.finish(go_astray)
        assert match.outcome.ranks[0] > 1
        assert {"ja": "届きませんでした", "en": "beat you by"}[language] in learner.guide
        assert controls(learner.panel, "another")
        await phone.assert_fits(learner.panel)


async def test_a_game_that_ends_at_once_is_still_told_every_rule(club):
    learner = await Learner.begin(club)
    await learner.follow()
    await learner.wait_for_turn()
    assert "Lap bonus" in learner.guide and "The game ends when" in learner.lessons[0]
    await club.type(club.fox, "さんたんぎょう")
    await club.press(club.fox, learner.panel, control(learner.panel, "count"))
    assert (await learner.match()).outcome
    assert "ず takes す" in learner.guide and "A small kana counts as large" in learner.guide
    assert any("(ょ→よ)" in message.content for message in club.fox.dm.messages)


@pytest.mark.parametrize("banned", ["さんま", "まくら", "ねずみ", "チョコレート"])
async def test_a_banned_word_is_neither_advised_nor_said(club, banned):
    key = to_hiragana(banned)
    await words.save(club.database, club.guild.id, [words.ListedWord(banned, key, False)])
    learner = await Learner.begin(club)
    match = await learner.finish(learner.follow)
    assert banned not in [getattr(move, "spelling", "") for move in match.state.history]
    assert not any(f"**{banned}**" in said for said in learner.lessons)


@pytest.mark.parametrize("seed", range(4))
async def test_a_guided_game_on_a_random_deal_is_advised_to_its_end(tmp_path, seed):
    async with Club(tmp_path, seed=seed) as club:
        table_id = await club.table("tanen", [club.fox], cpus=2, preset="quick")
        await club.bot.services.writer.change(
            table_id, lambda match: Change(replace(match.table, purpose=Guided()))
        )
        await club.let_screens_catch_up()
        learner = Learner(club, table_id)
        await learner.finish(learner.follow)
        assert len(set(learner.lessons)) == len(learner.lessons) > 1
        assert "Your pile scored" in learner.guide


async def test_a_hint_costs_a_learner_nothing_and_says_so_nowhere(club):
    learner = await Learner.begin(club)
    await club.press(club.fox, learner.panel, "Hint")
    assert "💡 Keep" in learner.panel.text
    assert "used a hint" not in learner.panel.text
