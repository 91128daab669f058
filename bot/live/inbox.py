"""What is stored of a player's DM while their table is live."""

from engine.game import Record


class Inbox(Record, frozen=True):
    """Where a player's DM panel is, and the reminder that may stand below it."""

    channel_id: int = 0
    message_id: int = 0
    sent_at: float = 0.0
    sends: int = 0
    closed: bool = False
    told_closed: bool = False
    reminded_of: int = 0
    reminder: tuple[int, int] | None = None
    """Its channel and message."""
    is_sending: bool = False
    """A new panel may stand below this one. It is looked for before another is sent."""
    litter: tuple[tuple[int, int], ...] = ()
    """The channel and id of each old panel or reminder to delete. The name is stored."""
    results_to: int = 0
    """The sequence number of the last result that was left standing as a message."""
    warned_of: int = 0
    """The last prompt whose deadline was announced."""
    called_until: float = 0.0
    """Of the last call back to a woken table that was sent."""
    told_ended: bool = False
    unconfirmed: tuple[int, str] | None = None
    """A prompt's id and, in JSON, the step in which a move for it waits to be confirmed."""
    shown: str = ""
    """A digest of the panel's screen, so that a restart need not draw it again."""
