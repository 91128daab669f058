from collections import Counter

import pytest

from engine.game import Refusal
from engine.majoris.facts import GameScored
from engine.majoris.game import GAME, SHORT
from engine.majoris.hints import Hint, Reason, explain, hints
from engine.majoris.model import Place, PlaySkull, Scrap
from engine.majoris.scoring import areas_on
from engine.options import Options
from engine.rng import Rng, derive_seed
from tests.engine.majoris.support import act, play_match, position, reshuffle_hidden

MAIN = {"deck": "MMMM"}
RIVALS = {"markers": [(1, (1, 0))]}
OWN = {"markers": [(0, (1, 0))]}


@pytest.mark.parametrize(
    ("rows", "hand", "options", "move", "expected"),
    [
        ("SFFF", "MMF", RIVALS, Place("F", (4, 0)), ("takes_area", "F", 4, 12, 1)),
        ("SFFF", "MMF", {}, Place("F", (4, 0)), ("claims_area", "F", 4, 12)),
        ("SFFF", "MMF", OWN, Place("F", (4, 0)), ("grows_area", "F", 4, 12)),
        ("SFFF", "MMF", MAIN, Place("F", (4, 0)), ("grows_area", "F", 4, 12)),
        ("SF", "MMF", MAIN, Place("F", (2, 0)), ("builds_group", "F", 2, 0)),
        ("SFFF", "MMX", OWN, Place("X", (4, 0)), ("boosts_area", "F", 3, 18)),
        ("SFFF", "MMC", RIVALS, Place("C", (4, 0)), ("spoils_area", "F", 3, 6, 1)),
        ("SFFF", "MMK", RIVALS, PlaySkull((2, 0), (-1, 0)), ("breaks_area", "F", 0, 0, 1)),
        ("SFFFC", "MMK", OWN, PlaySkull((4, 0)), ("frees_area", "F", 3, 9)),
        ("S", "MMC", MAIN, Place("C", (1, 0)), ("unloads_cat",)),
        ("S", "MFX", MAIN, Place("F", (1, 0)), ("keeps_options", None, 0, 0, None, ("X",))),
        ("S", "MOX", MAIN, Place("O", (1, 0), "X"), ("bides_time",)),
        ("S", "OCC", {"deck": "M"}, Place("O", (1, 0), "C"), ("bides_time",)),
        ("CMMS", "MMM", MAIN, Place("M", (1, 1)), ("bides_time",)),
        ("CMMS", "MMM", {}, Place("M", (1, 1)), ("adds_to_majority", "M", 3)),
        ("CMMS", "MMM", {"preset": "quick"}, Place("M", (1, 1)), ("plays_out",)),
        (
            "SFFF",
            "MMC",
            OWN,
            Place("C", (4, 0)),
            ("unloads_tile", None, 0, 0, None, ("C",), ((0, -3),)),
        ),
        (
            "SFFF",
            "F",
            RIVALS | {"left": (0, 1)},
            Place("F", (4, 0)),
            ("plays_out", None, 0, 0, None, (), ((1, 3),)),
        ),
    ],
)
def test_reasons(rows, hand, options, move, expected):
    view = GAME.view(position(rows, hand, "MMM", **options), 0)
    assert explain(view, move) == Hint(move, *expected)


def is_true(hint, state):
    """Judged by playing the move, and looking at the table before and after."""
    seat, move, table = state.table.turn, hint.move, state.table
    after, facts = act(state, move)
    # A game that ends here may already have been followed by the next.
    scored = next((fact for fact in facts if isinstance(fact, GameScored)), None)
    old, new = areas_on(table), scored.areas if scored else areas_on(after.table)
    played, hand = facts[0], state.hands[seat]
    spent = [getattr(move, "tile", "K"), *filter(None, [getattr(move, "discard", None)])]
    cell = getattr(move, "cell", None) or getattr(move, "destination", None)
    kept = Counter(hand) - Counter(spent)

    def parts(area, areas):
        return [a for a in areas if a.material == area.material and set(a.cells) & set(area.cells)]

    def worth(areas, owner):
        return sum(area.points for area in areas if area.owner == owner)

    gains = [(each, worth(new, each) - worth(old, each)) for each in range(len(state.hands))]
    if list(hint.costs) != [(s, gain) for s, gain in gains if gain and (gain < 0) == (s == seat)]:
        return False
    sized = [area for area in new if (area.material, area.size) == (hint.material, hint.size)]
    named = [area for area in sized if area.points == hint.points and area not in old]
    joined = [area for area in named if cell in area.cells and area.points]
    marked = [area for area in joined if area.owner == seat and played.marked]
    raised = [
        area
        for area in named
        if area.owner in (None, seat)
        and area.points > min(a.points for a in parts(area, old) or [area])
    ]
    rank = "CMFO".find
    return {
        "takes_area": lambda: (
            hint.rival not in (None, seat)
            and any(a.owner == hint.rival for area in marked for a in parts(area, old))
        ),
        "claims_area": lambda: any(all(a.owner is None for a in parts(m, old)) for m in marked),
        "grows_area": lambda: any(
            area in raised or (area.owner in (None, seat) and not parts(area, old))
            for area in joined
        ),
        "boosts_area": lambda: raised and spent[0] in "XP",
        "frees_area": lambda: raised and spent == ["K"] and played.tile == "C",
        "spoils_area": lambda: (
            not table.rules.solo
            and hint.rival != seat
            and any(
                a.owner == hint.rival and a.points > area.points
                for area in named
                for a in parts(area, old)
            )
        ),
        "breaks_area": lambda: (
            hint.rival != seat
            and any(
                (a.material, a.owner) == (hint.material, hint.rival) and len(parts(a, new)) != 1
                for a in old
            )
        ),
        "adds_to_majority": lambda: table.rules.games > 1 and any(a.owner == seat for a in sized),
        "fills_gap": lambda: (
            table.rules.solo and sized and all(area.material != hint.material for area in old)
        ),
        "builds_group": lambda: (
            not any(cell in area.cells for area in new)
            and hint.material
            in [
                (scored or after.table).board.at((cell[0] + x, cell[1] + y))
                for x, y in ((0, 1), (1, 0), (0, -1), (-1, 0))
            ]
        ),
        "unloads_cat": lambda: (
            "C" in spent
            and not any(getattr(fact, "came_back", 0) and fact.tile == "C" for fact in facts)
        ),
        "unloads_tile": lambda: (
            table.phase == "end" and set(hint.tiles) <= set(spent) & set("OCXP")
        ),
        "plays_out": lambda: table.phase == "end" and kept.total() < len(hand),
        "keeps_options": lambda: (
            hint.tiles
            and all(
                tile in kept and gone in "CMFO" and (tile in "XPK" or rank(tile) > rank(gone))
                for tile in hint.tiles
                for gone in spent
            )
        ),
        "bides_time": lambda: gains[seat][1] <= 0,
    }[hint.reason]()


def test_every_reason_is_true_of_its_move():
    met, rng = Counter(), Rng(derive_seed("moves"))
    for seed in range(24):
        options = (SHORT, Options("quick"), Options())[seed % 3]
        levels = [("easy", "normal")[seed // 12]] * (1 + seed % 4)
        for step in list(play_match(levels, seed, options))[:-1]:
            state = step.state
            view = GAME.view(state, state.table.turn)
            for level in ("random", "easy", "normal"):
                hint = explain(view, GAME.choose(view, level, rng))
                assert hint.reason == "no_move" or is_true(hint, state), (hint, view)
                met[hint.reason] += 1
    assert set(met) >= set(Reason.__args__) - {"no_move"}, met


def test_the_best_move_comes_first():
    found = hints(GAME.view(position("FFFSFFFP", "F", ""), 0))
    assert (found[0].reason, found[0].points) == ("claims_area", 32)


def test_a_hand_with_no_move_and_a_player_not_on_turn():
    state = position("CSC", "CCC", "MMM", **MAIN)
    assert hints(GAME.view(state, 0)) == (Hint(Scrap("C"), "no_move"),)
    assert hints(GAME.view(state, 1)) == hints(GAME.view(state, None)) == ()


@pytest.mark.parametrize("seats", [1, 3])
def test_different_legal_moves_that_owe_nothing_to_hidden_tiles(seats):
    for step in list(play_match(["easy"] * seats, 3, Options("quick")))[:-1:6]:
        state, seat = step.state, step.state.table.turn
        found = hints(GAME.view(state, seat))
        assert 1 <= len({hint.move for hint in found}) == len(found) <= 3
        assert not any(isinstance(GAME.apply(state, seat, hint.move), Refusal) for hint in found)
        redealt = reshuffle_hidden(state, seat, Rng(derive_seed("other")))
        assert hints(GAME.view(redealt, seat)) == found
