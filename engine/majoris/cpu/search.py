"""The hard CPU: tries its best moves against many guesses at the hidden tiles."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from engine.majoris.areas import AREA_SIZE
from engine.majoris.board import CAT, DOUBLE, MATERIALS, MOTH, MUSHROOM, ORE, PLUS, SKULL, TILES
from engine.majoris.cpu.forest import NOBODY
from engine.majoris.cpu.judgement import Judge, Style
from engine.majoris.cpu.world import Guesser, Play, World
from engine.majoris.facts import CHIPS_PER_MAJORITY
from engine.majoris.model import Table
from engine.majoris.scoring import CHIPS_BY_PLACE
from engine.rng import Rng

T = TypeVar("T")

BUILDER = Style(
    keep={SKULL: 100, ORE: 100, MUSHROOM: 100, MOTH: 0, DOUBLE: 0, PLUS: 0, CAT: -400},
    unheld=10,
    foresight=3,
)
"""Builds whatever grows most, gets rid of cats, and thinks of the end phase when it is near."""
HOARDER = Style(
    keep={SKULL: 1500, ORE: 700, MUSHROOM: 600, MOTH: 200, DOUBLE: 300, PLUS: 300, CAT: -400},
    unheld=-3,
    foresight=6,
)
"""Saves the tiles that take areas in the end phase, and builds only what those can take."""
SOLOIST = Style(keep=dict.fromkeys(TILES, 0) | {CAT: -400}, unheld=10, foresight=0)

MARGIN = 3
CANDIDATES = 12
ROUNDS_AHEAD = 2
"""How many rounds before the end phase the search starts."""
MAJORITY_POINTS = 80
"""What a majority is worth before the last game, in which it outweighs any points."""


def style_for(table: Table, seat: int, style: Style) -> Style:
    if table.rules.solo:
        return SOLOIST
    standing = table.standings[seat]
    if table.rules.games == 1 or standing.graduates:
        return style
    keep = style.keep
    if style is HOARDER and standing.games:
        keep = keep | {material: keep[material] + 600 for material in standing.needed}
    return replace(style, keep=keep, wanted=standing.needed)


_EAGERNESS = 250


def eager_for(favourite: str, style: Style) -> Style:
    """It would rather play that tile than hold it."""
    if not favourite:
        return style
    return replace(style, keep=style.keep | {favourite: style.keep[favourite] - _EAGERNESS})


def race(
    entries: list[T], guess: Callable[[], World], rate: Callable[[T, World], int], trials: int
) -> list[T]:
    """Order `entries` best first by successive halving, in about `trials` calls of `rate`.

    All entries meet the same guesses, so that luck favours none of them.
    """
    totals = [0] * len(entries)
    order, running = list(range(len(entries))), len(entries)
    rounds = max(1, (running - 1).bit_length() - 1)
    for _ in range(rounds if running > 1 else 0):
        for _ in range(max(1, trials // (rounds * running))):
            world = guess()
            for index in order[:running]:
                totals[index] += rate(entries[index], world.copy())
        order[:running] = sorted(order[:running], key=lambda index: -totals[index])
        running = (running + 1) // 2
    return [entries[index] for index in order]


def shortlist(world: World, style: Style, count: int) -> list[Play]:
    """The best-rated moves, taken in turn from each way to spend the hand."""
    rated = sorted(Judge(world, style, wide=True).rated(), key=lambda entry: -entry[0])
    ratings: dict[object, list[int]] = {}
    ranked = []
    for rating, play in rated:
        seen = ratings.setdefault((play.tile, play.discard), [])
        # Cells with one rating are mostly the same move, so other ratings go ahead of them.
        ranked.append((len(set(seen)) + 2 * seen.count(rating), play))
        seen.append(rating)
    return [play for _, play in sorted(ranked, key=lambda entry: entry[0])[:count]]


def play_out(world: World, styles: list[Style]) -> None:
    passes = 0
    while passes < len(styles):
        play = Judge(world, styles[world.turn]).best() if world.hands[world.turn] else None
        passes = 0 if play or world.waiting else passes + 1
        world.advance(play)


def strengths(table: Table, world: World) -> list[int]:
    """How each seat stands in the match after this game, in points."""
    points = [-len(hand) for hand in world.hands]
    tiles = {material: [0] * len(points) for material in MATERIALS}
    for material, owned in tiles.items():
        for group in world.forest.groups[material]:
            if group.size >= AREA_SIZE and (owner := group.claim[1]) != NOBODY:
                points[owner] += group.worth
                owned[owner] += group.size
    if table.rules.games == 1:
        return points
    worth = MAJORITY_POINTS * (5 if table.game == table.rules.games else 1)
    result = []
    for seat, standing in enumerate(table.standings):
        chips = standing.chips
        if not any(owned[seat] for owned in tiles.values()):
            chips += CHIPS_BY_PLACE.get(sum(other >= points[seat] for other in points), 0)
        missing = sum(not 0 < tiles[m][seat] == max(tiles[m]) for m in standing.needed)
        missing = max(0, missing - chips // CHIPS_PER_MAJORITY)
        result.append(standing.points + points[seat] - worth * missing)
    return result


def ranked_plays(guesser: Guesser, rng: Rng, turns: int, favourite: str = "") -> list[Play]:
    """The best moves first, after simulating about `turns` turns. Empty if there is no move."""
    view = guesser.view
    table, seat = view.table, view.table.turn
    styles = [
        style_for(table, other, HOARDER if other == seat else BUILDER)
        for other in range(table.rules.seats)
    ]
    plays = shortlist(guesser.deal(rng), eager_for(favourite, styles[seat]), CANDIDATES)
    if view.deck > ROUNDS_AHEAD * table.rules.seats:
        return plays
    # A lead counts for less and less as it grows, and for less with games still to play.
    doubt = 20 + 60 * (table.rules.games - table.game)

    def rate(play: Play, world: World) -> int:
        world.advance(play)
        play_out(world, styles)
        others = strengths(table, world)
        lead = others.pop(seat) - max(others)
        return 10_000 * lead // (abs(lead) + doubt)

    length = view.deck + sum(view.hand_sizes) + 2
    return race(plays, lambda: guesser.deal(rng), rate, turns // length)
