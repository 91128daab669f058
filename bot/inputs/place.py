"""Where a table is to be played, and what the bot may do there."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.tables.model import Table
from bot.wire import errors
from bot.wire.api import Api
from bot.wire.budget import Ticket, Urgency
from bot.wire.call import Call
from bot.wire.channels import needed_to_post
from engine.game import RefusedError

_WITH_THREADS = (discord.ChannelType.text, discord.ChannelType.news)


class Place(NamedTuple):
    guild_id: int
    channel_id: int
    parent_id: int
    is_private: bool
    can_attach: bool
    can_thread: bool


def _parent_id(call: Call) -> int:
    return getattr(call.interaction.channel, "parent_id", None) or 0


def _lacking(call: Call, permissions: Iterable[str]) -> RefusedError:
    names = (call.text(f"permission.{name}") for name in permissions)
    return RefusedError("cannot_post", missing=call.text("comma").join(names))


def check_permissions(call: Call) -> None:
    """Refuse unless Discord states what a table needs where the caller is."""
    needed = needed_to_post(in_thread=bool(_parent_id(call)))
    if missing := [name for name in needed if not call.bot_has(name)]:
        raise _lacking(call, missing)


async def prove_access(api: Api, call: Call, place: Place) -> None:
    """A command works, and states permissions, even where the bot is shut out."""
    if call.guild_id:
        check_permissions(call)
    # An outage proves nothing, and the table can wait for its end.
    with suppress(*errors.REQUEST_ERRORS):
        try:
            await api.look_at(place.channel_id, Ticket(Urgency.PROMPT))
        except discord.HTTPException as error:
            if error.code == errors.UNKNOWN_CHANNEL:
                raise RefusedError("channel_gone") from None
            if error.code != errors.MISSING_ACCESS:
                raise
            if (
                getattr(call.interaction.channel, "type", None)
                is discord.ChannelType.private_thread
            ):
                raise RefusedError("not_in_thread") from None
            raise _lacking(call, ["view_channel"]) from None


def place_of(call: Call, *, is_private: bool = False) -> Place:
    has_threads = getattr(call.interaction.channel, "type", None) in _WITH_THREADS
    may_thread = all(map(call.bot_may, ("create_public_threads", "send_messages_in_threads")))
    return Place(
        call.guild_id,
        call.channel_id,
        _parent_id(call),
        is_private=is_private or not call.guild_id,
        can_attach=call.bot_may("attach_files"),
        can_thread=may_thread and has_threads,
    )


def place_of_rematch(call: Call, old: Table) -> Place:
    """Where the button was pressed or, if that was in a DM, where the last table was opened."""
    if call.guild_id:
        return place_of(call, is_private=not old.is_public)
    where = old.guild_id, old.channel_id, old.parent_id
    return Place(*where, not old.is_public, old.can_attach, old.can_thread)
