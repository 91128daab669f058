"""Rates the promising moves of one turn, without looking at the turns of others.

Ratings are integers, in tenths of a point, so that every machine agrees on them.
"""

from msgspec import Struct

from engine.majoris.areas import AREA_SIZE
from engine.majoris.board import CAT, MATERIALS, MOTH, MUSHROOM, ORE, SKULL, Tile
from engine.majoris.cpu.forest import NOBODY, UNCLAIMED, Forest, Group
from engine.majoris.cpu.world import Play, World
from engine.majoris.grid import around, bits
from engine.majoris.legal import NEVER_ALONE
from engine.majoris.model import Hand, without

OWN = 10
RIVAL = -5
WITHIN_REACH = 7
"""The weight of an area that the player can still put a marker on."""
STRANDED = -30
FEW_LIBERTIES = 2

Rated = tuple[int, Play]
Spot = tuple[int, int, int]
"""A rating, a cell and, for a skull that moves a material, where that goes."""


class Style(Struct, frozen=True):
    keep: dict[str, int]
    """What it is worth to hold each tile before the end phase."""
    unheld: int
    """Before the end phase, the weight of a material that the player does not hold."""
    foresight: int
    """How many rounds before the end phase the player starts to save tiles for the best areas."""
    wanted: tuple[str, ...] = ()
    """The materials whose majority the player still needs."""


MAJORITY_POINTS_A_TILE = 4


class Judge:
    """Rates moves for the seat on turn. `wide` adds blocks and splits to those considered."""

    def __init__(self, world: World, style: Style, *, wide: bool = False) -> None:
        self.world, self.style, self.wide = world, style, wide
        self.seat = world.turn
        self.hand = world.hands[world.turn]
        self.ending = not world.deck
        self.markers = world.markers[world.turn] if self.ending else 0
        self.open = world.forest.open_cells()
        saving = 0 < len(world.deck) <= style.foresight * len(world.hands)
        self.prizes = self._prizes() if saving else {}

    def _prizes(self) -> dict[str, int]:
        """For each tile that can take an area, what the best one within reach would bring."""
        prizes = {
            material: max([self._worth(material, g) for g in found if g.rim & self.open], default=0)
            for material, found in self.world.forest.groups.items()
        }
        prizes[SKULL] = max(prizes.values())
        return {tile: WITHIN_REACH * worth for tile, worth in prizes.items()}

    def _worth(self, material: str, group: Group) -> int:
        wanted = material in self.style.wanted
        return group.worth + MAJORITY_POINTS_A_TILE * group.size * wanted

    def rated(self) -> list[Rated]:
        """Legal moves, at least one if there is any. Never a scrap."""
        hand = self.hand
        spots = {
            tile: self._spots(tile) for tile in hand if len(hand) > 1 or tile not in NEVER_ALONE
        }
        best = {tile: max(found)[0] for tile, found in spots.items() if found}
        rated = []
        for tile in best:
            rest = without(hand, tile)
            for discard in dict.fromkeys(rest) if tile == ORE else (None,):
                share, later = self._outlook(tile, without(rest, discard), best)
                for gain, bit, destination in spots[tile] if self.wide else (max(spots[tile]),):
                    play = Play(tile, bit, discard, destination)
                    rated.append((gain * share // 10 + later, play))
        return rated

    def best(self) -> Play | None:
        """The best-rated move, or None for a pass."""
        if rated := self.rated():
            return max(rated, key=lambda entry: entry[0])[1]
        return None if self.ending else Play(min(self.hand, key=self.style.keep.__getitem__))

    def _outlook(self, tile: Tile, rest: Hand, best: dict[Tile, int]) -> tuple[int, int]:
        """How many tenths of this tile's gain will last, and what the rest of the hand promises."""
        if not self.ending:
            keep, prizes = self.style.keep, self.prizes
            return 10, sum([keep[t] for t in rest]) + sum([prizes.get(t, 0) for t in set(rest)])
        if self.world.waiting:
            rest = (*rest, self.world.waiting)
        claims = tile in MATERIALS or tile == SKULL
        return 5 if claims and rest else 10, _promise(rest, self.markers - claims, best)

    def _value(self, material: str, group: Group, held: bool) -> int:
        if not self.ending:
            weight = OWN if held else self.style.unheld
            return weight * group.worth // (1 if group.size >= AREA_SIZE else 2)
        owner = group.claim[1]
        if group.size < AREA_SIZE:
            return group.worth if owner == self.seat else 0
        weight = WITHIN_REACH if held else 0 if owner == NOBODY else RIVAL
        return (OWN if owner == self.seat else weight) * self._worth(material, group)

    def _holds(self, material: str, rest: Hand) -> bool:
        return (material in rest or SKULL in rest) and (self.markers > 0 or not self.ending)

    def _spots(self, tile: Tile) -> list[Spot]:
        forest, rest = self.world.forest, without(self.hand, tile)
        if tile in MATERIALS:
            return self._material_spots(forest, tile, not self.ending and self._holds(tile, rest))
        if tile != SKULL:
            return self._modifier_spots(
                tile, forest.cat_cells() if tile == CAT else self.open, rest
            )
        spots = self._modifier_spots(CAT, forest.cats, rest) if rest else []
        for material in MATERIALS:
            spots += self._relocations(material, not self.ending and self._holds(material, rest))
        return spots

    def _blocks(self) -> int:
        """The last free cells beside areas: whoever fills them decides those areas for good."""
        cells = 0
        for found in self.world.forest.groups.values():
            for group in found:
                free = group.rim & self.open
                if group.size >= AREA_SIZE and group.worth and free.bit_count() <= FEW_LIBERTIES:
                    cells |= free
        return cells

    def _material_spots(self, forest: Forest, material: str, held: bool) -> list[Spot]:
        found, stride = forest.groups[material], forest.stride
        catless = ~around(forest.cats, stride)
        once = twice = cells = 0
        for group in found:
            if free := group.rim & self.open:
                twice |= once & free
                once |= free
                if group.size > 1 or not self.ending:
                    cells |= forest.central(free & catless or free)
        apart = forest.central(self.open & ~once)
        cells |= twice | once & around(forest.plus | forest.double, stride) | apart
        if self.wide:
            cells |= once | self._blocks()
        spots = []
        for bit in bits(cells or self.open):
            joined, claim, before = bit, UNCLAIMED, 0
            for group in found:
                if group.rim & bit:
                    joined |= group.cells
                    claim = max(claim, group.claim)
                    before += self._value(material, group, held)
            group = forest.group(material, joined, (0, self.seat, bit) if self.markers else claim)
            gain = self._value(material, group, held) - before
            if self.markers and not group.rim & forest.room & ~forest.tiles:
                gain *= 2  # Shut in, so nobody can take it back.
            spots.append((gain, bit, 0))
        return spots

    def _modifier_spots(self, modifier: str, allowed: int, rest: Hand) -> list[Spot]:
        forest = self.world.forest
        # A modifier changes a group by the same amount from any cell beside it.
        effects, once, twice, cells = [], 0, 0, 0
        for material, found in forest.groups.items():
            held = self._holds(material, rest)
            for group in found:
                if (near := group.rim & allowed) and (group.size >= AREA_SIZE or not self.ending):
                    bit = near & -near
                    forest.toggle(modifier, bit)
                    after = forest.group(material, group.cells, group.claim)
                    forest.toggle(modifier, bit)
                    gain = self._value(material, after, held) - self._value(material, group, held)
                    effects.append((near, gain))
                    twice |= once & near
                    once |= near
        for near in (allowed & ~once, *(near & ~twice for near, _ in effects)):
            cells |= forest.central(near)
        cells |= twice | (allowed & self._blocks() if self.wide else 0)
        return [
            (sum([gain for near, gain in effects if near & bit]), bit, 0) for bit in bits(cells)
        ]

    def _relocations(self, material: str, held: bool) -> list[Spot]:
        forest = self.world.forest
        movable = [group for group in forest.groups[material] if group.cells & ~forest.marked]
        if not movable:
            return []
        sources = min(movable, key=lambda group: group.size).cells & ~forest.marked
        sources &= -sources
        if self.wide:
            for group in movable:
                if group.claim[1] not in (NOBODY, self.seat):
                    sources |= group.cells & ~forest.marked
        before = sum([self._value(material, group, held) for group in forest.groups[material]])
        spots = []
        for source in bits(sources):
            lifted = forest.copy()
            lifted.lift(source)
            loss = before - sum([self._value(material, g, held) for g in lifted.groups[material]])
            best = sorted(self._material_spots(lifted, material, held))[-2:]
            spots += [(gain - loss, source, bit) for gain, bit, _ in best]
        return spots


def _promise(hand: Hand, markers: int, best: dict[Tile, int]) -> int:
    """What an end-phase hand may still bring if it is played in the best order.

    An area taken before the last turn may be taken back, so it counts half.
    """
    if not hand:
        return 0
    if len(hand) == 1 and hand[0] in NEVER_ALONE:
        return STRANDED
    totals = []
    for tile in hand:
        rest, gain = without(hand, tile), best.get(tile, 0)
        claims = tile in (MOTH, MUSHROOM, ORE, SKULL)
        for kept in [without(rest, discard) for discard in rest] if tile == ORE else (rest,):
            share = 8 if not claims else 0 if markers <= 0 else 5 if kept else 10
            totals.append(gain * share // 10 + _promise(kept, markers - claims, best))
    return max(totals)
