"""The parts of migrations that SQL cannot do. They read plain JSON, as today's structs move on."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgspec
from msgspec import Raw

from bot.store.database import Transaction


async def _hint_takers(transaction: Transaction, table_id: str) -> set[int]:
    query = """SELECT entry FROM log WHERE table_id = $1 AND entry LIKE '%"kind":"hint"%'"""
    entries = (msgspec.json.decode(entry) for (entry,) in await transaction.fetch(query, table_id))
    return {note["seat"] for entry in entries for note in entry["notes"] if note["kind"] == "hint"}


async def _move_hint_to_its_taker(transaction: Transaction, table_id: str) -> None:
    query = "SELECT snapshot FROM tables WHERE id = $1"
    ((snapshot,),) = await transaction.fetch(query, table_id)
    table = msgspec.json.decode(snapshot, type=dict[str, Raw])
    del table["hinted"]
    players = msgspec.json.decode(table["players"])
    for seat in await _hint_takers(transaction, table_id) or range(len(players)):
        players[seat]["hinted"] = True
    rewritten = msgspec.json.encode(table | {"players": players}).decode()
    await transaction.execute("UPDATE tables SET snapshot = $2 WHERE id = $1", table_id, rewritten)
    if '"honour":true' not in snapshot and '"is_self_counted":true' not in snapshot:
        await transaction.execute_many(
            "UPDATE results SET helped = 0 WHERE table_id = $1 AND seat = $2",
            [(table_id, seat) for seat, player in enumerate(players) if "hinted" not in player],
        )


async def _move_hints_to_their_takers(transaction: Transaction) -> None:
    query = """SELECT id FROM tables WHERE snapshot LIKE '%"hinted":true%'"""
    for (table_id,) in await transaction.fetch(query):
        # A damaged table stays as it is, and must not stop the others.
        with suppress(msgspec.DecodeError, LookupError, TypeError):
            await _move_hint_to_its_taker(transaction, table_id)


REWRITES: dict[int, Callable[[Transaction], Awaitable[None]]] = {6: _move_hints_to_their_takers}
"""Each runs after the SQL of the migration with its number."""
