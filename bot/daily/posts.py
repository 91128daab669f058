"""Posted results: one for each person, server and day."""

from typing import NamedTuple

from bot.store.database import Database, Reader


class Post(NamedTuple):
    user_id: int
    guild_id: int
    day: str
    channel_id: int
    message_id: int
    scores: int
    """How many it shows."""


async def find(reader: Reader, user_id: int, guild_id: int, day: str) -> Post | None:
    query = "SELECT * FROM daily_posts WHERE user_id = $1 AND guild_id = $2 AND day = $3"
    return next((Post(*row) for row in await reader.fetch(query, user_id, guild_id, day)), None)


async def save(database: Database, post: Post) -> None:
    await database.execute(
        """INSERT INTO daily_posts VALUES ($1, $2, $3, $4, $5, $6)
        ON CONFLICT (user_id, guild_id, day)
        DO UPDATE SET channel_id = $4, message_id = $5, scores = $6""",
        *post,
    )
