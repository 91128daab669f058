"""Presets and house rules, declared as data that drives menus, help and validation."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Preset = Literal["full", "quick"]
RuleValue = bool | int | str

_PREFERENCES = "preferences:"

SLOW_SECONDS = 3600
"""With turns this long, people are not at the table but come when they are called."""


class HouseRule(Struct, frozen=True):
    key: str
    choices: tuple[RuleValue, ...]
    default: RuleValue
    quick_default: RuleValue | None = None

    def default_for(self, preset: Preset) -> RuleValue:
        if preset == "quick" and self.quick_default is not None:
            return self.quick_default
        return self.default


def switch(key: str) -> HouseRule:
    """A house rule that is off until a table turns it on."""
    return HouseRule(key, (False, True), False)


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """What a table chose before play."""

    preset: Preset = "full"
    rules: dict[str, RuleValue] = {}
    """Only the house rules that the table set; the rest follow the preset."""
    extras: dict[str, tuple[str, ...]] = {}
    """Content that the server adds to a game, such as its own themes."""

    def with_preferences(self, by_seat: Mapping[int, tuple[str, ...]]) -> "Options":
        """Hand a game what its people like, in place of whatever an earlier deal was given."""
        kept = {k: value for k, value in self.extras.items() if not k.startswith(_PREFERENCES)}
        given = {f"{_PREFERENCES}{seat}": flags for seat, flags in by_seat.items()}
        return replace(self, extras=kept | given)

    def preferences(self, seat: int) -> tuple[str, ...] | None:
        """None for a seat that nothing is known of."""
        return self.extras.get(f"{_PREFERENCES}{seat}")

    def resolve(self, house_rules: Sequence[HouseRule]) -> dict[str, RuleValue]:
        """Every rule's value in force. Raises ValueError for one that the game does not offer."""
        offered = {rule.key: rule for rule in house_rules}
        for key, value in self.rules.items():
            if key not in offered or value not in offered[key].choices:
                raise ValueError(f"this game has no house rule {key} = {value!r}")
        return {rule.key: rule.default_for(self.preset) for rule in house_rules} | self.rules
