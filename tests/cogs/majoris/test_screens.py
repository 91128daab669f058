import io
from itertools import combinations

import pytest
from msgspec.structs import replace
from PIL import Image

from bot.screens.presenter import Play, Press
from bot.ui.screen import Button, Select
from bot.ui.text import LANGUAGES
from cogs.majoris import PRESENTER, art
from cogs.majoris.board_card import cell_name, draw_board
from cogs.majoris.canvas import PALETTE_INDEX, Ink
from cogs.majoris.choices import lettered_moves
from cogs.majoris.draft import Draft, draft_of
from cogs.majoris.narration import exam_card, progress, working
from cogs.majoris.sketch import numbered, sketch_of
from cogs.majoris.turn import question_for
from cogs.majoris.wording import EMOJI
from engine.majoris.areas import find_areas
from engine.majoris.board import NAMES
from engine.majoris.facts import GameScore, MatchEnded, Standing
from engine.majoris.game import GAME
from engine.majoris.hints import Hint, Reason, explain, hints
from engine.majoris.legal import legal_cells, legal_moves
from engine.majoris.model import Place
from engine.majoris.preview import preview
from engine.options import Options
from engine.rng import Rng, derive_seed
from tests.cogs.majoris.support import CORNER, LINE, scene_for
from tests.engine.majoris.support import act, board, play_match, position

AWKWARD_NAME = "_" * 32


def units(text):
    return len(text.encode("utf-16-le")) // 2


def assert_fits(cards):
    total = 0
    for card in cards:
        assert units(card.text) <= 4096
        assert all(units(field.text) <= 1024 for field in card.fields)
        total += units(card.title + card.text + card.footer)
        total += sum(units(field.name + field.text) for field in card.fields)
    # The rest of the 6,000 is for the host's standings and notices.
    assert total <= 5000


def presses(screen):
    for row in screen.rows:
        if isinstance(row, Select):
            yield Press(*row.id.split(":")[3:], (row.options[-1].value,))
        else:
            yield from (Press(*button.id.split(":")[3:]) for button in row if not button.disabled)


def drawn(sketch):
    return Image.open(io.BytesIO(draw_board(sketch)))


def share_unlike(first, second):
    return sum(a != b for a, b in zip(first, second, strict=True)) / len(first)


def test_tiles_differ_in_black_and_white():
    greys = (art.tile(letter, 40).image.convert("L").tobytes() for letter in NAMES)
    shapes = [[level > 105 for level in grey] for grey in greys]
    assert min(share_unlike(*pair) for pair in combinations(shapes, 2)) > 0.12


def test_markers_differ_in_outline_by_seat_and_by_face():
    outlines = {
        art.marker(seat, 68, face_up=face_up).mask.tobytes()
        for seat in range(4)
        for face_up in (True, False)
    }
    assert len(outlines) == 8


def test_an_area_is_outlined_in_its_owners_colour():
    def blue(*markers):
        sketch = sketch_of(position("SOOO", "M", "M", markers=markers).table)
        return drawn(replace(sketch, markers=())).histogram()[PALETTE_INDEX[Ink.BLUE]]

    assert blue((1, (1, 0))) > 2000
    assert max(blue(), blue((1, (1, 0), False)), blue((0, (1, 0)))) < 100


@pytest.mark.parametrize("rows", ["S", LINE, "/".join(LINE), CORNER])
def test_any_board_is_a_small_picture_that_is_not_square(rows):
    state = position(rows, "MFK", "M", deck="M")
    labels = numbered(legal_cells(GAME.view(state, 0), "M"))
    png = draw_board(replace(sketch_of(state.table), labels=labels))
    size = Image.open(io.BytesIO(png)).size
    assert len(png) < 150_000
    assert max(size) / min(size) > 1.05


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("rows", [LINE, "/".join(LINE), CORNER])
def test_any_board_in_letters_fits_a_message_and_a_phone(rows, language):
    state = position(rows, "MFK", "M", "M", "M", markers=[(1, (0, 1))])
    view = GAME.view(state, 0)
    scene = scene_for(
        4, language=language, name=AWKWARD_NAME, seat=0, pictures=False, step=Draft("M")
    )
    cards = PRESENTER.panel(view, scene).cards
    assert_fits(cards)
    grid, cells = cards[-1].text.split("```")[1], legal_cells(view, "M")
    assert max(map(len, grid.splitlines())) <= 35
    assert sum(map(grid.count, NAMES)) == len(state.table.board.tiles())
    assert grid.count("?") == len({cell_name(state.table.board, c) for c in cells}) == len(cells)


@pytest.mark.parametrize(
    ("rows", "modifiers", "expected"),
    [
        ("FFF", "tile", "3×3"),
        ("OOOOOOOOOC", "tile", f"5×7 − {EMOJI['C']}1×9"),
        ("PMMMMX", "tile", "(1×4 + 🍀5×4) ✨×2"),
        ("PMMMMX", "area", "(1×4 + 🍀5) ✨×2"),
        ("XFFFX", "tile", "3×3 ✨×2 ✨×2"),
    ],
)
def test_the_breakdown_shows_an_areas_working(rows, modifiers, expected):
    (area,) = find_areas(board(rows), modifiers=modifiers)
    assert working(area, modifiers) == expected


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_reason_for_a_hint_has_its_own_line(language):
    view = GAME.view(position("S", "M", "M"), 0)
    found = [Hint(Place("M", (1, 0)), reason, "M", 3, 3) for reason in Reason.__args__[:-1]]
    notice = PRESENTER.coach.hint(found, view, scene_for(2, language=language, seat=0)).notice
    assert len({line.split("**")[-1] for line in notice.splitlines()}) == len(found)


@pytest.mark.parametrize(("seats", "preset"), [(1, "full"), (2, "quick"), (4, "quick")])
def test_no_two_lines_of_a_hint_say_the_same(seats, preset):
    for step in list(play_match(["easy"] * seats, 1, Options(preset)))[-2::-3]:
        view = GAME.view(step.state, step.state.table.turn)
        found = hints(view)
        for language in LANGUAGES:
            notice = PRESENTER.coach.hint(found, view, scene_for(seats, language=language)).notice
            assert len({line.split("**")[-1] for line in notice.splitlines()}) == len(found)


def test_a_hint_says_whose_area_it_takes_and_whom_it_helps():
    view = GAME.view(position("SFFF", "FX", "M", markers=[(1, (1, 0))]), 0)
    found = [explain(view, Place(tile, (4, 0))) for tile in "FX"]
    takes, helps = PRESENTER.coach.hint(found, view, scene_for(2, seat=0)).notice.splitlines()
    assert takes.endswith("takes 🟦's area: 4 🍄, worth 12.")
    assert helps.endswith("But 🟦 gains 9.")


@pytest.mark.parametrize(("seats", "language"), [(1, "en"), (2, "ja"), (4, "en")])
def test_a_replay_shows_the_board_and_every_hand_at_each_move(seats, language):
    steps = list(play_match(["easy"] * seats, 5))
    facts = [event.fact for step in steps for event in step.events]
    scene = scene_for(seats, language=language, name=AWKWARD_NAME)
    cards = PRESENTER.narrator.replay(facts, scene)
    for step, card in zip(steps[:25], cards, strict=False):
        assert card.picture.args[0].board == step.state.table.board
        for hand, field in zip(step.state.hands, card.fields, strict=True):
            assert [t for t in EMOJI for _ in range(field.text.count(EMOJI[t]))] == list(hand)
    assert cards[-1].picture.args[0].areas == steps[-1].state.table.result.areas
    for card in PRESENTER.narrator.replay(
        facts, scene_for(seats, name=AWKWARD_NAME, pictures=False)
    ):
        assert card.picture is None
        assert_fits([card])


@pytest.mark.parametrize(
    ("seats", "preset", "language"), [(1, "full", "ja"), (2, "quick", "en"), (4, "quick", "ja")]
)
def test_any_run_of_offered_controls_ends_in_a_legal_move(seats, preset, language):
    rng = Rng(derive_seed(seats))
    state = GAME.setup(Options(preset), [True] * seats, derive_seed(seats)).state
    step = ""
    while GAME.outcome(state) is None:
        view = GAME.view(state, state.table.turn)
        scene = scene_for(seats, language=language, name=AWKWARD_NAME, seat=view.seat, step=step)
        screen = PRESENTER.panel(view, scene)
        assert_fits(screen.cards)
        assert len(screen.rows) <= 5
        assert PRESENTER.coach.guide(view, scene)
        offered = [press for press in presses(screen) if press.verb != "confirming"]
        intent = PRESENTER.buttons.press(view, scene, offered[rng.below(len(offered))], None)
        if isinstance(intent, Play):
            state, step = act(state, intent.request)[0], ""
        else:
            step = intent.step


@pytest.mark.parametrize(
    ("majorities", "chips", "expected"),
    [
        ("M", 2, "needs 🍄💎 · 🎫2"),
        ("M", 3, "needs any 1 of 🍄💎 · 🎫3"),
        ("MF", 3, "🎓 will graduate · 🎫3"),
    ],
)
def test_what_a_player_needs_allows_for_their_chips(majorities, chips, expected):
    standing = Standing((GameScore(0, 0, (0, 0, 0), tuple(majorities), chips, 0),))
    assert progress(standing, scene_for(3)) == expected


def test_the_exam_card_counts_what_chips_have_covered():
    short = Standing((GameScore(0, 0, (0, 0, 0), (), 6, 0),))
    card = exam_card(MatchEnded("all_failed", (1, 1), (short, short)), scene_for(2))
    assert "chips stand in for 2 of 🦋🍄💎, which leaves 1 missing" in card.text


def turns_of_a_match(seats, every):
    steps = list(play_match(["normal"] * seats, 3, Options("quick")))[:-1]
    return [GAME.view(step.state, step.state.table.turn) for step in steps[::-every]]


@pytest.mark.parametrize("seats", [1, 4])
def test_neither_the_picture_nor_the_hand_moves_within_a_turn(seats):
    def screen_at(view, step):
        scene = scene_for(seats, seat=view.seat, step=step)
        own = PRESENTER.panel(view, scene)
        rows = PRESENTER.buttons.with_shared(view, scene, own.rows, (Button("Leave", "leave"),))
        (sketch,) = own.cards[-1].picture.args
        return rows, sketch

    for view in turns_of_a_match(seats, 5):
        moves = list(legal_moves(view))
        drafts = [draft_of(move) for move in moves[:: max(1, len(moves) // 4)]]
        steps = {"", *(s for d in drafts for s in (d, Draft(d.tile, d.cell), Draft(d.tile)))}
        shown = [screen_at(view, step) for step in steps]
        brief = [s for s in steps if not question_for(view, scene_for(seats, step=s)).is_long]
        assert len({len(screen_at(view, step)[0]) for step in brief}) == 1
        assert len({tuple(button.label for button in rows[0]) for rows, _ in shown}) == 1
        assert len({drawn(sketch).size for _, sketch in shown}) == 1


def test_the_first_lettered_move_is_the_best_that_there_is():
    def swing(view, move):
        gains = preview(view, move).gains
        return 2 * gains[view.seat] - sum(gains)

    skulls = 0
    for view in turns_of_a_match(4, 1)[:11]:
        view = replace(view, hand=("K", *view.hand[1:], "M"))
        best = max(swing(view, move) for move in legal_moves(view))
        if view.table.phase == "end" and best > 0:
            first = lettered_moves(view)[0]
            assert first.impact.swing == best
            skulls += first.draft.tile == "K"
    assert skulls


def test_no_plaque_lies_on_the_tile_that_is_being_confirmed():
    view = GAME.view(position("SF./..F", "F", "M", deck="MM"), 0)
    scene = scene_for(2, seat=0, step=Draft("F", (2, 0)))
    (sketch,) = PRESENTER.panel(view, scene).cards[-1].picture.args
    bone = PALETTE_INDEX[Ink.BONE]
    bare = drawn(replace(sketch, areas=())).histogram()[bone]
    assert (
        drawn(sketch).histogram()[bone]
        <= bare
        < drawn(replace(sketch, uncovered=())).histogram()[bone]
    )
