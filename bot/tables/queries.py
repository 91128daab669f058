"""Queries on tables, their logs and where their messages are."""

from typing import NamedTuple

import msgspec

from bot.store.database import Database, Reader, Row, Statement, Transaction, apply, as_json
from bot.tables.log import Entry
from bot.tables.model import Table
from bot.tables.timers import Wait

_decode_table = msgspec.json.Decoder(Table).decode
_decode_entry = msgspec.json.Decoder(Entry).decode


class Listing(NamedTuple):
    """What is known of a table without decoding it, so that a damaged one can be listed."""

    id: str
    guild_id: int
    channel_id: int
    game: str


def saving(table: Table, entry: Entry, old: Table | None) -> list[Statement]:
    """What stores a change. The first changes no row if the stored table is no longer `old`."""
    if old is None:
        query = (
            "INSERT INTO tables VALUES ($1, $2, $3, $4, $5, $6, 1, $7, $8) ON CONFLICT DO NOTHING"
        )
        where = (table.id, table.guild_id, table.channel_id)
        args: Row = (*where, table.game, table.status, table.seq, table.created_at, as_json(table))
    else:
        query = "UPDATE tables SET status = $1, seq = $2, snapshot = $3 WHERE id = $4 AND seq = $5"
        args = (table.status, table.seq, as_json(table), table.id, old.seq)
    logged = (table.id, entry.seq, entry.cause, as_json(entry))
    statements = [(query, args), ("INSERT INTO log VALUES ($1, $2, $3, $4)", logged)]
    seats = _seat_rows(table)
    if old is None or seats != _seat_rows(old):
        statements.append(("DELETE FROM seats WHERE table_id = $1", (table.id,)))
        statements += [("INSERT INTO seats VALUES ($1, $2, $3)", seat) for seat in seats]
    return statements


async def save(transaction: Transaction, table: Table, entry: Entry, old: Table | None) -> bool:
    """Store a change, unless the stored table is no longer `old`."""
    return await apply(transaction, saving(table, entry, old))


def _seat_rows(table: Table) -> list[tuple[str, int, int]]:
    """`seated` is -1 for someone who is only expected, so that they can be found and forgotten."""
    seated = {p.user_id: int(table.is_open and p.absence != "left") for p in table.people}
    return [(table.id, *row) for row in (dict.fromkeys(table.expected, -1) | seated).items()]


async def load(reader: Reader, table_id: str) -> Table | None:
    """Raises msgspec.DecodeError if the snapshot is damaged or from a newer release."""
    rows = await reader.fetch("SELECT snapshot, status FROM tables WHERE id = $1", table_id)
    if not rows:
        return None
    snapshot, status = rows[0]
    return None if status == "shelved" else _decode_table(snapshot)


async def entries(reader: Reader, table_id: str, first: int, last: int) -> list[Entry]:
    rows = await reader.fetch(
        "SELECT entry FROM log WHERE table_id = $1 AND seq BETWEEN $2 AND $3 ORDER BY seq",
        *(table_id, first, last),
    )
    return [_decode_entry(entry) for (entry,) in rows]


async def _list(reader: Reader, condition: str, *args: object) -> list[Listing]:
    query = f"SELECT id, guild_id, channel_id, game FROM tables WHERE {condition}"
    return [Listing(*row) for row in await reader.fetch(query, *args)]


_STORED_AWAY = "EXISTS (SELECT 1 FROM stored_away s WHERE s.table_id = id AND s.seq = tables.seq)"


async def live(reader: Reader) -> list[Listing]:
    """Those that need a process's attention."""
    return await _list(reader, f"live = 1 AND NOT {_STORED_AWAY}")


async def stored_away_in(reader: Reader, guild_id: int, channel_id: int) -> list[Listing]:
    condition = f"guild_id = $1 AND status = 'playing' AND channel_id = $2 AND {_STORED_AWAY}"
    return await _list(reader, condition, guild_id, channel_id)


async def store_away(database: Database, table: Table, wait: Wait) -> None:
    """Spare start-ups a table that only waits. Its next change undoes this."""
    query = """INSERT INTO stored_away VALUES ($1, $2, $3, $4)
        ON CONFLICT (table_id) DO UPDATE SET seq = $2, since = $3, due = $4"""
    await database.commit([(query, (table.id, table.seq, *wait))])


async def overdue(reader: Reader, now: float) -> list[tuple[str, int, Wait]]:
    """The id, server and wait of each table that is stored away, and may have expired."""
    rows = await reader.fetch(
        """SELECT id, guild_id, since, due FROM stored_away s JOIN tables ON id = table_id
        WHERE s.seq = tables.seq AND due <= $1""",
        now,
    )
    return [(table_id, guild_id, Wait(*wait)) for table_id, guild_id, *wait in rows]


async def find(reader: Reader, table_id: str) -> Listing | None:
    return next(iter(await _list(reader, "id = $1", table_id)), None)


async def open_in_server(reader: Reader, guild_id: int) -> list[Listing]:
    """Newest first."""
    condition = "guild_id = $1 AND status IN ('lobby', 'playing') ORDER BY created_at DESC"
    return await _list(reader, condition, guild_id)


async def count_in_use(reader: Reader, guild_id: int) -> int:
    """A server's open tables, leaving out those that only wait, as others cannot clear them."""
    condition = f"guild_id = $1 AND status IN ('lobby', 'playing') AND NOT {_STORED_AWAY}"
    return len(await _list(reader, condition, guild_id))


async def tables_of(reader: Reader, user_id: int, *, also_unseated: bool = False) -> list[Listing]:
    """The open tables at which a person sits, newest first.

    Then, if asked, the matches that they have left, or in which they are expected.
    """
    query = """SELECT id, guild_id, channel_id, game FROM seats JOIN tables ON id = table_id
        WHERE user_id = $1 AND seated >= $2 AND (seated = 1 OR status = 'playing')
        ORDER BY seated DESC, created_at DESC"""
    return [Listing(*row) for row in await reader.fetch(query, user_id, -1 if also_unseated else 1)]


async def seated_users(reader: Reader, table_id: str) -> list[int]:
    query = "SELECT user_id FROM seats WHERE table_id = $1 AND seated = 1"
    return [user_id for (user_id,) in await reader.fetch(query, table_id)]


async def shelve(transaction: Transaction, table_id: str) -> None:
    """End a table that will not load, keeping its snapshot and log for the host to examine."""
    await transaction.execute(
        "UPDATE tables SET status = 'shelved', seq = seq + 1 WHERE id = $1", table_id
    )
    await transaction.execute("UPDATE seats SET seated = 0 WHERE table_id = $1", table_id)
    await retire(transaction, table_id)


async def retire(transaction: Transaction, table_id: str) -> None:
    """Note that an ended table has nothing left to deliver."""
    await transaction.execute("UPDATE tables SET live = 0 WHERE id = $1", table_id)
    for name in ("surfaces", "stored_away"):
        await transaction.execute(f"DELETE FROM {name} WHERE table_id = $1", table_id)


async def places(reader: Reader, table_id: str) -> dict[int, str]:
    query = "SELECT user_id, place FROM surfaces WHERE table_id = $1"
    return {row[0]: row[1] for row in await reader.fetch(query, table_id)}


_SAVE_PLACE = """INSERT INTO surfaces SELECT $1, CAST($2 AS BIGINT), $3
    WHERE $2 = 0 OR EXISTS (SELECT 1 FROM seats WHERE table_id = $1 AND user_id = $2)
    ON CONFLICT (table_id, user_id) DO UPDATE SET place = $3"""


async def save_place(database: Database, table_id: str, user_id: int, place: object) -> None:
    """Does nothing for someone who has been forgotten meanwhile, perhaps by another process."""
    await database.commit([(_SAVE_PLACE, (table_id, user_id, as_json(place)))])


async def prune(database: Database, before: float) -> None:
    """Delete old lobbies that never started, and guided games that were not finished."""
    # Server by server, so that the index finds them. A name in JSON cannot hold a bare quote.
    worthless = """SELECT id FROM tables
        WHERE guild_id = $1 AND status = 'closed' AND created_at < $2 AND live = 0
        AND (snapshot LIKE '%"state_version":0,%' OR snapshot LIKE '%"type":"Guided"%') LIMIT 100"""
    # A server's purge finds people by their seats, so none may be left with no seat at all.
    people = """DELETE FROM people WHERE user_id IN (SELECT user_id FROM seats WHERE table_id = $1)
        AND NOT EXISTS (SELECT 1 FROM seats s WHERE s.user_id = people.user_id AND table_id <> $1)
    """
    for (guild_id,) in await database.fetch("SELECT DISTINCT guild_id FROM tables"):
        while rows := await database.fetch(worthless, guild_id, before):
            async with database.transaction() as transaction:
                for (table_id,) in rows:
                    await transaction.execute(people, table_id)
                    for name in ("log", "seats"):
                        await transaction.execute(
                            f"DELETE FROM {name} WHERE table_id = $1", table_id
                        )
                    await transaction.execute("DELETE FROM tables WHERE id = $1", table_id)


async def counts(reader: Reader) -> dict[str, int]:
    (row,) = await reader.fetch(
        """SELECT
            (SELECT COUNT(*) FROM tables WHERE status IN ('lobby', 'playing')),
            (SELECT COUNT(*) FROM log WHERE cause <> 'table'),
            (SELECT COUNT(*) FROM tables WHERE status = 'finished')"""
    )
    return dict(zip(("tables", "moves", "matches"), row, strict=True))


async def is_live(reader: Reader, table_id: str) -> bool:
    return bool(await _list(reader, "id = $1 AND live = 1", table_id))


async def entries_with(reader: Reader, table_id: str, fact_type: type) -> list[Entry]:
    """At least those that have a fact of this type, without decoding all the others."""
    query = "SELECT entry FROM log WHERE table_id = $1 AND entry LIKE $2 ORDER BY seq"
    rows = await reader.fetch(query, table_id, f'%"{fact_type.__name__}"%')
    return [_decode_entry(entry) for (entry,) in rows]
