"""The state while one action is being applied."""

from typing import Any

from msgspec.structs import replace

from engine.game import Event, Step, with_entry
from engine.mahjong.facts import Fact
from engine.mahjong.model import Phase, State


class Table:
    """Collects one action's changes and events. The state that it began with is untouched."""

    __slots__ = ("events", "state")

    def __init__(self, state: State) -> None:
        self.state = state
        self.events: list[Event[Fact]] = []

    def change(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def enter(self, phase: Phase, **fields: Any) -> None:
        """Begin a phase, which makes every earlier prompt stale."""
        self.state = replace(self.state, phase=phase, serial=self.state.serial + 1, **fields)

    def change_seat(self, seat: int, **fields: Any) -> None:
        seats = with_entry(self.state.seats, seat, replace(self.state.seats[seat], **fields))
        self.state = replace(self.state, seats=seats)

    def change_hand(self, seat: int, **fields: Any) -> None:
        hands = with_entry(self.state.hands, seat, replace(self.state.hands[seat], **fields))
        self.state = replace(self.state, hands=hands)

    def tell(self, event: Event[Fact]) -> None:
        self.events.append(event)

    def step(self) -> Step[State, Fact]:
        return Step(self.state, tuple(self.events))
