"""Where a table is to be played, and what the bot may do there."""

from typing import NamedTuple

from bot.tables.model import Table
from bot.wire.call import Call


class Place(NamedTuple):
    guild_id: int
    channel_id: int
    parent_id: int
    unlisted: bool
    can_post: bool
    can_attach: bool
    can_thread: bool


def place_of(call: Call, *, unlisted: bool = False) -> Place:
    parent_id = getattr(call.interaction.channel, "parent_id", None) or 0
    sending = "send_messages_in_threads" if parent_id else "send_messages"
    may_thread = all(map(call.bot_may, ("create_public_threads", "send_messages_in_threads")))
    return Place(
        call.guild_id,
        call.channel_id,
        parent_id,
        unlisted=unlisted or not call.guild_id,
        can_post=call.bot_may(sending) and call.bot_may("embed_links"),
        can_attach=call.bot_may("attach_files"),
        can_thread=may_thread and not parent_id,
    )


def place_of_rematch(call: Call, old: Table) -> Place:
    """Where the button was pressed or, if that was in a DM, where the last table was opened."""
    if call.guild_id:
        return place_of(call, unlisted=old.unlisted)
    where = old.guild_id, old.channel_id, old.parent_id
    return Place(*where, old.unlisted, True, old.can_attach, old.can_thread)
