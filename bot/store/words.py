"""The words that a server has added or banned."""

from bot.store.database import Reader


async def rulings(reader: Reader, guild_id: int) -> dict[str, bool]:
    """Whether each listed word is allowed, by its sound key."""
    query = "SELECT sound_key, allowed FROM server_words WHERE guild_id = $1"
    return {key: bool(allowed) for key, allowed in await reader.fetch(query, guild_id)}
