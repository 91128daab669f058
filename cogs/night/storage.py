"""Reads and writes nights. Any process may change one, as a press in a DM reaches shard 0."""

from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from bot.store.database import Database, Reader, Transaction, as_json
from cogs.night.model import Entrant, Night
from engine.game import RefusedError

MOST_HOSTED, MOST_OPEN = 5, 25
"""By one person, and in one server. A manager is held only to the first."""


async def load(reader: Reader, night_id: str) -> Night:
    # One query, so that the night and its entrants are of the same moment.
    rows = await reader.fetch(
        """SELECT 0, snapshot FROM nights WHERE id = $1
        UNION ALL SELECT 1, entrant FROM night_entrants WHERE night_id = $1 ORDER BY 1""",
        night_id,
    )
    if not rows:
        raise RefusedError("night_over")
    entrants = (msgspec.json.decode(row[1], type=Entrant) for row in rows[1:])
    night = msgspec.json.decode(rows[0][1], type=Night)
    return replace(night, entrants=tuple(sorted(entrants, key=lambda entrant: entrant.number)))


async def _save_entrants(transaction: Transaction, night: Night, old: tuple[Entrant, ...]) -> None:
    """An update brings back no row that `/forget-me` has deleted meanwhile."""
    before = {entrant.user_id: entrant for entrant in old}
    for entrant in night.entrants:
        row = (night.id, entrant.user_id, night.guild_id, as_json(entrant))
        earlier = before.pop(entrant.user_id, None)
        if earlier is None:
            await transaction.execute("INSERT INTO night_entrants VALUES ($1, $2, $3, $4)", *row)
        elif earlier != entrant:
            await transaction.execute(
                """UPDATE night_entrants SET entrant = $4
                WHERE night_id = $1 AND user_id = $2 AND guild_id = $3""",
                *row,
            )
    for user_id in before:
        query = "DELETE FROM night_entrants WHERE night_id = $1 AND user_id = $2"
        await transaction.execute(query, night.id, user_id)


async def create(database: Database, night: Night, *, is_manager: bool) -> None:
    async with database.transaction() as transaction:
        await transaction.serialise(f"nights of {night.guild_id}")
        query = "SELECT id FROM nights WHERE guild_id = $1 AND live = 1"
        others = [
            await load(transaction, row[0])
            for row in await transaction.fetch(query, night.guild_id)
        ]
        hosts = [other.host.user_id for other in others if other.is_open and other.host]
        if hosts.count(night.entrants[0].user_id) >= MOST_HOSTED:
            raise RefusedError("night_hosting_too_many", most=MOST_HOSTED)
        if len(hosts) >= MOST_OPEN and not is_manager:
            raise RefusedError("night_too_many", most=MOST_OPEN)
        await transaction.execute(
            "INSERT INTO nights VALUES ($1, $2, 1, $3)",
            *(night.id, night.guild_id, as_json(replace(night, entrants=()))),
        )
        await _save_entrants(transaction, night, ())


async def change(database: Database, night_id: str, edit: Callable[[Night], Night]) -> Night:
    async with database.transaction() as transaction:
        await transaction.serialise(f"night {night_id}")
        old = await load(transaction, night_id)
        night = edit(old)
        snapshot = as_json(replace(night, entrants=()))
        await transaction.execute("UPDATE nights SET snapshot = $2 WHERE id = $1", old.id, snapshot)
        await _save_entrants(transaction, night, old.entrants)
    return night


async def live(reader: Reader) -> dict[str, int]:
    """The server of each night that needs a process's attention."""
    rows = await reader.fetch("SELECT id, guild_id FROM nights WHERE live = 1")
    return {row[0]: row[1] for row in rows}


async def retire(database: Database, night_id: str) -> None:
    await database.execute("UPDATE nights SET live = 0 WHERE id = $1", night_id)
