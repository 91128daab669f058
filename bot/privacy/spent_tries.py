"""Remembers, with no name, that an erased try at a daily puzzle was used."""

from datetime import date, datetime, time, timedelta, timezone

from bot.store.database import Database, Reader
from engine.catalog import NAMES
from engine.rng import derive_seed

GRACE_SECONDS = 3600
"""How long after midnight a try that was begun may still be finished."""

GIVEN_BACK = """EXISTS (SELECT 1 FROM tables t WHERE t.id = table_id
    AND (t.status = 'shelved' OR t.snapshot LIKE '%"close_reason":"ended"%'))"""
"""Whether a try's table was ended by somebody else. A name in JSON holds no bare quote."""

# A day that has ended in one zone goes on in others for less than this.
_DAY_EVERYWHERE = 86_400.0


def over_everywhere(day: date) -> float:
    """When the last try of a day must be in, whatever its server."""
    midnight = datetime.combine(day, time(), timezone(timedelta(hours=-12))) + timedelta(days=1)
    return midnight.timestamp() + GRACE_SECONDS


def _mark(user_id: int, day: str, game: str) -> str:
    return derive_seed("erased try", user_id, day, game).hex()[:32]


async def keep_spent(database: Database, column: str, erased_id: int, now: float) -> None:
    """Before a person's or a server's tries are erased, note those that could be taken again."""
    query = f"""SELECT user_id, day, game FROM daily_tries
        WHERE {column} = $1 AND due > $2 AND NOT {GIVEN_BACK}"""
    async with database.transaction() as transaction:
        rows = await transaction.fetch(query, erased_id, now - _DAY_EVERYWHERE)
        await transaction.execute_many(
            "INSERT INTO erased_tries VALUES ($1, $2) ON CONFLICT DO NOTHING",
            [(_mark(*row), over_everywhere(date.fromisoformat(row[1]))) for row in rows],
        )


async def spent_games(reader: Reader, user_id: int, day: str) -> list[str]:
    marks = {mark for (mark,) in await reader.fetch("SELECT mark FROM erased_tries")}
    return [game for game in NAMES if _mark(user_id, day, game) in marks]
