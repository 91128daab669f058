"""The members who have asked to be mentioned when a table opens."""

from collections.abc import Collection

from bot.store.database import Database, Reader

COOL_DOWN_SECONDS = 3600.0
_MOST_IN_A_CALL = 50


async def has(reader: Reader, guild_id: int, user_id: int) -> bool:
    query = "SELECT 1 FROM call_list WHERE guild_id = $1 AND user_id = $2"
    return bool(await reader.fetch(query, guild_id, user_id))


async def set_listed(database: Database, guild_id: int, user_id: int, *, on: bool) -> None:
    add = "INSERT INTO call_list VALUES ($1, $2, 0) ON CONFLICT DO NOTHING"
    remove = "DELETE FROM call_list WHERE guild_id = $1 AND user_id = $2"
    await database.execute(add if on else remove, guild_id, user_id)


async def take_due(
    database: Database, guild_id: int, now: float, but: Collection[int]
) -> list[int]:
    """Those who may be called now, longest uncalled first. Their cool-down starts."""
    query = """SELECT user_id FROM call_list WHERE guild_id = $1 AND called_at <= $2
        ORDER BY called_at, user_id"""
    args = guild_id, now - COOL_DOWN_SECONDS
    if not await database.fetch(query, *args):
        return []
    async with database.transaction() as transaction:
        await transaction.serialise(f"call list {guild_id}")
        rows = await transaction.fetch(query, *args)
        due = [user_id for (user_id,) in rows if user_id not in but][:_MOST_IN_A_CALL]
        await transaction.execute_many(
            "UPDATE call_list SET called_at = $3 WHERE guild_id = $1 AND user_id = $2",
            [(guild_id, user_id, now) for user_id in due],
        )
    return due
