"""Lines that depend on who reads them, and where."""

import pytest

from bot.screens.scene import Scene
from cogs.tanen import PRESENTER, narration
from engine.tanen.facts import GameScored, ScoreLine, WordPlayed
from tests.cogs.tanen.support import until_a_person_speaks


@pytest.fixture
async def scene(club):
    table = (await club.match(await club.table("tanen", club.people[:3]))).table
    return lambda seat: Scene(table, PRESENTER.catalog["ja"], seat)


async def test_every_reader_is_told_who_took_which_card_from_whom(scene):
    fact = WordPlayed(0, "ねずみ", "ねずみ", ("", "す", ""), 1, "み")
    told = {seat: narration.narrate(fact, scene(seat)) for seat in (None, 0, 1, 2)}
    assert told[None] == told[0] and "foxがowlの［す］を取りました（ず→す）" in told[0]
    assert "foxに「**ねずみ**」で［す］を取られました（ず→す）" in told[1]
    assert "foxが「**ねずみ**」でowlの［す］を取りました（ず→す）" in told[2]


async def test_a_score_names_who_ended_the_game_and_counts_no_zeros(scene):
    lines = ScoreLine(3, 15, "あ", 7, 22), ScoreLine(0, 0, "", 0, 0), ScoreLine(1, 5, "の", 1, 6)
    card = narration.score_card(GameScored(1, "empty_hand", lines), scene(None))
    assert card.text.startswith("owlの手札がなくなった")
    assert card.text.endswith("取れた札はありません／手札なし")


async def test_a_panel_says_how_to_answer_from_where_it_is_and_what_the_clock_does(club):
    people = club.people[:3]
    speaker = await until_a_person_speaks(club, await club.table("tanen", people), people)
    in_dm = club.panel(speaker).text
    assert "type the word here" in in_dm and "DM" not in in_dm
    assert "then a pass" in in_dm
    in_channel = (await club.slash(speaker, "hand")).message.text
    assert "/say" in in_channel and "type the word here" not in in_channel
