"""Forgetting a person, and purging a server.

Both go by column names in the live schema, so they also hold for tables that are added later: a
row belongs to its `user_id`, to its `guild_id` and to the game table that is its `table_id`.
"""

from collections import defaultdict
from contextlib import suppress
from functools import partial

import msgspec
from msgspec.structs import replace

from bot.privacy.spent_tries import keep_spent
from bot.records.keeping import DERIVED_TABLES
from bot.records.results import lock_records
from bot.store import people
from bot.store.database import Database, Transaction, as_json
from bot.store.sqlite import SqliteDatabase
from bot.tables import absence, queries, upkeep
from bot.tables.match import Change, Match
from bot.tables.model import Player, Table
from bot.tables.writer import TableWriter
from engine.game import RefusedError

Holders = dict[str, list[str]]
"""The database tables that have each column."""

# Others' ratings rest on these, so they outlive the game table that they came from.
_RAW_RESULTS = ("matches", "results")
_MORE_THAN_ANY_SEAT = 100
_TABLES_AT_ONCE = 20


async def holders_of_columns(database: Database) -> Holders:
    if isinstance(database, SqliteDatabase):
        query = """SELECT own.name, part.name
            FROM sqlite_master own, pragma_table_info(own.name) part WHERE own.type = 'table'"""
    else:
        query = """SELECT table_name::text, column_name::text FROM information_schema.columns
            WHERE table_schema = current_schema()"""
    holders: Holders = defaultdict(list)
    for name, column in sorted(await database.fetch(query), key=tuple):
        holders[column].append(name)
    return holders


async def ids_in(database: Database, column: str) -> set[int]:
    """Every person or server that anything is stored about."""
    ids: set[int] = set()
    for name in set((await holders_of_columns(database))[column]) - set(DERIVED_TABLES):
        rows = await database.fetch(f"SELECT DISTINCT {column} FROM {name} WHERE {column} > 0")
        ids.update(row[0] for row in rows)
    return ids


async def note(transaction: Transaction, mark: str) -> None:
    await transaction.execute("INSERT INTO erasures VALUES ($1, 0) ON CONFLICT DO NOTHING", mark)


async def _delete_table(transaction: Transaction, holders: Holders, table_id: str) -> None:
    for name in holders["table_id"]:
        if name not in _RAW_RESULTS:
            await transaction.execute(f"DELETE FROM {name} WHERE table_id = $1", table_id)
    await transaction.execute("DELETE FROM tables WHERE id = $1", table_id)


def _unawaited(table: Table, user_id: int) -> Table:
    return replace(
        table,
        awaited=tuple(user for user in table.awaited if user != user_id),
        invited=tuple(user for user in table.invited if user != user_id),
        latecomers=tuple(player for player in table.latecomers if player.user_id != user_id),
    )


def _leave(match: Match, user_id: int) -> Change | None:
    change = absence.leave_nameless(match, user_id)
    if change is None and match.table.is_open and user_id in match.table.expected:
        change = Change(match.table)
    return change and replace(change, table=_unawaited(change.table, user_id))


def _without(table: Table, user_id: int) -> Table:
    """For a table that the writer cannot change: one that has ended, or is paused."""
    players = [
        Player(absence="left" if table.is_open else p.absence, hinted=p.hinted)
        if p.user_id == user_id
        else p
        for p in table.players
        if p.user_id != user_id or table.has_started
    ]
    return replace(_unawaited(table, user_id), players=tuple(players))


async def _forget_at(writer: TableWriter, holders: Holders, table_id: str, user_id: int) -> None:
    database = writer.database
    query = "SELECT status, live, snapshot FROM tables WHERE id = $1"
    rows = await database.fetch(query, table_id)
    if not rows:
        return
    if rows[0][0] in ("lobby", "playing"):
        with suppress(RefusedError):
            await writer.change(table_id, partial(_leave, user_id=user_id))
    async with database.transaction() as transaction:
        await transaction.serialise(f"forget at {table_id}")
        for _, live, snapshot in await transaction.fetch(query, table_id):
            try:
                old = msgspec.json.decode(snapshot, type=Table)
            except msgspec.DecodeError:
                # Nobody can say where the name is in a snapshot that will not be read.
                if str(user_id) in snapshot:
                    await _delete_table(transaction, holders, table_id)
                return
            table = _without(old, user_id)
            is_still_shown = live and table.is_public
            if not table.people and not is_still_shown:
                await _delete_table(transaction, holders, table_id)
            elif table != old:
                await transaction.execute(
                    "UPDATE tables SET snapshot = $1 WHERE id = $2",
                    *(as_json(table), table_id),
                )


async def _tables_naming(database: Database, user_id: int) -> list[str]:
    """Where a user has a seat or is expected, or left a lobby in their DM."""
    query = """SELECT table_id FROM seats WHERE user_id = $1
        UNION SELECT id FROM tables WHERE guild_id = 0 AND status = 'closed' AND channel_id = $2"""
    rows = await database.fetch(query, user_id, await people.dm_channel(database, user_id))
    return [table_id for (table_id,) in rows]


async def _forget_results(transaction: Transaction, user_id: int) -> None:
    """Matches with other people stay, under an alias for each server, so no rating changes."""
    rows = await transaction.fetch(
        """SELECT guild_id, number, seat, table_id, (
            SELECT COUNT(*) FROM results other
            WHERE other.table_id = own.table_id AND other.user_id <> 0
        ) FROM results own JOIN matches USING (table_id)
        WHERE user_id = $1 ORDER BY guild_id, number""",
        user_id,
    )
    for guild_id in dict.fromkeys(row[0] for row in rows):
        await lock_records(transaction, guild_id)
    aliases: dict[int, int] = {}
    shared, alone = [], []
    for guild_id, number, seat, table_id, humans in rows:
        if humans > 1:
            alias = aliases.setdefault(guild_id, -(number * _MORE_THAN_ANY_SEAT + seat))
            shared.append((alias, table_id, seat))
        else:
            alone.append((table_id,))
    await transaction.execute_many(
        "UPDATE results SET user_id = $1, feats = '[]' WHERE table_id = $2 AND seat = $3", shared
    )
    for name in _RAW_RESULTS:
        await transaction.execute_many(f"DELETE FROM {name} WHERE table_id = $1", alone)
    await transaction.execute(
        """DELETE FROM rivals WHERE rival_id = $1
        AND user_id IN (SELECT rival_id FROM rivals WHERE user_id = $1)""",
        user_id,
    )


async def forget(writer: TableWriter, user_id: int, mark: str) -> list[str]:
    """Erase a person everywhere, and say at which tables. Safe to repeat if it is cut short."""
    database = writer.database
    holders = await holders_of_columns(database)
    await keep_spent(database, "user_id", user_id, writer.clock.calendar_now())
    table_ids = await _tables_naming(database, user_id)
    for table_id in table_ids:
        await _forget_at(writer, holders, table_id, user_id)
    async with database.transaction() as transaction:
        await _forget_results(transaction, user_id)
        for name in holders["user_id"]:
            await transaction.execute(f"DELETE FROM {name} WHERE user_id = $1", user_id)
        await note(transaction, mark)
    return table_ids


async def purge(writer: TableWriter, guild_id: int, mark: str) -> None:
    """Erase a server, in steps short enough for others to play on. Safe to repeat."""
    database = writer.database
    holders = await holders_of_columns(database)
    await keep_spent(database, "guild_id", guild_id, writer.clock.calendar_now())
    for listing in await queries.open_in_server(database, guild_id):
        with suppress(RefusedError):
            await writer.change(listing.id, partial(upkeep.close, reason="lost"))
    query = f"SELECT id FROM tables WHERE guild_id = $1 LIMIT {_TABLES_AT_ONCE}"
    while rows := await database.fetch(query, guild_id):
        async with database.transaction() as transaction:
            for (table_id,) in rows:
                await transaction.execute(
                    """DELETE FROM people
                    WHERE user_id IN (SELECT user_id FROM seats WHERE table_id = $1)
                    AND NOT EXISTS (
                        SELECT 1 FROM seats WHERE seats.user_id = people.user_id AND table_id <> $1
                    )""",
                    table_id,
                )
                await _delete_table(transaction, holders, table_id)
    async with database.transaction() as transaction:
        await lock_records(transaction, guild_id)
        await transaction.execute(
            """DELETE FROM results
            WHERE table_id IN (SELECT table_id FROM matches WHERE guild_id = $1)""",
            guild_id,
        )
        for name in holders["guild_id"]:
            await transaction.execute(f"DELETE FROM {name} WHERE guild_id = $1", guild_id)
        await note(transaction, mark)
