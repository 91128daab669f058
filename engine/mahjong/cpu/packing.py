"""Tiles counted in one integer, four bits a kind, so that one subtraction tests a whole word.

The top bit of each kind is a guard that a borrow clears. Scarce kinds take the high bits, as
searches cover the highest kind first and scarce tiles fit fewest words.
"""

from engine.mahjong.tiles import COPIES, KINDS

_ORDER = sorted(KINDS, key=lambda kind: -COPIES[kind])
UNIT = {kind: 1 << 4 * place for place, kind in enumerate(_ORDER)}
GUARDS = 8 * sum(UNIT.values())
_TWO_OF_EACH = 2 * sum(UNIT.values())


def pack(tiles: str) -> int:
    return sum(map(UNIT.__getitem__, tiles))


def top_kind(packed: int) -> str:
    return _ORDER[(packed.bit_length() - 1) >> 2]


def unpack(packed: int) -> str:
    tiles = ""
    while packed:
        tiles += (kind := top_kind(packed))
        packed -= UNIT[kind]
    return tiles


def pairs(guarded: int) -> int:
    """How many kinds have two or more left, after a subtraction from a guarded stock."""
    return ((guarded - _TWO_OF_EACH) & guarded & GUARDS).bit_count()


def shortfall(stock: int, packed: int) -> int:
    """The tiles of `packed` that the stock lacks."""
    rest, lacking = (stock | GUARDS) - packed, 0
    while borrowed := (~rest & GUARDS) >> 3:
        lacking += borrowed
        rest += borrowed
    return lacking
