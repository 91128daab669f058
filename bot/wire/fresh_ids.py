"""Gives forms and menus new custom ids, since Discord's apps remember things by the id.

A phone shows a form as it was when it first had that id, and picking a menu's last choice again
sends nothing. A mark is added to the id on the way out, and taken off on the way in.
"""

import re
from collections import OrderedDict

from msgspec.structs import replace

from bot.recent import keep_newest
from bot.ui.screen import Row, Select

_MARK = re.compile(r"~[0-9a-f]{8}$")
_LONGEST_ID = 100
_KEPT_MENUS = 5000


def marked(custom_id: str, interaction_id: int) -> str:
    # The low bits of a snowflake alone often repeat.
    with_mark = f"{custom_id}~{interaction_id % 0xFFFFFFFB:08x}"
    return with_mark if len(with_mark) <= _LONGEST_ID else custom_id


def unmarked(custom_id: str) -> str:
    return _MARK.sub("", custom_id)


class MenuIds:
    def __init__(self) -> None:
        self._ids: OrderedDict[tuple[int, str], str] = OrderedDict()

    def renew(self, message_id: int, custom_id: str, interaction_id: int) -> None:
        """From its next edit on, the message gives this menu a new id."""
        new_id = marked(custom_id, interaction_id)
        keep_newest(self._ids, (message_id, custom_id), new_id, _KEPT_MENUS)

    def current(self, message_id: int, custom_id: str) -> str:
        return self._ids.get((message_id, custom_id), custom_id)

    def applied(self, message_id: int, rows: tuple[Row, ...]) -> tuple[Row, ...]:
        return tuple(
            replace(row, id=self.current(message_id, row.id)) if isinstance(row, Select) else row
            for row in rows
        )
