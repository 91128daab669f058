"""A database belongs to one Discord application. To another, all its servers would look lost."""

import re
from collections.abc import Awaitable
from contextlib import suppress
from typing import TypeVar

import discord
import msgspec

from bot.hosting.login import explaining_failure
from bot.store.database import Database
from bot.terminal import printable, say
from bot.terminal.errors import BadInputError
from bot.wire import errors

T = TypeVar("T")

_SAMPLES = 3
_SERVERS = """SELECT DISTINCT guild_id FROM tables WHERE guild_id <> 0
    UNION SELECT guild_id FROM servers
    EXCEPT SELECT guild_id FROM servers WHERE left_at IS NOT NULL"""


class _Message(msgspec.Struct):
    channel_id: int
    message_id: int = 0


async def owner_of(database: Database) -> int | None:
    """None for a new database, and for one from a release that did not note it."""
    if "application" not in await database.table_names():
        return None
    rows = await database.fetch("SELECT application_id FROM application")
    return rows[0][0] if rows else None


async def _is_in_no_server(database: Database, client: discord.Client) -> bool:
    stored = {guild_id for (guild_id,) in await database.fetch(_SERVERS)}
    if stored:
        async for guild in client.fetch_guilds(limit=None):
            if guild.id in stored:
                return False
    return bool(stored)


async def _or_refusal(request: Awaitable[T]) -> T | int:
    """Its answer, or else Discord's code."""
    try:
        return await request
    except discord.HTTPException as error:
        if errors.is_passing(error):
            raise
        return error.code


async def _finds_anothers_dms(database: Database, client: discord.Client) -> bool:
    """A DM channel is open to one application only."""
    query = f"SELECT dm_channel_id FROM people WHERE dm_channel_id <> 0 LIMIT {_SAMPLES}"
    rows = await database.fetch(query)
    answers = [await _or_refusal(client.fetch_channel(channel_id)) for (channel_id,) in rows]
    return bool(answers) and all(answer == errors.MISSING_ACCESS for answer in answers)


async def _finds_anothers_messages(database: Database, client: discord.Client) -> bool:
    query = f"SELECT place FROM surfaces WHERE user_id = 0 LIMIT {_SAMPLES}"
    for (place,) in await database.fetch(query):
        with suppress(msgspec.DecodeError):
            stored = msgspec.json.decode(place, type=_Message)
            channel = client.get_partial_messageable(stored.channel_id)
            found = await _or_refusal(channel.fetch_message(stored.message_id))
            if isinstance(found, discord.Message) and found.author != client.user:
                return True
    return False


async def _why_not_ours(database: Database, client: discord.Client) -> str | None:
    if (owner := await owner_of(database)) is not None:
        return None if owner == client.application_id else "another"
    if "tables" not in await database.table_names():
        return None
    if await _is_in_no_server(database, client):
        return "no_server"
    for finds in (_finds_anothers_dms, _finds_anothers_messages):
        if await finds(database, client):
            return "not_author"
    return None


async def refuse_anothers(database: Database, client: discord.Client) -> None:
    """It only reads. A database that does not know its application is judged by what it holds."""
    with explaining_failure():
        why = await _why_not_ours(database, client)
    if why is not None:
        who = {"name": printable(client.user), "id": client.application_id}
        owner, advice = await owner_of(database), say("application.advice")
        raise BadInputError(say(f"application.{why}", **who, owner=owner, advice=advice))


async def settle(database: Database, application_id: int) -> None:
    """Note whose a database is, unless it knows."""
    query = "INSERT INTO application VALUES (1, $1) ON CONFLICT DO NOTHING"
    await database.execute(query, application_id)


async def hand_over(database: Database, application_id: int) -> None:
    """The old application's DMs are shut to the new one, which opens its own."""
    async with database.transaction() as transaction:
        await transaction.execute("DELETE FROM application")
        await transaction.execute("INSERT INTO application VALUES (1, $1)", application_id)
        await transaction.execute("UPDATE people SET dm_channel_id = 0")
        await transaction.execute("DELETE FROM surfaces WHERE user_id <> 0")
        await transaction.execute("DELETE FROM stored_away")
        # The next start then edits each message, and posts anew those that are not its own.
        for name, key, column in (("surfaces", "table_id", "place"), ("nights", "id", "snapshot")):
            for row_id, stored in await transaction.fetch(f"SELECT {key}, {column} FROM {name}"):
                undrawn = re.sub(r'"shown":"\w*"', '"shown":""', stored)
                query = f"UPDATE {name} SET {column} = $2 WHERE {key} = $1"
                await transaction.execute(query, row_id, undrawn)
