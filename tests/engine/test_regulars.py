from collections import Counter

import pytest

from bot.ui.faces import draw_face
from bot.ui.pictures import drawable
from bot.ui.text import LANGUAGES, SHARED
from engine.catalog import load_game
from engine.regulars import REGULARS
from tests.benchmarks.regulars import measure


def test_there_are_three_at_each_level_each_with_a_face_of_its_own():
    assert Counter(each.level for each in REGULARS.values()) == {"easy": 3, "normal": 3, "hard": 3}
    assert len(set(map(draw_face, REGULARS))) == 9


@pytest.mark.parametrize("language", LANGUAGES)
def test_pictures_can_draw_all_that_they_say(language):
    for name in REGULARS:
        for part in ("name", "won", "lost"):
            line = SHARED[language](f"regular.{name}.{part}")
            assert len(drawable(line)) >= len(line)


@pytest.mark.parametrize(
    ("game", "name", "matches"),
    [
        ("tanen", "omusubi", 8),
        ("tanen", "kyusu", 8),
        ("tanen", "tengu", 2),
        ("majoris", "taiyaki", 8),
        ("majoris", "chochin", 12),
        ("mahjong", "chochin", 8),
    ],
)
def test_a_taste_shows_in_play(game, name, matches):
    _, own, others = measure(load_game(game), name, matches)
    assert own > 1.5 * others
