import pytest

from engine.game import Refusal
from engine.majoris.game import GAME
from engine.majoris.model import Place, PlaySkull
from engine.majoris.preview import preview
from engine.options import Options
from engine.rng import Rng, derive_seed
from tests.engine.majoris.support import act, play_match, position


def look(state, move):
    return preview(GAME.view(state, 0), move)


def changes(state, move):
    def brief(areas):
        return [(area.size, area.points, area.owner) for area in areas]

    return [(brief(change.before), brief(change.after)) for change in look(state, move).changes]


def test_a_new_area():
    assert changes(position("MMMSFF", "FM", "M"), Place("F", (6, 0))) == [([], [(3, 9, 0)])]


def test_a_merge_that_takes_an_area():
    state = position("FFF.FFF ..MSM", "FM", "M", markers=[(1, (0, 0))])
    assert changes(state, Place("F", (3, 0))) == [([(3, 9, 1), (3, 9, None)], [(7, 21, 0)])]
    assert look(state, Place("F", (3, 0))).gains == (21, -9)


def test_a_split_and_an_area_broken_up():
    move = PlaySkull((3, 0), (0, 2))
    state = position("FFFFFFF S", "KM", "M", markers=[(1, (0, 0))])
    assert changes(state, move) == [([(7, 21, 1)], [(3, 9, 1), (3, 9, None)])]
    assert changes(position("MMFFF S", "KM", "M"), move) == [([(3, 9, None)], [])]


def test_a_cat_changes_each_area_that_it_touches():
    assert changes(position("FFF.OOO ..MSM", "CM", "M"), Place("C", (3, 0))) == [
        ([(3, 9, None)], [(3, 6, None)]),
        ([(3, 15, None)], [(3, 12, None)]),
    ]


@pytest.mark.parametrize(
    ("hand", "waiting", "move", "stranded", "avoidable"),
    [
        ("MC", None, Place("M", (1, 0)), "C", True),
        ("MC", None, Place("C", (1, 0)), "", False),
        ("MXP", None, Place("M", (1, 0)), "XP", True),
        ("MO", None, Place("M", (1, 0)), "O", True),
        ("MOC", None, Place("M", (1, 0)), "", False),
        ("MOC", None, Place("O", (1, 0), "M"), "C", True),
        ("XC", None, Place("X", (1, 0)), "C", False),
        ("MC", "F", Place("M", (1, 0)), "", False),
        ("MOO", "O", Place("M", (1, 0)), "OOO", True),
        ("M", "C", Place("M", (1, 0)), "C", False),
    ],
)
def test_stranding(hand, waiting, move, stranded, avoidable):
    effect = look(position("S", hand, "M", waiting=waiting), move)
    assert ("".join(effect.stranded), effect.stranding_avoidable) == (stranded, avoidable)


def test_a_rivals_ore_can_free_a_stranded_tile():
    state, move = position("S", "MC", "OF"), Place("M", (1, 0))
    assert look(state, move).may_be_passed_a_tile
    assert not look(position("S", "MC", "O"), move).may_be_passed_a_tile
    end, _ = act(state, move, Place("O", (2, 0), "F"), Place("C", (3, 0)), Place("F", (4, 0)))
    assert end.table.result.scores[0].penalty == 0


def test_a_stranding_that_is_called_certain_always_happens():
    rng, certain, freed = Rng(derive_seed("endings")), 0, 0
    for seed in range(150):
        for step in play_match(
            ["easy"] * (2 + seed % 3), seed, Options("quick", {"small_deck": True})
        ):
            state, seat = step.state, step.state.table.turn
            if state.table.phase != "end":
                continue
            move = GAME.choose(GAME.view(state, seat), "random", rng)
            effect = preview(GAME.view(state, seat), move)
            for _ in range(4 if effect.stranded else 0):
                end, _ = act(state, move)
                while not end.table.result:
                    end, _ = act(end, GAME.choose(GAME.view(end, end.table.turn), "random", rng))
                assert end.hands[seat] or effect.may_be_passed_a_tile
                certain += not effect.may_be_passed_a_tile
                freed += not end.hands[seat]
    assert certain > 100 and freed > 10, (certain, freed)


def test_nothing_is_stranded_before_the_end_phase():
    effect = look(position("S", "OCC", "MMM", deck="F"), Place("O", (1, 0), "C"))
    assert (effect.stranded, effect.discard_comes_back) == ((), True)


def test_an_illegal_move_has_no_preview():
    state = position("S", "M", "M")
    assert look(state, Place("M", (0, 0))) == Refusal("cell_taken")
    assert preview(GAME.view(state, 1), Place("M", (1, 0))) == Refusal("not_your_turn")
