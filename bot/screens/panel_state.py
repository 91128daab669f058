"""What each player is doing on their panel. None of it is stored, so tokens never reach a disk."""

import math
from dataclasses import dataclass, field

from cachetools import TTLCache

from bot.screens.presenter import Press, Show
from bot.timing.clock import Clock
from bot.ui.text import Language
from bot.wire.tokens import EditToken

_KEPT_SECONDS = 3600


@dataclass
class PanelState:
    at: float = 0.0
    """When the player last did anything at this table."""
    language: Language | None = None
    prompt_id: int = 0
    """The prompt under which `shown` was set."""
    shown: Show = field(default_factory=Show)
    refusal: str = ""
    was_refused_asleep: bool = False
    """Such a refusal is no longer true once the table wakes."""
    in_dm: EditToken | None = None
    in_channel: EditToken | None = None
    last_move: tuple[int, Press] | None = None
    """The prompt id and press that last made a move, by which a double tap is known."""

    def show(self, shown: Show, prompt_id: int, refusal: str = "") -> None:
        self.shown, self.prompt_id, self.refusal = shown, prompt_id, refusal

    def under(self, prompt_id: int) -> Show:
        """What is left of `shown` once the seat's prompt is this one."""
        if prompt_id != self.prompt_id:
            kept = Show(self.shown.step, lasting=True) if self.shown.lasting else Show()
            self.show(kept, prompt_id)
        return self.shown


class PanelStates(TTLCache[tuple[str, int], PanelState]):
    """By table and user."""

    def __init__(self, clock: Clock) -> None:
        super().__init__(math.inf, _KEPT_SECONDS, clock.now)

    def of(self, table_id: str, user_id: int) -> PanelState:
        return self.get((table_id, user_id)) or PanelState()

    def touch(self, table_id: str, user_id: int, language: Language | None = None) -> PanelState:
        """Note that a player has just acted, and return their state to be changed."""
        state = self[table_id, user_id] = self.of(table_id, user_id)
        state.at, state.language = self.timer(), language or state.language
        return state
