"""The one limit on how often a person can make the bot notify another, and the way to stop it."""

from collections.abc import Iterable

from bot.store.database import Database, Reader
from engine.rng import derive_seed

_DAY_SECONDS = 86_400.0
LIMITS = {600.0: 3, _DAY_SECONDS: 20}
"""How many one person can send another in so many seconds."""


def _pair(sender_id: int, receiver_id: int) -> str:
    """With no id in it, a sender can be forgotten and stay limited."""
    return derive_seed("nudge", sender_id, receiver_id).hex()[:32]


async def _has_room(reader: Reader, pair: str, user_id: int, occasion: str, now: float) -> bool:
    if await reader.fetch("SELECT 1 FROM mutes WHERE user_id = $1 AND pair = $2", user_id, pair):
        return False
    query = "SELECT expires_at FROM nudges WHERE pair = $1 AND occasion <> $2"
    ages = [now + _DAY_SECONDS - row[0] for row in await reader.fetch(query, pair, occasion)]
    return all(sum(age < seconds for age in ages) < most for seconds, most in LIMITS.items())


async def take(
    database: Database, sender_id: int, receiver_ids: Iterable[int], occasion: str, now: float
) -> list[int]:
    """Those who may be notified. Asking again for one occasion, as a retry does, costs nothing."""
    allowed = []
    async with database.transaction() as transaction:
        await transaction.serialise(f"nudges of {sender_id}")
        for user_id in receiver_ids:
            pair = _pair(sender_id, user_id)
            if await _has_room(transaction, pair, user_id, occasion, now):
                query = "INSERT INTO nudges VALUES ($1, $2, $3) ON CONFLICT DO NOTHING"
                await transaction.execute(query, pair, occasion, now + _DAY_SECONDS)
                allowed.append(user_id)
    return allowed


async def set_muted(database: Database, sender_id: int, receiver_id: int, *, on: bool) -> None:
    add = "INSERT INTO mutes VALUES ($1, $2) ON CONFLICT DO NOTHING"
    remove = "DELETE FROM mutes WHERE user_id = $1 AND pair = $2"
    await database.execute(add if on else remove, receiver_id, _pair(sender_id, receiver_id))


async def has_muted_anyone(reader: Reader, user_id: int) -> bool:
    return bool(await reader.fetch("SELECT 1 FROM mutes WHERE user_id = $1 LIMIT 1", user_id))


async def unmute_everyone(database: Database, user_id: int) -> None:
    await database.execute("DELETE FROM mutes WHERE user_id = $1", user_id)
