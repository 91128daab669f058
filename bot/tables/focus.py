"""What each player is doing on their panel. None of it is stored, so tokens never reach a disk."""

from collections import OrderedDict

from msgspec import Struct

from bot.clock import Clock
from bot.tables.presenter import Show
from bot.ui.text import Language
from bot.wire.api import Grip

_KEPT_SECONDS = 3600


class Focus(Struct):
    at: float = 0.0
    """When the player last did anything at this table."""
    typed_at: float = 0.0
    """When they last typed a line that a fresh panel in the DM should answer."""
    language: Language | None = None
    prompt_id: int = 0
    """The prompt under which `shown` was set."""
    shown: Show = Show()
    refusal: str = ""
    in_dm: Grip | None = None
    in_channel: Grip | None = None

    def show(self, shown: Show, prompt_id: int, refusal: str = "") -> None:
        self.shown, self.prompt_id, self.refusal = shown, prompt_id, refusal

    def under(self, prompt_id: int) -> Show:
        """What is left of `shown` once the seat's prompt is this one."""
        if prompt_id != self.prompt_id:
            kept = Show(self.shown.step, lasting=True) if self.shown.lasting else Show()
            self.show(kept, prompt_id)
        return self.shown


class Focuses:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_age: OrderedDict[tuple[str, int], Focus] = OrderedDict()

    def get(self, table_id: str, user_id: int) -> Focus:
        return self._by_age.get((table_id, user_id)) or Focus()

    def touch(self, table_id: str, user_id: int, language: Language | None = None) -> Focus:
        """Note that a player has just acted, and return their focus to be changed."""
        focus = self.get(table_id, user_id)
        focus.at = self._clock.now()
        focus.language = language or focus.language
        self.put(table_id, user_id, focus)
        return focus

    def put(self, table_id: str, user_id: int, focus: Focus) -> None:
        self._by_age[table_id, user_id] = focus
        self._by_age.move_to_end((table_id, user_id))
        while next(iter(self._by_age.values())).at < focus.at - _KEPT_SECONDS:
            self._by_age.popitem(last=False)

    def drop(self, table_id: str, user_id: int) -> None:
        self._by_age.pop((table_id, user_id), None)
