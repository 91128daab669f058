"""What the processes that share a database tell each other."""

from contextvars import ContextVar

import msgspec

from bot.ui.text import Language
from bot.wire.api import EditToken

asker: ContextVar[int] = ContextVar("asker", default=0)
"""The user whose press or typed line the current task is handling."""


class News(msgspec.Struct, frozen=True, tag=True):
    def encoded(self) -> str:
        return msgspec.json.encode(self).decode()


class TableNews(News, frozen=True):
    """For the process that has the table's server."""

    guild_id: int
    table_id: str


class Changed(TableNews, frozen=True):
    user_id: int
    """Who asked for the change, and is about to be answered."""


class PanelUsed(TableNews, frozen=True):
    """The sender has dealt with a player's press or line. Their `PanelState` is now this."""

    user_id: int
    at: float
    language: Language | None
    prompt_id: int
    step: msgspec.Raw
    """Only the game's presenter knows its type."""
    notice: str
    lasting: bool
    refusal: str
    token: EditToken | None
    seq: int
    """Of the table as the sender saw it."""
    is_drawn: bool
    """Whether the sender's answer is known to have left that table and state on the panel."""
    repost: bool


class Failed(TableNews, frozen=True):
    """The table's rules or data raised."""


class Rewritten(News, frozen=True):
    """These snapshots were edited outside the write path."""

    table_ids: tuple[str, ...]


class DmsHeard(News, frozen=True):
    """The heartbeat of the process that has shard 0, while that shard is connected."""

    trouble_at: float
    """When it last could not take moves."""


AnyNews = Changed | PanelUsed | Failed | Rewritten | DmsHeard
