"""Where a table is to be played, and what the bot may do there."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple, Protocol

import discord

from bot.tables.model import Table
from bot.ui.text import SHARED, Language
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
    lacking: tuple[str, ...] = ()
    """The permissions that a table needs, and that Discord does not state."""
    is_private_thread: bool = False


class Asker(Protocol):
    """Whoever wants a seat, on Discord or on the page."""

    @property
    def user_id(self) -> int: ...

    @property
    def name(self) -> str: ...

    @property
    def language(self) -> Language: ...


def _parent_id(call: Call) -> int:
    return getattr(call.interaction.channel, "parent_id", None) or 0


def _cannot_post(asker: Asker, permissions: Iterable[str]) -> RefusedError:
    text = SHARED[asker.language]
    names = (text(f"permission.{name}") for name in permissions)
    return RefusedError("cannot_post", missing=text("comma").join(names))


def check_permissions(asker: Asker, place: Place) -> None:
    if place.lacking:
        raise _cannot_post(asker, place.lacking)


async def prove_access(api: Api, asker: Asker, place: Place) -> None:
    """A command works, and states permissions, even where the bot is shut out."""
    check_permissions(asker, place)
    # An outage proves nothing, and the table can wait for its end.
    with suppress(*errors.REQUEST_ERRORS):
        try:
            await api.look_at(place.channel_id, Ticket(Urgency.PROMPT))
        except discord.HTTPException as error:
            if error.code == errors.UNKNOWN_CHANNEL:
                raise RefusedError("channel_gone") from None
            if error.code != errors.MISSING_ACCESS:
                raise
            if place.is_private_thread:
                raise RefusedError("not_in_thread") from None
            raise _cannot_post(asker, ["view_channel"]) from None


def place_of(call: Call, *, is_private: bool = False) -> Place:
    kind = getattr(call.interaction.channel, "type", None)
    needed = needed_to_post(in_thread=bool(_parent_id(call)))
    may_thread = all(map(call.bot_may, ("create_public_threads", "send_messages_in_threads")))
    return Place(
        call.guild_id,
        call.channel_id,
        _parent_id(call),
        is_private=is_private or not call.guild_id,
        can_attach=call.bot_may("attach_files"),
        can_thread=may_thread and kind in _WITH_THREADS,
        lacking=tuple(name for name in needed if not call.bot_has(name)),
        is_private_thread=kind is discord.ChannelType.private_thread,
    )


def place_of_rematch(call: Call, old: Table) -> Place:
    """Where the button was pressed, unless that was in a DM."""
    return place_of(call, is_private=not old.is_public) if call.guild_id else place_of_table(old)


def place_of_table(old: Table) -> Place:
    where = old.guild_id, old.channel_id, old.parent_id
    return Place(*where, not old.is_public, old.can_attach, old.can_thread)
