"""What each player is doing on their panel. None of it is stored, so tokens never reach a disk."""

from collections import OrderedDict
from dataclasses import dataclass, field

from bot.clock import Clock
from bot.tables.presenter import Press, Show
from bot.ui.text import Language
from bot.wire.api import EditToken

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
    in_dm: EditToken | None = None
    in_channel: EditToken | None = None
    last_move: tuple[int, Press] | None = None
    """The prompt id and press that last made a move, by which a double tap is known."""
    advice: tuple[object, object] | None = None
    """The view that the last hint was for, and what its adviser found."""

    def show(self, shown: Show, prompt_id: int, refusal: str = "") -> None:
        self.shown, self.prompt_id, self.refusal = shown, prompt_id, refusal

    def under(self, prompt_id: int) -> Show:
        """What is left of `shown` once the seat's prompt is this one."""
        if prompt_id != self.prompt_id:
            kept = Show(self.shown.step, lasting=True) if self.shown.lasting else Show()
            self.show(kept, prompt_id)
        return self.shown


class PanelStates:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_age: OrderedDict[tuple[str, int], PanelState] = OrderedDict()

    def get(self, table_id: str, user_id: int) -> PanelState:
        return self._by_age.get((table_id, user_id)) or PanelState()

    def touch(self, table_id: str, user_id: int, language: Language | None = None) -> PanelState:
        """Note that a player has just acted, and return their state to be changed."""
        state = self.get(table_id, user_id)
        state.at = self._clock.now()
        state.language = language or state.language
        self.put(table_id, user_id, state)
        return state

    def put(self, table_id: str, user_id: int, state: PanelState) -> None:
        self._by_age[table_id, user_id] = state
        self._by_age.move_to_end((table_id, user_id))
        while next(iter(self._by_age.values())).at < state.at - _KEPT_SECONDS:
            self._by_age.popitem(last=False)

    def drop(self, table_id: str, user_id: int) -> None:
        self._by_age.pop((table_id, user_id), None)
