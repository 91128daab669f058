"""The guided game, taken through the real cog."""

import re

import pytest
from msgspec.structs import replace

from bot.screens.presenter import Play, Press
from bot.tables.match import Change
from bot.tables.purpose import Guided
from bot.ui.screen import Select
from bot.ui.text import LANGUAGES
from cogs.majoris import PRESENTER
from engine.majoris import lesson
from engine.majoris.game import GAME
from engine.majoris.scoring import areas_on
from engine.options import Options
from engine.rng import Rng, derive_seed
from tests.cogs.majoris.support import Seat, scene_for
from tests.engine.majoris.support import act, check_pieces
from tests.harness.club import control
from tests.harness.phone import club_on_a_phone

ADVISED = re.compile(r"[「“]\*\*(.+?)\*\*[」”]")


async def begin(club):
    rules = (await club.slash(club.fox, "rules", game="majoris")).message
    await club.press(club.fox, rules, "guided:majoris")
    return Seat(club, club.fox, control(club.panel(club.fox), "leaving").split(":")[1])


ONE_SMALL_GAME = Options("quick", {"small_deck": True, "modifiers": "area"})
SMALL = {"preset": "quick", "rules": ("small_deck=True", "modifiers=area")}


def guide_on(panel):
    return next(card["description"] for card in panel.embeds if "🔰" in card.get("description", ""))


async def turns_of(fox):
    """Yields the match whenever the learner has something to tap."""
    while (match := await fox.match()).outcome is None:
        if 0 in match.prompts:
            yield match
        else:
            await fox.club.wait(1)


async def obey(fox):
    await fox.tap(ADVISED.search(guide_on(fox.panel))[1])


@pytest.mark.parametrize("language", LANGUAGES)
async def test_following_the_advice_wins_and_every_screen_fits_a_phone(tmp_path, language):
    async with club_on_a_phone(tmp_path, language) as (club, phone):
        fox, guides = await begin(club), []
        async for _ in turns_of(fox):
            await phone.assert_fits(fox.panel)
            guides.append(guide_on(fox.panel))
            await obey(fox)
        await phone.assert_fits(fox.panel)
        assert (await fox.match()).outcome.scores == (67, 35)
        assert len(guides) == len(set(guides)) <= 18
        assert not club.channel.messages


async def test_each_rule_is_explained_by_the_time_that_it_moves_the_score(club):
    fox, read, met = await begin(club), "", set()
    async for match in turns_of(fox):
        read += guide_on(fox.panel)
        table = match.state.table
        on_board, areas = "".join(table.board.rows), areas_on(table)
        for rule, has_come_up in {
            "make an **area**": areas,
            "**cat** takes 1 from each tile": any(area.cats for area in areas),
            "**skull** cancels a cat, or moves": "K" in on_board,
            "pay for it with a second tile": on_board.count("O") > 2,
            "**×2** doubles": any(area.doublers for area in areas),
            "**+5** adds 5 to each tile": any(area.plus_tiles for area in areas),
            "**seven tiles**": any(area.size > 7 for area in areas),
            "**whoever marks it last**": table.markers,
            "left in hand costs **1 point**": table.phase == "end",
            "cannot place your discard": table.exposed[1],
        }.items():
            assert rule in read or not has_come_up, rule
            met |= {rule} if has_come_up else set()
        await obey(fox)
    assert len(met) == 10
    assert "**adding a tile takes nothing**" in read
    assert "Save 🍄 to mark its area later" in read
    summary = guide_on(fox.panel).replace("\u00a0", " ")
    for reason in (
        "fox was the last to mark the 🍄 area worth 42 and the 💎 area worth 25.",
        "left in hand cost 1.",
        "added a 🍄 with no marker left, which took nothing.",
        "Only seven of the 11 🍄",
    ):
        assert reason in summary
    replay = (await club.press(club.fox, fox.panel, "Replay")).message
    assert "13 tiles" in replay.attachments[0].description


async def test_ignoring_the_advice_still_finishes_and_is_explained(club):
    fox = await begin(club)
    async for _ in turns_of(fox):
        assert ADVISED.search(guide_on(fox.panel))
        await fox.play_a_turn()
    assert (await fox.match()).outcome.scores != (67, 35)
    assert "fox" in guide_on(fox.panel)
    assert "Play a real match" in [button["label"] for button in fox.panel.buttons]


async def test_a_guided_game_on_a_random_deal_is_advised_to_its_end(club):
    fox = Seat(club, club.fox, await club.table("majoris", [club.fox], cpus=1, **SMALL))
    await club.bot.services.writer.change(
        fox.table_id, lambda match: Change(replace(match.table, purpose=Guided()))
    )
    await club.settle()
    read = ""
    async for _ in turns_of(fox):
        read += guide_on(fox.panel)
        await obey(fox)
    for rule in ("takes 1 from an area that", "**seven tiles**", "**whoever marks it last**"):
        assert read.count(rule) == 1
    assert "fox" in guide_on(fox.panel)


def follow(view, language, pictures):
    """Tap what the guide says until a move is made. Returns it, and the turn's first text."""
    step, texts = "", []
    for _ in range(6):
        scene = scene_for(2, language=language, seat=0, pictures=pictures, step=step)
        texts.append(PRESENTER.coach.guide(view, scene))
        label, found = ADVISED.search(texts[-1])[1], []
        for row in PRESENTER.panel(view, scene).rows:
            if isinstance(row, Select):
                found += [
                    Press("pick", "", (o.value,))
                    for o in row.options
                    if f"{row.placeholder} › {o.label}" == label
                ]
            else:
                found += [Press(*b.id.split(":")[3:]) for b in row if b.label == label]
        (press,) = found
        intent = PRESENTER.buttons.press(view, scene, press, None)
        if isinstance(intent, Play):
            return intent.request, texts[0]
        step = intent.step
    raise AssertionError(texts)


@pytest.mark.parametrize("options", [lesson.OPTIONS, ONE_SMALL_GAME], ids=["prepared", "random"])
@pytest.mark.parametrize("seed", range(12))
def test_however_the_game_has_gone_the_guide_leads_to_its_move_and_repeats_no_rule(options, seed):
    rng, rules = Rng(derive_seed(seed)), []
    state = GAME.setup(options, [True, False], derive_seed(seed)).state
    while GAME.outcome(state) is None:
        check_pieces(state)
        view = GAME.view(state, state.table.turn)
        if view.seat == 0:
            move, text = follow(view, LANGUAGES[seed % 2], pictures=seed % 3 > 0)
            assert move == lesson.advice(view).move
            rules += text.splitlines()[:-1]
            move = move if rng.below(2) else GAME.choose(view, "random", rng)
        else:
            move = PRESENTER.game.lesson_move(view) or GAME.choose(view, "easy", rng)
        state, _ = act(state, move)
    assert len(rules) == len(set(rules)) >= 6
    assert PRESENTER.coach.summary(GAME.view(state, 0), scene_for(2, seat=0))
