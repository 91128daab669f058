import pytest

from engine.majoris.areas import find_areas
from tests.engine.majoris.support import board


def scored(rows, modifiers="tile"):
    return [(a.material, a.size, a.points) for a in find_areas(board(rows), modifiers=modifiers)]


@pytest.mark.parametrize(
    ("rows", "by_tile", "by_area"),
    [
        ("MMM", 3, 3),
        ("FFF", 9, 9),
        ("OOO", 15, 15),
        ("OOOOOOO", 35, 35),
        pytest.param("OOOOOOOO", 35, 35, id="only seven tiles earn base points"),
        pytest.param("OOOC OOO OOO", 26, 34, id="a cat spoils all nine"),
        ("PMMMMX", 48, 18),
        ("CMMMMMC", 0, 3),
        pytest.param("CFFFC .C.C", 0, 5, id="never below zero"),
        pytest.param("MMM MPM MMM", 47, 12, id="a modifier counts once however often it touches"),
        pytest.param("XFFFX", 36, 36, id="two doublers"),
        pytest.param("PFFFP", 39, 19, id="two plus tiles"),
        pytest.param("CFFFX", 12, 16, id="doubling comes last"),
        pytest.param("FFF. ...C", 9, 9, id="a corner is no touch"),
        pytest.param("KFFFS", 9, 9, id="a skull and the start tile are blanks"),
    ],
)
def test_points(rows, by_tile, by_area):
    assert [points for *_, points in scored(rows)] == [by_tile]
    assert [points for *_, points in scored(rows, "area")] == [by_area]


@pytest.mark.parametrize("rows", ["MM", "MMFF", "M.M .M.", "CCC", "PPP", "KKK", "MMSM", "..M MM."])
def test_what_is_no_area(rows):
    assert scored(rows) == []


def test_a_modifier_counts_for_every_area_that_it_touches():
    assert scored("MMMPFFF") == [("M", 3, 18), ("F", 3, 24)]


def test_areas_come_in_reading_order():
    assert [material for material, *_ in scored("..O.F MMO.F M.O.F")] == ["O", "F", "M"]


def test_solo_owns_the_best_area_of_each_material():
    areas = find_areas(board("MMMM.MMMP FFF.FFF"), solo=True)
    assert [(a.points, a.owner) for a in areas] == [(4, None), (18, 0), (9, 0), (9, None)]
