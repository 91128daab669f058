import subprocess
import sys

import pytest

from engine.catalog import NAMES, load_game
from engine.game import rank_by


def test_ties_share_the_better_place():
    assert rank_by([5, 9, 5, 1]) == (2, 1, 2, 4)
    assert rank_by([(1, 2), (1, 3), (1, 3)]) == (3, 1, 1)


def test_the_catalog_gives_each_game_under_its_own_name():
    assert tuple(load_game(name).name for name in NAMES) == NAMES
    with pytest.raises(KeyError):
        load_game("words")


def test_loading_one_game_imports_no_other_game_and_no_dictionary():
    script = "import sys, engine.catalog as c; c.load_game('tanen'); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "engine.tanen" in loaded
    assert loaded.isdisjoint({"engine.mahjong", "engine.majoris", "sudachipy", "wordfreq"})
