"""When a server's morning post and monthly podium are due, and which have been made."""

from datetime import date, datetime, time
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from bot.store.database import Database, Reader
from bot.store.servers import ServerSettings
from bot.ui.text import Language
from cogs.daily import days

MORNING = time(8)
TURN_ON = "morning"
"""The route of a button that has them posted in its own channel."""

Kind = Literal["podium", "morning"]


class Announcements(NamedTuple):
    guild_id: int
    channel_id: int
    language: Language
    morning: str
    """The last day that was dealt with. It never goes back, whatever the time zone does."""
    podium: str
    """Likewise, the last month."""


def _moment(day: date, at: time, settings: ServerSettings) -> float:
    return datetime.combine(day, at, ZoneInfo(settings.time_zone)).timestamp()


def _first_of_month(settings: ServerSettings, now: float) -> date:
    return datetime.fromtimestamp(now, ZoneInfo(settings.time_zone)).date().replace(day=1)


def last_month(settings: ServerSettings, now: float) -> str:
    return f"{_first_of_month(settings, now) - days.ONE_DAY:%Y-%m}"


def due(made: Announcements, settings: ServerSettings, now: float) -> list[tuple[Kind, str]]:
    """What to post now, with its day or month. After an outage, only the latest of each."""
    today, month = days.today(settings, now), last_month(settings, now)
    posts: list[tuple[Kind, str]] = [("podium", month)] if month > made.podium else []
    if today.isoformat() > made.morning and now >= _moment(today, MORNING, settings):
        posts.append(("morning", today.isoformat()))
    return posts


def next_look(settings: ServerSettings, now: float) -> float:
    """Nothing more falls due before this."""
    next_month = (_first_of_month(settings, now) + 31 * days.ONE_DAY).replace(day=1)
    moments = (
        _moment(days.today(settings, now), MORNING, settings),
        days.end_of_today(settings, now),
        _moment(next_month, time(), settings),
    )
    return min(moment for moment in moments if moment > now)


async def load(reader: Reader, guild_id: int) -> Announcements | None:
    """None where they are off."""
    query = "SELECT * FROM announcements WHERE guild_id = $1 AND channel_id <> 0"
    return next((Announcements(*row) for row in await reader.fetch(query, guild_id)), None)


async def servers(reader: Reader) -> list[int]:
    rows = await reader.fetch("SELECT guild_id FROM announcements WHERE channel_id <> 0")
    return [guild_id for (guild_id,) in rows]


async def turn_on(
    database: Database, guild_id: int, channel_id: int, language: Language, after_month: str
) -> None:
    """What has been posted in another channel is not posted again."""
    await database.execute(
        """INSERT INTO announcements VALUES ($1, $2, $3, '', $4)
        ON CONFLICT (guild_id) DO UPDATE SET channel_id = $2, language = $3, podium = CASE
            WHEN announcements.podium > $4 THEN announcements.podium ELSE $4 END""",
        *(guild_id, channel_id, language, after_month),
    )


async def turn_off(database: Database, guild_id: int) -> None:
    await database.execute("UPDATE announcements SET channel_id = 0 WHERE guild_id = $1", guild_id)


async def note_made(database: Database, guild_id: int, kind: Kind, period: str) -> None:
    query = f"UPDATE announcements SET {kind} = $2 WHERE guild_id = $1 AND {kind} < $2"
    await database.execute(query, guild_id, period)
