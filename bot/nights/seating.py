"""How many tables a round has, and who sits at each."""

from collections.abc import Mapping
from itertools import islice

from engine.rng import Rng

_BEST_SIZE = 4


def table_sizes(people: int, seat_counts: range) -> list[int]:
    """People at each table, largest first. No two tables differ by more than one."""

    def cost(tables: int) -> tuple[int, float]:
        cpus = max(0, tables * seat_counts[0] - people)
        return cpus, abs(people / tables - _BEST_SIZE)

    fewest = -(-people // seat_counts[-1])
    # Nobody sits alone, unless the game's seats leave no choice.
    tables = min(range(fewest, max(fewest, people // 2) + 1), key=cost)
    size, larger = divmod(people, tables)
    return [size + (number < larger) for number in range(tables)]


def seat_by_points(points: Mapping[int, int], seat_counts: range, rng: Rng) -> list[list[int]]:
    """The users at each table, with the leaders at the first. Lots settle equal points."""
    by_lot = rng.sample(sorted(points), len(points))
    in_order = iter(sorted(by_lot, key=lambda user_id: -points[user_id]))
    return [list(islice(in_order, size)) for size in table_sizes(len(points), seat_counts)]
