from hypothesis import given, settings
from hypothesis import strategies as st

from engine.majoris.areas import find_areas
from engine.majoris.notation import areas_among, parse_tiles
from tests.engine.majoris.support import board

ROWS = st.lists(st.text("MMMFFOOOCXPKS.", min_size=1, max_size=9), min_size=1, max_size=9)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(ROWS, st.sampled_from(["tile", "area"]))
def test_a_typed_board_scores_as_it_would_in_play(rows, modifiers):
    text = "\n".join(rows)
    played = find_areas(board(text), modifiers=modifiers)
    assert tuple(areas_among(parse_tiles(text), modifiers)) == played
