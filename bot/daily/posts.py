"""Posted results: one for each person, server and day."""

from typing import NamedTuple

from bot.store.database import Database

_WHOSE = "user_id = $1 AND guild_id = $2 AND day = $3"


class Post(NamedTuple):
    user_id: int
    guild_id: int
    day: str
    channel_id: int
    message_id: int
    """0 if it is not known."""
    scores: int
    """How many it shows."""


async def claim(database: Database, post: Post) -> Post | None:
    """Note a post that is about to be made. Returns the earlier one, if there is one."""
    async with database.transaction() as transaction:
        query = "INSERT INTO daily_posts VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING"
        if await transaction.execute(query, *post):
            return None
        rows = await transaction.fetch(f"SELECT * FROM daily_posts WHERE {_WHOSE}", *post[:3])
    return Post(*rows[0]) if rows else None


async def save(database: Database, post: Post) -> None:
    await database.execute(
        f"UPDATE daily_posts SET channel_id = $4, message_id = $5, scores = $6 WHERE {_WHOSE}",
        *post,
    )


async def release(database: Database, post: Post) -> None:
    """For a post that could not be made."""
    await database.execute(f"DELETE FROM daily_posts WHERE {_WHOSE}", *post[:3])
