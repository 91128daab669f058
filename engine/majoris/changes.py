"""How a move changes the areas."""

from msgspec import Struct

from engine.majoris.board import Area
from engine.majoris.facts import Shift


class Change(Struct, frozen=True):
    """Areas that become other areas.

    None before is a new area, and none after is one broken up. Several before is a merge, and
    several after is a split.
    """

    before: tuple[Area, ...]
    after: tuple[Area, ...]

    def summary(self) -> Shift:
        return Shift(
            (*self.before, *self.after)[0].material,
            _points(self.before),
            _points(self.after),
            _owners(self.before),
            _owners(self.after),
        )


def _points(areas: tuple[Area, ...]) -> tuple[int, ...]:
    return tuple(area.points for area in areas)


def _owners(areas: tuple[Area, ...]) -> tuple[int, ...]:
    return tuple(sorted({area.owner for area in areas if area.owner is not None}))


def changes_between(before: tuple[Area, ...], after: tuple[Area, ...]) -> tuple[Change, ...]:
    changes = [Change((area,), ()) for area in before if area not in after]
    for area in after:
        if area in before:
            continue
        cells = set(area.cells)
        linked = [c for c in changes if any(cells.intersection(old.cells) for old in c.before)]
        changes = [change for change in changes if change not in linked]
        olds = tuple(old for change in linked for old in change.before)
        changes.append(Change(olds, (*(new for change in linked for new in change.after), area)))
    return tuple(changes)
