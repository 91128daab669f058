"""A board for searching: changed in place, with its groups kept up to date."""

from msgspec import Struct
from msgspec.structs import replace

from engine.majoris.areas import AREA_SIZE, Modifiers, area_points
from engine.majoris.board import CAT, DOUBLE, MATERIALS, PLUS, VALUES
from engine.majoris.grid import FRAME, Grid, around, barred_to_cats, groups
from engine.majoris.model import Table

NOBODY = -1
Claim = tuple[int, int, int]
"""A face-up marker: how many were placed before it, its seat and its cell. Newer is greater."""
UNCLAIMED: Claim = (-1, NOBODY, 0)


class Group(Struct, frozen=True, gc=False):
    cells: int
    rim: int
    size: int
    worth: int
    """Its points by the formula, even if it is too small to score them."""
    claim: Claim


class Forest(Struct):
    stride: int
    modifiers: Modifiers
    room: int
    """The cells that the search may fill. Exact for the first move, generous after it."""
    rings: tuple[int, ...]
    """Ever larger squares round the middle of the board."""
    tiles: int
    cats: int
    plus: int
    double: int
    marked: int
    groups: dict[str, list[Group]]
    """By material. The lists are replaced and never changed, so that copies can share them."""

    @classmethod
    def of(cls, table: Table, grid: Grid) -> "Forest":
        board, reach = table.board, grid.margin - 1
        room = grid.box(reach, reach)
        if table.rules.frame:
            room = grid.box(min(reach, FRAME - board.width), min(reach, FRAME - board.height))
        forest = cls(
            grid.stride,
            table.rules.modifiers,
            room,
            tuple(
                grid.box(min(0, half - board.width // 2), min(0, half - board.height // 2))
                for half in (2, 3, 4, 5, 6)
            ),
            grid.tiles,
            grid.cats,
            grid.where(PLUS),
            grid.where(DOUBLE),
            grid.mask(marker.cell for marker in table.markers),
            {},
        )
        claims = [
            (age, marker.seat, grid.bit(marker.cell))
            for age, marker in enumerate(table.markers)
            if marker.face_up
        ]
        for material in MATERIALS:
            forest.groups[material] = forest._pieces(material, grid.where(material), claims)
        return forest

    def copy(self) -> "Forest":
        return replace(self, groups=self.groups.copy())

    def open_cells(self) -> int:
        return around(self.tiles, self.stride) & self.room & ~self.tiles

    def central(self, cells: int) -> int:
        """One of `cells`, if any, near the middle: a compact board is easier to read."""
        for ring in self.rings:
            if inside := cells & ring:
                return inside & -inside
        return cells & -cells

    def cat_cells(self) -> int:
        return self.open_cells() & ~barred_to_cats(self.tiles, self.cats, self.stride)

    def group(self, material: str, cells: int, claim: Claim) -> Group:
        rim, size = around(cells, self.stride) & ~cells, cells.bit_count()
        worth = area_points(
            VALUES[material],
            size,
            (rim & self.cats).bit_count(),
            (rim & self.plus).bit_count(),
            (rim & self.double).bit_count(),
            self.modifiers,
        )
        return Group(cells, rim, size, worth, claim)

    def _pieces(self, material: str, cells: int, claims: list[Claim]) -> list[Group]:
        return [
            self.group(material, piece, max([UNCLAIMED, *(c for c in claims if c[2] & piece)]))
            for piece in groups(cells, self.stride)
        ]

    def add_material(self, material: str, bit: int, seat: int = NOBODY) -> None:
        """Place a material, with the marker of `seat` unless that is nobody."""
        cells, claim, others = bit, UNCLAIMED, []
        for group in self.groups[material]:
            if group.rim & bit:
                cells |= group.cells
                claim = max(claim, group.claim)
            else:
                others.append(group)
        if seat != NOBODY:
            claim = (self.marked.bit_count(), seat, bit)
            self.marked |= bit
        self.tiles |= bit
        self.groups[material] = [*others, self.group(material, cells, claim)]

    def toggle(self, modifier: str, bit: int) -> None:
        """Put a cat, +5 or ×2 on a cell, or take it off, without rescoring the groups."""
        if modifier == CAT:
            self.cats ^= bit
        elif modifier == PLUS:
            self.plus ^= bit
        else:
            self.double ^= bit

    def set_modifier(self, modifier: str, bit: int) -> None:
        """Place a cat, +5 or ×2. On a cell that has a cat, this covers it with a skull."""
        self.toggle(modifier, bit)
        self.tiles |= bit
        for material, old in self.groups.items():
            self.groups[material] = [
                self.group(material, group.cells, group.claim) if group.rim & bit else group
                for group in old
            ]

    def lift(self, bit: int) -> str:
        """Replace the material on a cell with a skull, and say which material it was."""
        for material, old in self.groups.items():
            for group in old:
                if group.cells & bit:
                    pieces = self._pieces(material, group.cells ^ bit, [group.claim])
                    self.groups[material] = [g for g in old if g is not group] + pieces
                    return material
        raise ValueError("no material on that cell")

    def solo_points(self) -> int:
        return sum(
            max([group.worth for group in found if group.size >= AREA_SIZE], default=0)
            for found in self.groups.values()
        )
