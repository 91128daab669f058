from types import SimpleNamespace

import pytest

from engine.game import Record, Tagged
from engine.majoris.game import Majoris
from engine.saves import UnreadableSaveError, decode_fact, decode_state, encode


class Heap(Record, frozen=True):
    stones: tuple[int, ...]
    turn: int = 0


class Took(Tagged, frozen=True):
    stones: tuple[int, ...]


def upgrade(stored, version):
    """Format 1 had `count`, format 2 renamed it `stones`, and format 3 made that a list."""
    if version == 1:
        stored["stones"] = stored.pop("count")
        return stored
    return stored | {"stones": [stored["stones"]]}


NIM = SimpleNamespace(name="nim", version=3, state_type=Heap, fact_type=Took, upgrade=upgrade)


def test_a_state_and_a_fact_round_trip():
    assert decode_state(NIM, encode(Heap((3, 4), 1)), 3) == Heap((3, 4), 1)
    assert decode_fact(NIM, encode(Took((2,))), 3) == Took((2,))


def test_old_formats_go_through_each_upgrade_in_turn():
    assert decode_state(NIM, b'{"count": 7}', 1) == Heap((7,))
    assert decode_state(NIM, b'{"stones": 7, "turn": 1}', 2) == Heap((7,), 1)
    assert decode_fact(NIM, b'{"type": "Took", "count": 2}', 1) == Took((2,))


def test_a_newer_format_is_not_guessed_at():
    with pytest.raises(UnreadableSaveError, match="newer release"):
        decode_state(NIM, encode(Heap((1,))), 4)


@pytest.mark.parametrize(
    "data", [b"", b'{"stones": [1', b"{}", b'{"stones": "x"}', b'{"stones": [], "x": 1}', b"\xff"]
)
def test_damaged_data_is_reported(data):
    with pytest.raises(UnreadableSaveError, match="damaged nim"):
        decode_state(NIM, data, 3)


def test_a_format_that_a_game_cannot_upgrade_is_reported():
    with pytest.raises(UnreadableSaveError, match="cannot read format 0"):
        decode_state(Majoris(), b"{}", 0)
