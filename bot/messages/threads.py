"""Moving a table out of a channel that another has taken, into a thread."""

from contextlib import suppress
from typing import Any

import discord
import msgspec
from msgspec.structs import replace

from bot.messages.message import LiveMessage, TableOwner
from bot.screens.table import public_scene
from bot.store.database import Reader
from bot.tables import queries
from bot.tables.match import Change, Match
from bot.tables.model import Table
from bot.tables.names import thread_title
from bot.ui.screen import Card, Screen, mentioning
from bot.wire import errors
from bot.wire.api import Api


async def is_taken_by_a_waiting_table(reader: Reader, table: Table) -> bool:
    """By one that has left memory, and so has no live message to be asked."""
    for listing in await queries.stored_away_in(reader, table.guild_id, table.channel_id):
        with suppress(msgspec.DecodeError):
            other = await queries.load(reader, listing.id)
            if other and other.is_public and not other.thread_id and other.id != table.id:
                return True
    return False


async def set_thread(owner: TableOwner, thread_id: int) -> None:
    def edit(match: Match) -> Change | None:
        return Change(replace(match.table, thread_id=thread_id)) if match.table.is_open else None

    await owner.session.change(edit)


async def _start_thread(api: Api, table: Table, title: str) -> bool:
    """False if Discord asks for a long wait, which nobody should spend looking at a lobby."""
    try:
        await api.open_thread(table.channel_id, table.thread_id, title)
    except (errors.LimitedError, discord.RateLimited):
        return False
    except discord.HTTPException as error:
        if error.code != errors.THREAD_EXISTS:
            raise
    return True


async def move_to_thread(message: LiveMessage[Any], owner: TableOwner) -> int:
    """Leave a signpost on the message, and say where play goes on."""
    api, table = owner.services.api, owner.match.table
    text = public_scene(owner.presenter, table).text
    title, where = (
        thread_title(table, text),
        text("table.in_thread", thread=f"<#{table.thread_id}>"),
    )
    signpost = Screen(cards=(Card(title=title, text=where),))
    with errors.unless_refused():
        if await _start_thread(api, table, title):
            with errors.unless_refused():
                if not await message.edit_freely(signpost):
                    await api.edit(table.channel_id, table.thread_id, signpost)
            message.leave()
            # A mention is what adds each player to the thread.
            invitation = mentioning([player.user_id for player in table.people])
            await api.send(table.thread_id, invitation, f"{table.id}-thread")
            return table.thread_id
    await set_thread(owner, 0)
    return table.channel_id
