"""What follows the standings: the picture, highlights, the tally and the next regular."""

import io

import pytest
from PIL import Image

from bot.records.keeping import rebuild
from bot.tables.result import SeatResult
from engine.catalog import NAMES, load_game
from engine.game import Feat
from engine.regulars import REGULARS
from tests.cogs.records.support import answer, clicked, dump, ends, finish, given, pick, result
from tests.harness.club import control, controls


async def alone(club, scores, **more):
    return await ends(club, await club.table("tanen", [club.fox], preset="quick"), scores, **more)


def playing(club):
    return club.database.fetch("SELECT id FROM tables WHERE status = 'playing'")


async def again(club, scores, button="Rematch", **more):
    await club.press(club.fox, club.panel(club.fox), button)
    ((table_id,),) = await playing(club)
    return await ends(club, table_id, scores, **more)


def beat(user_id, *names):
    cpus = [SeatResult(0, REGULARS[name].level, 2, 0, regular=name) for name in names]
    return result(user_id, *cpus)


@pytest.mark.parametrize("game", NAMES)
async def test_a_match_ends_with_a_picture_of_the_winners_best(club, game):
    match = await finish(club, await club.table(game, [club.fox], cpus=2, preset=None))
    winner = match.outcome.ranks.index(1)
    facts = [f for entry in await club.log(match.table.id) for f in match.heard(entry, None)]
    own = load_game(game)
    best = max(own.feat_worth(fact, winner) for fact in facts if type(fact) is own.feat_fact)
    for message in (club.channel.messages[-1], club.panel(club.fox)):
        picture = message.attachments[-1]
        headline, *captions, day = picture.description.splitlines()
        assert headline.startswith("Won by") and day == "2027-01-15"
        assert str(best) in " ".join(captions)
        assert Image.open(io.BytesIO(picture.data)).width == 760


async def test_regulars_remark_on_some_of_their_own_moves(club):
    await finish(club, await club.table("majoris", [club.fox], cpus=3))
    lines = club.public_text().splitlines()
    remarks = [line for line in lines if "🗨️" in line]
    assert 0 < len(remarks) < len(lines) / 5
    assert {line.partition("🗨️ ")[2] for line in remarks} <= {
        "“Let it steep.”",
        "“Boo!”",
        "“Hee hee.”",
    }


async def test_a_draw_has_no_picture_and_no_highlight(club):
    panel = await alone(club, (5, 5, 5))
    assert "nobody wins" in panel.text and "first win" not in panel.text
    assert not any("Won by" in picture.description for picture in panel.attachments)


async def test_a_first_win_and_a_streak_are_told_only_when_they_are_true(club):
    assert "first win" not in (await alone(club, (1, 9, 5))).text
    assert "**first win** here for fox" in (await again(club, (9, 1, 5))).text
    second = (await again(club, (9, 1, 5))).text
    assert "**2 wins in a row**" in second and "first win" not in second
    assert "in a row" not in (await again(club, (9, 1, 5), helped=(0,))).text
    assert "🔥" not in (await again(club, (9, 1, 5))).text


async def test_a_comeback_starts_from_last_place_alone(club):
    assert "comeback" not in (await alone(club, (9, 1, 5), earlier_scores=(1, 1, 5))).text
    assert "**comeback** for fox" in (await again(club, (9, 1, 5), earlier_scores=(0, 1, 5))).text


async def test_a_server_record_beats_an_earlier_one_and_two_highlights_are_the_most(club):
    def word(value):
        return (Feat(0, "best_word", value, "ねこ"),)

    assert "record" not in (await alone(club, (1, 9, 5), feats=word(20))).text
    assert "record" not in (await again(club, (1, 9, 5), feats=word(20))).text
    text = (await again(club, (9, 1, 5), feats=word(21), earlier_scores=(0, 1, 5))).text
    assert "**server record** for fox: a word worth 21" in text
    assert "first win" in text and "comeback" not in text


async def test_rematches_keep_a_tally_until_the_sitting_is_over(club):
    table_id = await club.table("mahjong", [club.fox], preset=None)
    assert "Over " not in (await ends(club, table_id, (53, 47, 50, 50))).text
    await club.restart()
    text = (await again(club, (48, 50, 52, 50))).text
    assert "**Over 2 matches:** Chochin🤖 +2, fox +1, Kokeshi🤖 +0, Kyusu🤖 -3" in text
    await club.wait(4 * 3600)
    assert "Over " not in (await again(club, (48, 50, 52, 50))).text


async def test_a_lone_winner_is_offered_the_next_regular_up(club):
    assert len(controls(await alone(club, (1, 9, 5)), "rematch")) == 1
    await again(club, (9, 1, 5))
    public = club.channel.messages[-1]
    await club.press(club.owl, public, "Take on Kokeshi")
    assert not await playing(club)
    await again(club, (9, 1, 5), "Take on Kokeshi")
    panel = await again(club, (9, 1, 5), "Take on Daruma")
    assert "Daruma🤖 (hard)" in panel.text and "Take on Karakasa" in str(panel.components)
    stats = await pick(club, club.fox, await answer(club, club.fox, "stats"), "game", "tanen")
    assert "Regulars beaten: **4** of 9" in stats.text
    assert "✅ Kyusu (normal) · won **3** of 4" in stats.text and "⬜ Tengu (hard)\n" in stats.text


async def test_beating_all_nine_earns_a_title_that_is_forgotten_with_its_holder(club):
    await given(club, beat(club.fox.id, *(name for name in REGULARS if name != "kyusu")))
    assert "Master" not in (await answer(club, club.fox, "leaderboard")).text
    panel = await alone(club, (9, 1, 5))
    assert "is now a **Master**" in panel.text and len(controls(panel, "rematch")) == 1
    assert "is now" not in (await again(club, (9, 1, 5))).text
    before = await dump(club.database, "feats", "gallery")
    await rebuild(club.database, club.guild.id)
    assert await dump(club.database, "feats", "gallery") == before
    for command in ("leaderboard", "stats", "tanen"):
        assert "fox 🎖️Master" in (await answer(club, club.fox, command)).text
    lobby = await club.lobby("majoris", [club.fox])
    assert "Master" not in lobby.text and control(lobby, "start")
    await club.confirm(club.fox, "forget-me")
    assert "Master" not in (await answer(club, club.fox, "tanen")).text


async def gallery(club, person, channel=None):
    board = await answer(club, person, "leaderboard", channel)
    return await (await club.press(person, board, "Gallery")).reply()


async def test_the_gallery_ranks_words_and_leads_to_their_replays(club):
    match = await finish(club, await club.table("tanen", club.people[:3], preset="quick"))
    best = max(match.outcome.feats, key=lambda feat: feat.value)
    page = await gallery(club, club.elk)
    assert f"· **{best.value}**\n-# " in page.text.split("🥇")[1] and best.detail in page.text
    assert f"swing of {best.value}" in page.attachments[0].description
    replay = await pick(club, club.elk, page, "replays", match.table.id)
    assert f"id {match.table.id}" in replay.text
    await club.confirm(club.people[best.seat], "forget-me")
    assert best.detail not in (await gallery(club, club.elk)).text


async def test_the_gallery_has_each_players_best_unhelped_hand_and_no_one_elses_dm(club):
    def hands(person, *points, **more):
        feats = tuple(Feat(0, "best_hand", value, f"て{value}") for value in points)
        return result(SeatResult(person.id, "", 1, 56, feats=feats), "easy", game="mahjong", **more)

    await given(club, hands(club.fox, 3, 7), hands(club.owl, 5), hands(club.owl, 9, rated=False))
    await given(club, hands(club.fox, 11), hands(club.owl, 12), guild_id=0)
    page = await gallery(club, club.cat)
    assert "🥇 fox · **7**\n-# て7\n🥈 owl · **5**\n-# て5\nOne for each" in page.text
    own = (await gallery(club, club.fox, club.fox.dm)).text
    assert "て11" in own and "owl" not in own
    assert "not valid" in (await clicked(club, club.cat, page, "board:mahjong:best::1")).text
