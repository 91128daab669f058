"""What is kept about a person across tables."""

from bot.store.database import Database, Reader


async def dm_channel(reader: Reader, user_id: int) -> int:
    rows = await reader.fetch("SELECT dm_channel_id FROM people WHERE user_id = $1", user_id)
    return rows[0][0] if rows else 0


async def save_dm_channel(database: Database, user_id: int, channel_id: int) -> None:
    await database.execute(
        """INSERT INTO people (user_id, dm_channel_id) VALUES ($1, $2)
        ON CONFLICT (user_id) DO UPDATE SET dm_channel_id = $2""",
        user_id,
        channel_id,
    )


async def preferences(reader: Reader, user_id: int) -> tuple[str, ...]:
    rows = await reader.fetch("SELECT preferences FROM people WHERE user_id = $1", user_id)
    return tuple(rows[0][0].split()) if rows else ()


async def set_preference(database: Database, user_id: int, flag: str, *, on: bool) -> None:
    """Change one preference, and keep those that were set at other tables."""
    async with database.transaction() as transaction:
        await transaction.serialise(f"preferences {user_id}")
        others = set(await preferences(transaction, user_id)) - {flag}
        await transaction.execute(
            """INSERT INTO people (user_id, preferences) VALUES ($1, $2)
            ON CONFLICT (user_id) DO UPDATE SET preferences = $2""",
            user_id,
            " ".join(sorted(others | {flag} if on else others)),
        )


TITLE = "title"
"""The kind of feat for beating every regular at a game."""


async def titles(reader: Reader, user_id: int) -> tuple[str, ...]:
    """The games at which they have one. It follows its holder from wherever it was earned."""
    query = "SELECT DISTINCT game FROM feats WHERE user_id = $1 AND kind = $2 ORDER BY game"
    return tuple(game for (game,) in await reader.fetch(query, user_id, TITLE))
