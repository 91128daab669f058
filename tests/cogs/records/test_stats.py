import io

import pytest
from PIL import Image

from bot.records.stats import draw_ratings
from bot.tables.result import SeatResult
from engine.game import Feat
from tests.cogs.records.support import answer, clicked, elsewhere, given, pick, played, result

HAND = "しりとり りんご ごりら らっきょ"


@pytest.fixture
async def veteran(club):
    def win(game, *feats):
        seat = SeatResult(club.fox.id, "", 1, 50, feats=tuple(Feat(0, *feat) for feat in feats))
        return result(seat, club.owl.id, game=game)

    await given(
        club,
        win("tanen", ("best_word", 21, "*猫*")),
        win("tanen", ("best_word", 9, "いぬ")),
        win("mahjong", ("best_hand", 5, HAND), ("yaku:shiritori", 2), ("yaku:riichi", 1)),
        win("majoris", ("graduation", 80)),
        result(club.owl.id, club.cat.id, club.fox.id),
    )


@pytest.mark.parametrize(
    ("locale", "parts"),
    [
        ("en-US", ["vs owl · **4–1**", "#1 **×2** · #3 **×1**", "(2/11)", "Graduations: **1**"]),
        ("ja", ["対 owl　**4勝1敗**", "3戦・平均1.7位", "しりとり×1", "卒業：**1回**"]),
    ],
)
async def test_stats_show_places_rivals_and_feats(club, veteran, locale, parts):
    club.fox.locale = locale
    stats = await answer(club, club.fox, "stats")
    for part in (*parts, r"\*猫\*", HAND):
        assert part in stats.text
    assert "いぬ" not in stats.text
    assert [picture.description for picture in stats.attachments] == [HAND]


async def test_the_rating_is_plotted_from_the_tenth_match(club):
    await given(club, *(result(club.fox.id, club.owl.id) for _ in range(9)))
    assert not (await answer(club, club.fox, "stats")).attachments
    await given(club, result(club.fox.id, club.owl.id))
    (plot,) = (await answer(club, club.fox, "stats")).attachments
    assert plot.description.count("→") == 7


async def test_text_stands_in_where_files_are_not_allowed(club, veteran):
    club.discord.deny(club.channel, "attach_files")
    await given(club, *(result(club.fox.id, club.owl.id) for _ in range(5)))
    stats = await answer(club, club.fox, "stats")
    assert not stats.attachments
    assert stats.text.count(" → ") == 7


async def test_a_played_match_gives_a_best_word(club):
    assert "You have not finished" in (await answer(club, club.fox, "stats")).text
    match = await played(club, [club.fox])
    stats = await answer(club, club.fox, "stats")
    assert next(feat.detail for feat in match.outcome.feats if feat.seat == 0) in stats.text
    assert "No rating yet" in stats.text


async def test_other_members_departed_ones_too(club, veteran):
    stats = await answer(club, club.cat, "stats", member=club.owl)
    assert stats.embeds[1]["description"].startswith("vs cat · **1–0**\nvs fox")
    club.fox.leave(club.guild)
    copy = await clicked(club, club.cat, stats, f"stats:game:{club.fox.id}", ["all"])
    assert "**fox**" in copy.text
    await pick(club, club.cat, copy, "game", "tanen")
    assert "Best word" in copy.text
    assert "Best hand" not in copy.text
    await pick(club, club.cat, copy, "member", club.elk)
    assert "has not finished a match" in copy.text


async def test_nobody_sees_another_servers_or_anothers_dm_stats(club, veteran):
    guild, stranger = elsewhere(club)
    await given(club, result(club.fox.id, "easy"), guild_id=0)
    control = f"stats:game:{club.fox.id}"
    own = await answer(club, stranger, "stats", guild.channel)
    assert "has not finished" in (await clicked(club, stranger, own, control, ["all"])).text
    own = await answer(club, club.owl, "stats", club.owl.dm)
    assert "in a server" in (await clicked(club, club.owl, own, control, ["all"])).text
    assert "1 match, average" in (await answer(club, club.fox, "stats", club.fox.dm)).text


async def test_altered_controls_are_refused(club, veteran):
    stats = await answer(club, club.fox, "stats")
    for rest, value in [
        ("game:-1", "all"),
        (f"game:{2**63}", "all"),
        ("game:1", "chess"),
        ("", "x"),
    ]:
        assert "not valid" in (await clicked(club, club.fox, stats, f"stats:{rest}", [value])).text


@pytest.mark.parametrize("ratings", [(1500, 1500), (1500, -40), tuple(range(1000, 2010, 10))])
def test_the_plot_keeps_its_line_inside_a_margin(ratings):
    image = Image.open(io.BytesIO(draw_ratings(ratings, len(ratings) - 1))).convert("RGB")
    red, green, _ = image.split()
    line = Image.new("1", image.size)
    line.putdata([r - g > 80 for r, g in zip(red.tobytes(), green.tobytes(), strict=True)])
    left, top, right, bottom = line.getbbox()
    assert min(left, top, image.width - right, image.height - bottom) >= 16
    assert right - left > image.width * 0.7
