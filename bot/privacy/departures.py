"""Which servers have data here, and when the bot left each."""

from collections.abc import Mapping

from bot.privacy.erasure import ids_in
from bot.store.database import Database


async def stored_servers(database: Database) -> set[int]:
    return await ids_in(database, "guild_id")


async def left_at(database: Database) -> dict[int, float]:
    rows = await database.fetch("SELECT guild_id, left_at FROM servers WHERE left_at IS NOT NULL")
    return {row[0]: row[1] for row in rows}


async def set_left_at(database: Database, moments: Mapping[int, float | None]) -> None:
    """None says that the bot is back."""
    if moments:
        async with database.transaction() as transaction:
            await transaction.execute_many(
                """INSERT INTO servers (guild_id, left_at) VALUES ($1, $2)
                ON CONFLICT (guild_id) DO UPDATE SET left_at = $2""",
                list(moments.items()),
            )
