"""Solo play. The top score needs all three areas to touch both the +5 and the ×2.

One shape allows that: a 5 × 5 ring of two materials and the two specials, round the third.

    F F P M M
    F S O O M
    F O O O M
    F . O O M
    F F X M M

The CPU tries the layouts that fit the board best, and free play too.
"""

from collections.abc import Iterator
from itertools import permutations

from engine.majoris.board import CAT, DOUBLE, MATERIALS, ORE, PLUS, SKULL, Cell, Tile
from engine.majoris.cpu.forest import Forest
from engine.majoris.cpu.judgement import Judge
from engine.majoris.cpu.search import SOLOIST, race, shortlist
from engine.majoris.cpu.world import Guesser, Play, World
from engine.majoris.grid import Grid, around, bits, nth_bit
from engine.majoris.model import without
from engine.rng import Rng

MARGIN = 6
FREE_CANDIDATES = 8
LAST_TURNS = 5
MAX_FLAWS = 3

Layout = dict[Tile, int]
"""The cells meant for each kind of tile. Empty for free play."""

_RING: list[Cell] = [
    *((x, -1) for x in range(-1, 3)),
    *((3, y) for y in range(-1, 3)),
    *((x, 3) for x in range(3, -1, -1)),
    *((-1, y) for y in range(3, -1, -1)),
]
_INSIDE: list[Cell] = [(x, y) for y in range(3) for x in range(3) if x or y]
# Places on the ring for a special, the other lying opposite, and the inner cell left empty.
_GAPS: tuple[tuple[int, Cell], ...] = ((2, (0, 2)), (3, (2, 2)))


def layouts(grid: Grid) -> Iterator[Layout]:
    """The rings that fit round a start tile at (0, 0)."""
    for gap, spare in _GAPS:
        ring = _RING[gap:] + _RING[:gap]
        inside = [cell for cell in _INSIDE if cell != spare]
        parts = [grid.mask(p) for p in (inside, ring[1:8], ring[9:], ring[:1], ring[8:9])]
        for materials in permutations(MATERIALS):
            for specials in ((PLUS, DOUBLE), (DOUBLE, PLUS)):
                tiles: tuple[Tile, ...] = (*materials, *specials)
                yield dict(zip(tiles, parts, strict=True))


def _flaws(grid: Grid, layout: Layout) -> int:
    """How many tiles on the board are off their own cells, or on those of another."""
    wrong = 0
    for tile, cells in layout.items():
        wrong |= cells & grid.tiles ^ grid.where(tile)
    return wrong.bit_count()


def _fitting(world: World, layout: Layout) -> list[Play]:
    """The moves that fill a cell of the layout."""
    hand, free = world.hands[0], world.forest.open_cells()
    return [
        Play(tile, bit, discard)
        for tile in dict.fromkeys(hand)
        for discard in (dict.fromkeys(without(hand, ORE)) if tile == ORE else (None,))
        for bit in bits(layout.get(tile, 0) & free)
    ]


def _out_of_the_way(forest: Forest, layout: Layout, cells: int) -> int:
    meant = sum(layout.values())
    areas = meant & ~layout[PLUS] & ~layout[DOUBLE]
    cells &= ~meant
    return cells & ~around(areas, forest.stride) or cells


def follow(world: World, layout: Layout, rng: Rng) -> Play:
    """A quick move towards a layout: cats and the skull pay for ore whenever they can."""
    forest, hand = world.forest, world.hands[0]
    free = forest.open_cells()
    fits = [tile for tile in hand if layout.get(tile, 0) & free]
    junk: Tile | None = CAT if CAT in hand else SKULL if SKULL in hand else None
    if fits:
        others = [tile for tile in fits if tile != ORE]
        tile = ORE if not others or (junk and ORE in fits) else rng.choice(others)
        cells = layout[tile] & free
        for group in forest.groups.get(tile, ()):
            cells = cells & group.rim or cells
        discard = (junk or rng.choice(without(hand, ORE))) if tile == ORE else None
        return Play(tile, nth_bit(cells, rng.below(cells.bit_count())), discard)
    if layout and SKULL in hand and forest.cats:
        return Play(SKULL, forest.cats & -forest.cats)
    if layout and CAT in hand and (cells := _out_of_the_way(forest, layout, forest.cat_cells())):
        return Play(CAT, cells & -cells)
    return Judge(world, SOLOIST).best() or Play(hand[0])


def finish(
    world: World, layout: Layout, turns: int, rng: Rng, *, whims: bool = False
) -> list[Play]:
    """Play the remaining turns. With `whims`, now and then any move that fits the layout."""
    plays = []
    for _ in range(turns):
        odd = _fitting(world, layout) if whims and not rng.below(8) else []
        plays.append(rng.choice(odd) if odd else follow(world, layout, rng))
        world.advance(plays[-1])
    return plays


def ranked_plays(guesser: Guesser, rng: Rng, turns: int) -> list[Play]:
    """The best moves first, after simulating about `turns` turns. Empty if there is no move."""
    grid, turns_left = guesser.grid, guesser.view.turns_left
    world = guesser.deal(rng)
    free = shortlist(world, SOLOIST, FREE_CANDIDATES)
    if not free:
        return []
    flawed = [(_flaws(grid, layout), layout) for layout in layouts(grid)]
    fewest = min(flaws for flaws, _ in flawed)
    entries = [
        (play, layout)
        for flaws, layout in flawed
        if flaws == fewest <= MAX_FLAWS
        for play in _fitting(world, layout) or [follow(world, layout, rng), *free[:4]]
    ]
    # Free play is slow to simulate, and cannot beat a flawless ring that has time to close.
    if turns_left <= LAST_TURNS or fewest:
        turns //= 2
    else:
        free = []
    trials = turns // turns_left
    entries = rng.sample(entries, max(8, trials // 4)) + [(play, {}) for play in free]

    def rate(entry: tuple[Play, Layout], world: World) -> int:
        world.advance(entry[0])
        finish(world, entry[1], turns_left - 1, rng)
        return world.forest.solo_points()

    ranked = race(entries, lambda: guesser.deal(rng), rate, trials)
    return list(dict.fromkeys(play for play, _ in ranked))
