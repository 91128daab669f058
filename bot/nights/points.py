"""What a place is worth. Tables of every size pay the same for first, last and on average."""

from collections.abc import Sequence

FIRST, LAST, WALKED_OUT = 10, 2, 0
DRAW = (FIRST + LAST) // 2


def points_for(places: Sequence[int], seat: int) -> int:
    """By the share of the other seats, CPUs too, that this one beat. A tie counts as half."""
    own, others = places[seat], len(places) - 1
    if not others:
        return DRAW
    beaten = sum(place > own for place in places) + (places.count(own) - 1) / 2
    return round(LAST + (FIRST - LAST) * beaten / others)
